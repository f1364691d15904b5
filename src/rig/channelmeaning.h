#pragma once

#include "clip/animationclip.h"
#include "clip/plainkeys.h"

namespace ClipKit::Internal {

/// What a channel does to a node.
struct ChannelMeaning
{
    /// The first four are in the order of GltfPaths. Euler angles are Qt's, in degrees.
    enum class Role : quint8 { Translation, Rotation, Scale, Weights, Euler };

    Role role;
    /// For x, y and z, or for each morph target, the component that gives it, or -1. Empty for a
    /// quaternion, and for the weights of a node whose morph targets are not known.
    QList<qsizetype> components = {};
    /// What the channel's numbers are multiplied by: Unity's weights are per cent.
    double factor = 1;
};

/// Channels go by our names or by those of Qt's properties, such as "position" or "rotationX". One
/// weight goes by its morph target's name: "Smile", "Weights.Smile" or Unity's "blendShape.Smile".
CLIPKIT_CORE_EXPORT std::optional<ChannelMeaning>
meaningOf(const QString &name, ChannelType type, qsizetype componentCount,
          const QList<Rig::MorphTarget> &morphTargets = {});

inline std::optional<ChannelMeaning> meaningOf(const Channel &channel,
                                               const QList<Rig::MorphTarget> &morphTargets = {})
{
    return meaningOf(channel.name(), channel.type(), numberCountOf(channel), morphTargets);
}

} // namespace ClipKit::Internal
