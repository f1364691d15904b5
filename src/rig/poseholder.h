#pragma once

#include <ClipKit/Pose>

namespace ClipKit::Internal {

/// How players and mappers find the pose of a target that is a model: by dynamic_cast.
///
/// The object also has the properties `status`, whose values come in the order Null, Loading, Ready
/// and Error, and `nodeNames`, which says that it has changed whenever the pose has a new rig.
class CLIPKIT_CORE_EXPORT PoseHolder
{
public:
    virtual ~PoseHolder() = default;

    /// What animation writes to, before any constraint. It keeps its address, and has a null rig
    /// until there is a model.
    virtual Pose &animatedPose() = 0;
    /// Follows each write. Qt 3D's animators write channel by channel, so it must cost little.
    virtual void poseWritten() = 0;
    /// The object and property for a channel that is about the model's look, such as a pointer to
    /// a material; or null. They last as long as the rig. `node` is -1 if the channel finds none.
    virtual std::pair<QObject *, QString> lookOf(const QString & /*channel*/, int /*node*/)
    {
        return {};
    }
};

} // namespace ClipKit::Internal
