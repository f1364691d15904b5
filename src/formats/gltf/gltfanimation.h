#pragma once

#include "formats/gltf/gltfbuilder.h"
#include "formats/writing.h"

namespace ClipKit::Internal {

/// The animation of a model that a clip takes the place of.
struct GltfOriginal
{
    QJsonObject json;
    AnimationClip clip;
    /// For each of the clip's channels.
    QList<GltfTables::Channel> channels;
    /// The clip that takes its place has the same curves for the same nodes.
    bool isUnchanged = false;
};

/// What a clip is written into.
struct GltfDestination
{
    GltfBuilder &builder;
    const Rig &rig;
    /// Null for a new scene.
    GltfDocument *model;
    VrmFace face = {};
    /// Its players take every sampler for linear.
    bool isVrmAnimation = false;
};

/// `nodes` has each channel's. False if nothing of the clip is left, which glTF does not allow.
bool addGltfAnimation(const AnimationClip &clip, const QList<Result<int>> &nodes,
                      const GltfOriginal &original, const GltfDestination &destination,
                      Writing &writing);

} // namespace ClipKit::Internal
