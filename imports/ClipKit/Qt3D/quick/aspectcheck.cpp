#include "ClipKit/Qt3D/quick/aspectcheck.h"

#include "qt3d/clipnode.h"

#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QClipAnimator>
#include <QtCore/QTimer>

namespace ClipKit::Qml {

void checkForAnimationAspect(Qt3DCore::QNode *node, const std::function<void()> &onMissing)
{
    auto *probe = new Qt3DAnimation::QClipAnimator;
    probe->setClip(*createClip({}));
    probe->setChannelMapper(new Qt3DAnimation::QChannelMapper);
    probe->setNormalizedTime(1);
    probe->setRunning(true);
    probe->setParent(node);

    // Counted in short waits, so that time spent blocked on a first frame is not held against it.
    constexpr int Waits = 20;
    auto *timer = new QTimer(probe);
    timer->start(50);
    QObject::connect(timer, &QTimer::timeout, probe, [=, waits = 0]() mutable {
        if (probe->isRunning() && ++waits < Waits)
            return;
        timer->stop();
        probe->deleteLater();
        if (probe->isRunning())
            onMissing();
    });
}

} // namespace ClipKit::Qml
