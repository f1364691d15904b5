#pragma once

#include "playback/body/body.h"
#include "playback/body/poseholder.h"
#include "playback/player/clock.h"

namespace ClipKit::Internal {

/// A holder's animated pose, for as long as that has one rig.
class PoseBody final : public Body, private FrameEnd
{
public:
    explicit PoseBody(PoseHolder &holder);

    static std::shared_ptr<PoseBody> of(PoseHolder &holder);

    /// Null once it is gone.
    PoseHolder *holder() const { return m_holder; }
    const Rig &rig() const { return m_rig; }
    /// For the holder, when it ends or gets another rig.
    void detach();
    /// For the holder, when something other than a player has changed the pose.
    void noteOutsideWrite();
    void setRest(uint32_t first, std::span<const float> numbers);

    bool isGone() const override { return !m_holder; }
    std::span<const float> shown() const override;
    std::span<const float> rest() const override;
    void notice() override;
    void leave(const Runs &runs) override;
    void write(const float *values, const Runs &runs) override;

private:
    void frameHasEnded() override;
    bool isPlayed(uint32_t index);

    PoseHolder *m_holder;
    Rig m_rig;
    /// Empty while it is the rig's.
    std::vector<float> m_rest;
    bool m_hasOutsideWrite = false;
};

} // namespace ClipKit::Internal
