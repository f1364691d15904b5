#pragma once

#include <QtCore/QString>

#include "clip/animationclip.h"

#include <tuple>

namespace ClipKit::Internal {

/// Of an elastic easing, each of whose swings is baked into several keys.
constexpr double ShortestPeriod = 0.001;

/// What makes a key unusable, or a null string.
CLIPKIT_CORE_EXPORT QString faultOf(const KeyFrame &key);
CLIPKIT_CORE_EXPORT QString faultOf(const QEasingCurve &easing);

/// Why `seconds` cannot be a time in a clip, as in "is negative (-1)", or a null string.
CLIPKIT_CORE_EXPORT QString faultOfTime(double seconds);

/// An error, behind `prefix`, for each part that is negative or not finite.
Diagnostics errorsOf(Tolerance tolerance, const QString &prefix);

/// The clip with its warnings, or its errors.
CLIPKIT_CORE_EXPORT Result<AnimationClip> validated(const AnimationClip &clip);

/// For messages. Two channels can be joined only if it is the same.
CLIPKIT_CORE_EXPORT QString kindOfChannel(const Channel &channel);

/// What no two channels of a clip may share. Qt 3D's files tell joints apart by index alone.
using ChannelIdentity = std::tuple<QString, QString, int>;
inline ChannelIdentity identityOf(const Channel &channel)
{
    return {channel.node(), channel.name(), channel.node().isEmpty() ? channel.jointIndex() : -1};
}

} // namespace ClipKit::Internal
