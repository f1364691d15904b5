#pragma once

#include "formats/gltf/vrmtables.h"
#include "formats/writing.h"

namespace ClipKit::Internal {

/// Clips as a VRM animation may have them. The rig has only the humanoid's bones, in a T-pose that
/// faces +z with no turn at rest, and the nodes of the face. Bones only turn, and the hips also
/// move.
struct VrmMotion
{
    Rig rig;
    VrmFace face;
    QList<AnimationClip> clips;
};

/// `model` may be null. Motion that is not for an avatar is retargeted to one.
VrmMotion vrmMotionOf(const QList<AnimationClip> &clips, const Rig &model, Writing &writing);

} // namespace ClipKit::Internal
