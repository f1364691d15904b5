#pragma once

#include "clip/animationclip.h"

namespace ClipKit::Internal {

/// Qt 3D cannot map a colour's fourth component, so alpha gets a channel with this suffix.
constexpr QStringView AlphaSuffix = u" alpha";

/// Qt 3D ignores data with no channels, so an empty clip gets this one.
constexpr QStringView PlaceholderChannelName = u"(empty clip)";

/// Qt 3D slerps any four components with equal key counts under a name like this.
inline bool invitesSlerp(const QString &name)
{
    return name.contains(u"Rotation");
}

/// What mappings must call a channel. Qt 3D finds channels by name alone, so where several share
/// one, they become "node/name".
struct LoweredName
{
    QString value;
    QString alpha; // empty, unless it is a colour that is not always opaque

    bool operator==(const LoweredName &) const = default;
};

/// One for each channel of the clip.
CLIPKIT_CORE_EXPORT QList<LoweredName> loweredNames(const AnimationClip &clip);

} // namespace ClipKit::Internal
