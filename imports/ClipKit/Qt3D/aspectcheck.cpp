#include "ClipKit/Qt3D/aspectcheck.h"

#include "qt3d/animatorlookup.h"
#include "qt3d/clipnode.h"

#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QClipAnimator>
#include <QtCore/QTimer>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

namespace {

void warnOfMissingAspect(Qt3DCore::QNode *culprit)
{
    constexpr const char *HasWarned = "_clipkit_warnedOfAspect";
    Qt3DCore::QNode *root = Internal::rootOf(culprit);
    if (root->property(HasWarned).isValid())
        return;
    root->setProperty(HasWarned, true);
    qmlWarning(culprit)
        << "started, but no animation aspect is playing it; add \"animation\" to Scene3D's aspects "
           "or register a QAnimationAspect, and keep the animator inside the root entity of a "
           "scene "
           "that is shown";
}

/// Returns a timer, which deletes itself in the end.
QTimer *warnUnlessSoon(Qt3DCore::QNode *culprit, const std::function<bool()> &isWell)
{
    // Counted in short waits, so that time spent blocked on a first frame is not held against it.
    constexpr int Waits = 20;
    auto *timer = new QTimer(culprit);
    timer->start(50);
    QObject::connect(timer, &QTimer::timeout, culprit, [=, waits = 0]() mutable {
        if (!isWell() && ++waits < Waits)
            return;
        timer->stop();
        timer->deleteLater();
        if (waits == Waits)
            warnOfMissingAspect(culprit);
    });
    return timer;
}

} // namespace

void checkForAnimationAspect(Qt3DCore::QNode *culprit)
{
    auto *probe = new Qt3DAnimation::QClipAnimator;
    probe->setClip(*createClip({}));
    probe->setChannelMapper(new Qt3DAnimation::QChannelMapper);
    probe->setNormalizedTime(1);
    probe->setRunning(true);
    probe->setParent(culprit);
    const QTimer *timer = warnUnlessSoon(culprit, [probe] { return !probe->isRunning(); });
    QObject::connect(timer, &QObject::destroyed, probe, &QObject::deleteLater);
}

void checkThatAspectPlays(Qt3DAnimation::QAbstractClipAnimator *culprit)
{
    const auto isWell = [culprit] {
        const auto clips = Internal::clipsOf(culprit);
        return !culprit->isRunning() || clips.isEmpty()
            || std::ranges::any_of(clips, [](const auto *clip) { return clip->duration() > 0; });
    };
    if (!isWell())
        warnUnlessSoon(culprit, isWell);
}

} // namespace ClipKit::Qml
