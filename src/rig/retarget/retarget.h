#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

/// Bones of the target by those of the source. An empty name leaves that bone out.
using BoneNames = QMap<QString, QString>;

/// Which bone gets which one's motion: by anatomy between humanoids, and otherwise by equal names.
CLIPKIT_CORE_EXPORT Result<BoneNames> matchBones(const Rig &source, const Rig &target,
                                                 const BoneNames &corrections = {});

/// The motion of a clip that knows its rig, as a plain clip for another rig. A warning lists the
/// channels that it leaves out.
CLIPKIT_CORE_EXPORT Result<AnimationClip> retargeted(const AnimationClip &clip, const Rig &target,
                                                     const BoneNames &corrections = {});

/// The same motion with left and right changed over, for a clip that knows its rig. It keeps the
/// clip's keys. A warning says where the rig left the plane or a bone's twin in doubt.
CLIPKIT_CORE_EXPORT Result<AnimationClip> mirrored(const AnimationClip &clip);

} // namespace ClipKit
