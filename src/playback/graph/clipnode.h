#pragma once

#include "playback/graph/binder.h"
#include "playback/graph/rigroute.h"
#include "playback/sampling/cursor.h"

namespace ClipKit::Internal {

/// Plays one clip. A null clip lacks everything.
class ClipNode final : public Node
{
public:
    void bind(const Playable &playable, Binder &binder) override;
    void finishBinding(Binder &binder) override;

    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    bool hasEnded() const override { return m_hasEnded; }
    Stride advance(const Tick &tick) override;
    void seek(double seconds) override;
    double cycle() const override { return m_playhead.length(); }
    double phase() const override;
    void setPhase(double phase) override;
    void list(StepList &steps, float *frame, const float *below) override;
    void addTo(Footprint &footprint) const override
    {
        footprint.add(m_playhead, m_sampling, m_rootPath, m_lacking, m_reference);
        Node::addTo(footprint);
        m_cursor.addTo(footprint);
    }

    /// Without keys. Empty for a null clip.
    const AnimationClip &outline() const;
    /// All that it animates.
    std::vector<Route::Reach> reach() const;
    /// The channels that go to properties.
    const QList<ChannelBinding> &bindings() const { return m_bindings; }
    Cursor &cursor() { return m_cursor; }

private:
    void travel(const Tick &tick);
    Steps::Sample sampling(double time, float *frame);
    void findLacking();
    void findReference();

    Playhead m_playhead;
    Cursor m_cursor;
    /// Its frame and routes, for any time.
    Steps::Sample m_sampling = {};
    /// Null without root motion.
    std::unique_ptr<RootPath> m_rootPath;
    bool m_hasEnded = false;
    /// What is taken from below.
    Runs m_lacking;
    /// Empty unless it gives differences.
    Frame m_reference;

    const Scope *m_scope = nullptr;
    std::shared_ptr<const Frame> m_start;
    std::shared_ptr<const RigRoute> m_rigRoute;
    Route m_route;
    std::shared_ptr<const Program> m_program;
    QList<ChannelBinding> m_bindings;
};

/// Whether an additive layer multiplies by this channel, when measured from the identity.
inline bool multiplies(const Channel &channel)
{
    return channel.name() == u"Scale";
}

} // namespace ClipKit::Internal
