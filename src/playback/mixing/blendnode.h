#pragma once

#include "curve/smalllist.h"
#include "playback/mixes/blendspace.h"
#include "playback/mixing/mixnode.h"

namespace ClipKit::Internal {

/// Plays a BlendSpace.
class BlendNode final : public MixNode
{
public:
    explicit BlendNode(BlendSpace &space) : m_space(space) { }

    void bind(const Playable &playable, Assembly &assembly) override;
    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    bool hasEnded() const override;
    Stride advance(const Step &step) override;
    double cycle() override;
    double phase() override;
    void setPhase(double phase) override;
    void evaluate(Frame &frame) override;

private:
    struct Point
    {
        /// For frames, which only come while it is alive.
        BlendPoint *part;
        QPointer<BlendPoint> guarded = part;
        Voice voice = {};
        double x = 0;
        double y = 0;
        double weight = 0;
        /// The seconds of its cycle in this frame; 0 if it runs by itself.
        double cycle = 0;
        /// False if it has nothing to play, or an earlier point is on its spot.
        bool takesPart = false;
        bool isEmpty = false;
        /// The phases that line up with the other points', and then the first one's plus 1.
        SmallList<double, 3> beats = {0, 1};

        double phaseAt(double beat) const;
        double beatAt(double phase) const;
    };

    void lineUpMarkers();
    /// Returns those that stand on another's spot.
    int placePoints(Assembly *reportTo);
    void updateWeights();
    const Point *leader() const;
    /// Moves m_beat on, and returns the whole cycles that it has passed.
    double advanceBeat(double seconds, double cycle);

    BlendSpace &m_space;
    std::vector<Point> m_points;
    /// What the weights are for.
    double m_x = 0;
    double m_y = 0;
    bool m_hasWeights = false;
    /// The shared phase, counted in the stretches between markers.
    double m_beat = 0;
    size_t m_heaviest = 0;
    int m_loops = -1;
    int m_hiddenPoints = 0;
    /// Plays when no point does.
    Voice m_silence;
    std::weak_ptr<PartWatch> m_watch;
};

} // namespace ClipKit::Internal
