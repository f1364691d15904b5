#pragma once

#include "playback/mixing/assembly.h"
#include "playback/mixing/mixnode.h"
#include "playback/sampling/cursor.h"

namespace ClipKit::Internal {

/// Plays one clip, or with a null clip gives the rest.
class ClipNode final : public MixNode
{
public:
    void bind(const Playable &playable, Assembly &assembly) override;
    /// Follows bind(), once the sink has its layout. The root track must outlive the node's use.
    void prepare(const Sink &sink, const RootTrack *root);

    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    bool hasEnded() const override { return m_hasEnded; }
    Stride advance(const Step &step) override;
    void seek(double seconds) override;
    double cycle() override { return m_playhead.length(); }
    double phase() override;
    void setPhase(double phase) override;
    /// In an additive layer, it gives the difference from the reference.
    void evaluate(Frame &frame) override;

    /// Without keys. Empty for a null clip.
    const AnimationClip &outline() const;
    /// All the places that it animates.
    std::vector<Route::Reach> reach() const;
    /// The channels that go to properties.
    const QList<ChannelBinding> &bindings() const { return m_bindings; }
    Cursor &cursor() { return m_cursor; }

private:
    void travel(const Step &step);
    void gather(double time, Frame &frame);
    void gatherInPlace(double time, Frame &frame);
    Stride rootAt(double time);
    void prepareReference();

    Playhead m_playhead;
    Cursor m_cursor;
    std::shared_ptr<const Frame> m_base;
    std::shared_ptr<const RigRoute> m_rigRoute;
    const RootTrack *m_root = nullptr;
    bool m_hasEnded = false;
    /// All that it animates is in the rig route, whose constants are in the base.
    bool m_isOnlyPose = false;
    Assembly::Reference m_referenceKind = Assembly::Reference::None;
    Route m_route;

    Frame m_reference;
    // The root's places at both ends, and the latest one that was worked out.
    Stride m_firstPlace;
    Stride m_lastPlace;
    std::pair<double, Stride> m_knownPlace;
    std::shared_ptr<const Program> m_program;
    QList<ChannelBinding> m_bindings;
};

/// Whether an additive layer multiplies by this channel, when measured from the identity.
inline bool multiplies(const Channel &channel)
{
    return channel.name() == u"Scale";
}

} // namespace ClipKit::Internal
