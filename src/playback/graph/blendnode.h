#pragma once

#include "curve/smalllist.h"
#include "playback/graph/node.h"
#include "playback/mixes/blendspace.h"

namespace ClipKit::Internal {

/// Plays a BlendSpace.
class BlendNode final : public Node
{
public:
    explicit BlendNode(BlendSpace &space) : m_space(space) { }

    void bind(const Playable &playable, Binder &binder) override;
    void readValues() override;
    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    bool hasEnded() const override;
    Stride advance(const Tick &tick) override;
    double cycle() const override { return m_cycle; }
    double phase() const override;
    void setPhase(double phase) override;
    void list(StepList &steps, float *frame, const float *below) override;
    void visitInputs(const Visitor &visit) const override
    {
        for (const Point &point : m_points)
            visit(point.input, {point.part.data(), point.weight});
    }
    void addTo(Footprint &footprint) const override
    {
        Node::addTo(footprint);
        footprint.add(m_points, m_cycle, m_beat, m_heaviest);
        footprint.addItems(m_points);
    }

private:
    struct Point
    {
        double weight = 0;
        /// The seconds of its cycle in this frame; 0 if it runs by itself.
        double cycle = 0;
        /// False if it has nothing to play, or an earlier point is on its spot.
        bool takesPart = false;
        bool isEmpty = false;
        /// The phases that line up with the other points', and then the first one's plus 1.
        SmallList<double, 3> beats = {0, 1};
        Input input = {};
        QPointer<BlendPoint> part = {};
        double x = 0;
        double y = 0;

        /// Of two that weigh the same, one wins by its place, so that their order does not matter.
        auto rank() const { return std::tuple(weight, -x, -y); }

        double phaseAt(double beat) const;
        double beatAt(double phase) const;
    };

    void lineUpMarkers();
    /// Returns those that stand on another's spot.
    int placePoints(Binder *reportTo);
    void updateWeights();
    const Point *leader() const;
    /// Moves m_beat on, and returns the whole cycles that it has passed.
    double advanceBeat(double seconds, double cycle);

    std::vector<Point> m_points;
    double m_cycle = 0;
    /// What the weights are for.
    double m_x = 0;
    double m_y = 0;
    bool m_hasWeights = false;
    /// The shared phase, counted in the stretches between markers.
    double m_beat = 0;
    size_t m_heaviest = 0;
    int m_loops = -1;
    int m_hiddenPoints = 0;
    BlendSpace &m_space;
    /// Plays when no point does.
    Input m_silence;
    std::weak_ptr<PartWatch> m_watch;
};

} // namespace ClipKit::Internal
