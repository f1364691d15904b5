#include "playback/mixes/posetarget.h"

#include <QtCore/QMetaMethod>

namespace ClipKit {

PoseTarget::PoseTarget(const Rig &rig, QObject *parent) : QObject(parent)
{
    setRig(rig);
}

void PoseTarget::setSceneTransform(const Affine &transform)
{
    if (std::exchange(m_scene, transform) != transform)
        placeHasChanged();
}

void PoseTarget::poseWritten()
{
    if (m_hasListener)
        Q_EMIT animated();
}

void PoseTarget::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&PoseTarget::animated))
        m_hasListener = true;
}

} // namespace ClipKit
