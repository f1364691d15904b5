#pragma once

#include "playback/graph/binder.h"
#include "playback/mixes/cliplayer.h"

namespace ClipKit::Internal {

/// Plays a ClipLayer on top of another node. It touches only what its clips animate and its mask
/// allows.
class LayerNode final : public Node
{
public:
    explicit LayerNode(ClipLayer *part) : m_part(part) { }

    const ClipLayer *part() const { return m_part; }
    /// Stands in the place of bind().
    void bindOver(Node *under, Binder &binder);
    void finishBinding(Binder &binder) override;
    void readValues() override;

    Stride advance(const Tick &tick) override;
    /// Only the layer itself.
    void seek(double seconds) override;
    void list(StepList &steps, float *frame, const float *below) override;
    void visitInputs(const Visitor &visit) const override
    {
        const bool isEmpty = std::ranges::all_of(*m_scope.mask, std::logical_not());
        visit(m_input, {m_part.data(), m_weight, isEmpty});
    }
    void addTo(Footprint &footprint) const override
    {
        Node::addTo(footprint);
        footprint.add(m_weight, m_scope, m_input.node);
    }

private:
    void advanceOwn(Tick tick);
    void fadeOneShot(const Tick &tick);

    float m_weight = 0;
    bool m_runsFreely = false;
    bool m_mustRestart = false;
    bool m_hasFinished = false;
    /// Whether play() is in charge. Its weight is then m_level times m_peak.
    bool m_isOneShot = false;
    double m_level = 0;
    float m_peak = 1;
    /// In an additive layer's mask, -1 marks the numbers that it multiplies.
    Scope m_scope;
    Input m_input;
    QPointer<ClipLayer> m_part;
    quint32 m_starts = 0;
    /// The mask by index in the frame, until that has its layout.
    std::vector<std::pair<uint32_t, float>> m_shares;
};

} // namespace ClipKit::Internal
