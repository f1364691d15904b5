#pragma once

#include "lowering/lowerednames.h"

namespace ClipKit::Internal {

/// A key as Qt 3D holds it: absolute handles, and nothing left to defaults.
struct LoweredKey
{
    QVector2D coords;
    QVector2D leftHandle;
    QVector2D rightHandle;
    Interpolation interpolation = Interpolation::Linear;

    bool operator==(const LoweredKey &) const = default;
};

struct LoweredComponent
{
    QString name;
    QList<LoweredKey> keys;

    bool operator==(const LoweredComponent &) const = default;
};

struct LoweredChannel
{
    QString name;
    int jointIndex = -1;
    QList<LoweredComponent> components;

    bool operator==(const LoweredChannel &) const = default;
};

/// QAnimationClipData without the link to Qt 3D, so that file writers can use it too.
struct LoweredClip
{
    QString name;
    QList<LoweredChannel> channels;

    bool operator==(const LoweredClip &) const = default;
};

/// Data on which Qt 3D's animators play what valueAt() says, within the clip's tolerance.
/// `names` are loweredNames() unless given.
CLIPKIT_CORE_EXPORT Result<LoweredClip> lowerClip(const AnimationClip &clip,
                                                  QList<LoweredName> names = {});

/// The way back, for lowered data or anybody else's.
CLIPKIT_CORE_EXPORT Result<AnimationClip> raiseClip(const LoweredClip &lowered);

} // namespace ClipKit::Internal
