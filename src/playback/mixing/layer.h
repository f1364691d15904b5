#pragma once

#include "playback/mixes/cliplayer.h"
#include "playback/mixing/assembly.h"
#include "playback/mixing/mixnode.h"

namespace ClipKit::Internal {

/// Plays a ClipLayer on top of a frame. It touches only what its clips animate and its mask allows.
class Layer
{
public:
    /// The one behind ClipPlayer::additiveClip() runs whatever its weight, and fires no markers.
    Layer(ClipLayer *part, bool isPlayersOwn)
        : m_part(part), m_guarded(part), m_isPlayersOwn(isPlayersOwn)
    {
    }

    const ClipLayer *part() const { return m_guarded; }
    void bind(Assembly &assembly);
    /// Follows bind(), once the sink has its layout.
    void prepare(Assembly &assembly);

    void seek(double seconds);
    void advance(Step step);
    void applyTo(Frame &frame);

private:
    void addTo(Frame &frame, const Frame &change) const;

    /// For frames, which only come while it is alive.
    ClipLayer *m_part;
    QPointer<ClipLayer> m_guarded;
    bool m_isPlayersOwn;
    bool m_isAdditive = false;
    double m_weight = 0;
    Voice m_voice;
    /// In an additive layer, -1 marks the numbers that it multiplies.
    std::shared_ptr<const Mask> m_mask;
    /// Its share of Assembly::clips.
    std::pair<size_t, size_t> m_clips;
};

} // namespace ClipKit::Internal
