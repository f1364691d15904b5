#pragma once

#include "playback/graph/binder.h"

#include <QtCore/QEasingCurve>

namespace ClipKit::Internal {

/// Plays another node, and hides the change to it. However often a fade is started again, it plays
/// at most two, because an unfinished one is frozen into a frame.
class FadeNode : public Node
{
public:
    struct Style
    {
        double seconds = 0;
        std::shared_ptr<const QEasingCurve> easing = {};
        bool isInertial = false;
    };

    bool isFading() const { return m_left > 0; }
    double secondsLeft() const { return m_left; }
    void endFade();
    /// Starts from that frame.
    void fadeFrom(Frame frame, double seconds);

    /// Part of bind(), which for a plain fade is all of it.
    void enter(const Binder &binder);
    void setPlayed(Node *node) { m_to = node; }
    void finishBinding(Binder &binder) override;

    bool hasEnded() const override { return m_to->hasEnded(); }
    Stride advance(const Tick &tick) override;
    double phase() const override { return m_to->phase(); }
    void setPhase(double phase) override { m_to->setPhase(phase); }
    void list(StepList &steps, float *frame, const float *below) override;
    void addTo(Footprint &footprint) const override
    {
        Node::addTo(footprint);
        footprint.add(m_to, m_left, m_needs, m_sinceLast, m_pace);
    }

protected:
    /// Starts from what it gives now, and setPlayed() follows. If the node that it has been playing
    /// is to keep moving, and can, that must stay alive and bound for as long as it is outgoing().
    void startFade(const Style &style, bool keepsMoving);
    const Node *outgoing() const { return m_from; }
    double shareOf(const Node *node) const
    {
        const double share = isFading() && !m_style.isInertial ? m_share : 1;
        return node == m_to ? share : node == m_from ? 1 - share : 0;
    }
    /// What the outgoing node lacks is taken from this frame, and no longer from below.
    void layUnderOutgoing(Frame frame);

    /// What its fades may need must be there before a frame asks for it.
    enum class Needs : quint8 { Nothing, Freezing, Velocity };
    void setNeeds(Needs needs) { m_needs = needs; }

private:
    void begin(const Style &style);
    void freeze();
    void listInertial(StepList &steps, float *frame, const float *below);
    void listRecord(StepList &steps, const float *frame);

    Node *m_to = nullptr;
    Node *m_from = nullptr;
    double m_left = 0;
    Needs m_needs = Needs::Nothing;
    bool m_outgoingLiesOnFrozen = false;
    /// The seconds since the last frame that was recorded.
    double m_sinceLast = 0;
    /// The root's motion in a second of the clips' time, lately and when the frame was frozen.
    Stride m_pace;
    Stride m_frozenPace;

    double m_share = 1; // of the new node
    Style m_style;
    const Scope *m_scope = nullptr;
    Frame m_frozen;
    /// In a layer, where the frozen frame is its own. Elsewhere it goes on showing what is below.
    Frame m_frozenMask;

    /// The last two frames, with the seconds between them. None yet, if that is negative.
    Frame m_last;
    Frame m_beforeLast;
    double m_gap = -1;

    // An inertial fade turns m_frozen into its offset from the new node's first frame, and that
    // first frame into minus the new node's velocity.
    enum class Inertia : quint8 { NeedsStart, NeedsVelocity, Ready };
    Inertia m_inertia = Inertia::Ready;
    Frame m_velocity;
    Frame m_first;
};

} // namespace ClipKit::Internal
