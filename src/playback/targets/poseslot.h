#pragma once

#include "playback/body/poseholder.h"
#include "rig/posebinding.h"

namespace ClipKit::Internal {

/// One channel's place in a holder's pose, for as long as that has the same rig. Players route all
/// of a clip's channels at once; Qt 3D's own animators write through this.
class PoseSlot
{
public:
    /// One for each channel of the binding's clip; null for those that move no node.
    static QList<std::shared_ptr<const PoseSlot>> allOf(const PoseBinding &binding,
                                                        PoseHolder &holder);

    const PoseBinding &binding() const { return m_shared->binding; }
    // For these the holder must be alive.
    PoseHolder &holder() const { return *m_shared->holder; }
    void write(std::span<const float> numbers) const;
    CLIPKIT_CORE_EXPORT void putAtRest() const;

private:
    /// What the channels of one clip have in common.
    struct Shared
    {
        PoseHolder *holder;
        PoseBinding binding;
        std::vector<uint32_t> firsts = binding.firsts();
        /// The latest of each channel, since several may give one rotation's angles.
        std::vector<float> values = std::vector<float>(firsts.back());
    };

    /// Null if it has another rig.
    Pose *pose() const;

    std::shared_ptr<Shared> m_shared;
    size_t m_channel = 0;
    Route m_route;
};

} // namespace ClipKit::Internal
