#include "ClipKit/Qt3D/animationclipnode.h"

#include "qt3d/clipnode.h"

#include <QtCore/QMetaMethod>

namespace ClipKit::Qml {

AnimationClipNode::AnimationClipNode(Qt3DCore::QNode *parent)
    : QAnimationClip(parent),
      m_clip(new Clip(this, [this](const AnimationClip &clip) { return updateClip(*this, clip); }))
{
    const QMetaObject &inner = Clip::staticMetaObject;
    for (int i = inner.methodOffset(); i < inner.methodCount(); ++i) {
        const QMetaMethod signal = inner.method(i);
        if (signal.methodType() == QMetaMethod::Signal) {
            const int own = staticMetaObject.indexOfSignal(signal.methodSignature().constData());
            connect(m_clip, signal, this, staticMetaObject.method(own));
        }
    }
}

void AnimationClipNode::componentComplete()
{
    m_clip->componentComplete();
    // Until a build succeeds, animators need something with a duration to divide by.
    if (!clipData().isValid())
        updateClip(*this, {});
}

} // namespace ClipKit::Qml
