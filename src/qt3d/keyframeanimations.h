#pragma once

#include <ClipKit/AnimationClip>
#include <ClipKit/ChannelTarget>

namespace ClipKit {

/// What Qt 3D's KeyframeAnimations do, with a position of 1 as a second.
struct KeyframeClip
{
    AnimationClip clip;
    /// For each channel, the transform that its animation had.
    QList<ChannelTarget> targets;
};

/// `source` is a QKeyframeAnimation, a QAnimationGroup, a QAnimationController, an entity with
/// animations below it, or a QSceneLoader that has loaded. Where it has several groups, `name`
/// picks one; by default that is a controller's active group, or the first.
CLIPKIT_QT3D_EXPORT Result<KeyframeClip>
fromKeyframeAnimations(QObject *source, const QString &name = {}, Tolerance tolerance = {});

/// The names that fromKeyframeAnimations() takes for this source.
CLIPKIT_QT3D_EXPORT QStringList keyframeAnimationNames(QObject *source);

} // namespace ClipKit
