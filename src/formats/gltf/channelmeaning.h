#pragma once

#include "formats/clipfile.h"

namespace ClipKit::Internal {

/// What a channel does to a node of a model.
struct ChannelMeaning
{
    /// The first four are in the order of GltfPaths.
    enum class Role : quint8 { Translation, Rotation, Scale, Weights, Euler };

    Role role;
    /// For x, y and z, the component that gives it, or -1. Empty for a quaternion and for weights.
    QList<qsizetype> components = {};
};

/// Channels go by our names or by those of Qt's properties, such as "position" or "rotationX".
CLIPKIT_FORMATS_EXPORT std::optional<ChannelMeaning> meaningOf(const Channel &channel);

} // namespace ClipKit::Internal
