#include "playback/graph/fadenode.h"

#include "curve/segment.h"

#include <algorithm>

namespace ClipKit::Internal {

void FadeNode::enter(const Binder &binder)
{
    m_scope = binder.scope;
    if (!binder.hasNewLayout)
        return;
    endFade();
    m_gap = -1;
    m_frozen = m_frozenMask = m_last = m_beforeLast = m_velocity = m_first = {};
}

/// What has only now come to be animated starts from what is shown, or in a layer from below.
void FadeNode::finishBinding(Binder &binder)
{
    if (m_needs == Needs::Nothing && !isFading())
        return;
    const Writer &writer = binder.writer;
    const Frame none = writer.layout().noDifference();
    const Frame values = m_scope->reference == Scope::Reference::None ? writer.shown() : none;
    const auto refresh = [&writer](Frame &frame, const Frame &fresh) {
        const size_t known = frame.size();
        frame.resize(fresh.size());
        for (uint32_t i = 0; i < fresh.size(); ++i)
            frame[i] = i >= known || writer.isFresh(i) ? fresh[i] : frame[i];
    };

    const bool isInertial = isFading() && m_style.isInertial;
    refresh(m_frozen, isInertial && m_inertia != Inertia::NeedsStart ? none : values);
    if (m_scope->under && m_scope->reference == Scope::Reference::None)
        m_frozenMask.resize(none.size());
    if (m_needs != Needs::Velocity && !isInertial)
        return;
    refresh(m_velocity, none);
    refresh(m_first, m_inertia == Inertia::Ready ? none : values);
    refresh(m_last, values);
    refresh(m_beforeLast, values);
}

void FadeNode::startFade(const Style &style, bool keepsMoving)
{
    const bool moves = keepsMoving && !isFading() && !style.isInertial;
    if (!moves && style.seconds > 0)
        freeze();
    begin(style);
    m_from = moves && isFading() ? m_to : nullptr;
    if (style.isInertial && isFading()) {
        m_velocity = m_frozen;
        Steps::run(Steps::Offset{m_velocity.data(), (m_gap > 0 ? m_beforeLast : m_frozen).data(),
                                 m_gap > 0 ? float(1 / m_gap) : 0},
                   m_scope->writer->layout());
        m_inertia = Inertia::NeedsStart;
    }
}

void FadeNode::freeze()
{
    constexpr float Rounding = 1e-6F;
    m_scope->evaluate(*this, m_frozen, m_frozenMask.empty() ? nullptr : &m_frozenMask);
    if (m_frozenMask.empty())
        return;
    // The mask holds the frame below, and each of its floats is read before it is replaced.
    const Layout &layout = m_scope->writer->layout();
    for (const auto [first, count] : layout.turns()) {
        for (uint32_t turn = 0; 4 * turn < count; ++turn) {
            const uint32_t at = first + 4 * turn;
            const Rotation gap =
                rotationAt(&m_frozen[at]) * rotationAt(&m_frozenMask[at]).conjugated();
            m_frozenMask[first + turn] = std::hypot(gap.x, gap.y, gap.z) > Rounding ? 1 : 0;
        }
    }
    for (const Runs *runs : {&layout.numbers(), &layout.choices()}) {
        for (const auto [first, count] : *runs) {
            for (uint32_t i = first; i < first + count; ++i)
                m_frozenMask[i] = std::abs(m_frozen[i] - m_frozenMask[i]) > Rounding ? 1 : 0;
        }
    }
}

void FadeNode::fadeFrom(Frame frame, double seconds)
{
    m_frozen = std::move(frame);
    m_pace = {};
    begin({seconds});
}

void FadeNode::layUnderOutgoing(Frame frame)
{
    m_frozen = std::move(frame);
    m_outgoingLiesOnFrozen = true;
}

void FadeNode::begin(const Style &style)
{
    m_style = style;
    m_left = std::max(style.seconds, 0.0);
    m_share = 0;
    m_from = nullptr;
    m_outgoingLiesOnFrozen = false;
    m_frozenPace = m_pace;
    m_inertia = Inertia::Ready;
}

void FadeNode::endFade()
{
    m_left = 0;
    m_from = nullptr;
}

Stride FadeNode::advance(const Tick &tick)
{
    const auto advanceAtRate = [](Node &node, Tick own) {
        own.seconds *= node.rate;
        return node.advance(own);
    };
    m_sinceLast += tick.realSeconds;
    if (isFading() && m_inertia == Inertia::NeedsStart) {
        m_scope->evaluate(*m_to, m_first);
        Steps::run(Steps::Offset{m_frozen.data(), m_first.data()}, m_scope->writer->layout());
        m_inertia = Inertia::NeedsVelocity;
    }

    Stride stride = advanceAtRate(*m_to, tick);
    if (isFading()) {
        m_left -= tick.realSeconds;
        if (m_left < 1 / Playhead::TicksPerSecond)
            endFade();
    }
    if (isFading()) {
        const double progress = 1 - m_left / m_style.seconds;
        m_share = m_style.easing ? easedProgress(*m_style.easing, progress) : progress;
        Tick unheard = tick;
        unheard.isHeard = false;
        unheard.playhead = nullptr;
        const Stride earlier = m_from ? advanceAtRate(*m_from, unheard)
                                      : m_frozenPace * (tick.events ? tick.seconds : 0);
        stride = earlier * (1 - m_share) + stride * m_share;
    }
    if (tick.seconds != 0)
        m_pace = stride * (1 / tick.seconds);
    return stride;
}

void FadeNode::list(StepList &steps, float *frame, const float *below)
{
    if (!isFading()) {
        m_to->list(steps, frame, below);
    } else if (m_style.isInertial) {
        listInertial(steps, frame, below);
    } else {
        if (m_from) {
            m_from->list(steps, frame, m_outgoingLiesOnFrozen ? m_frozen.data() : below);
        } else if (m_frozenMask.empty()) {
            steps.add(Steps::Copy{frame, m_frozen.data()});
        } else {
            steps.add(Steps::Copy{frame, below});
            steps.add(Steps::Blend{frame, m_frozen.data(), 1, m_frozenMask.data()});
        }
        if (m_share != 0) {
            float *next = steps.borrow();
            m_to->list(steps, next, below);
            steps.add(Steps::Blend{frame, next, float(m_share)});
            steps.giveBack();
        }
    }
    if (m_needs == Needs::Velocity)
        listRecord(steps, frame);
}

void FadeNode::listInertial(StepList &steps, float *frame, const float *below)
{
    if (m_inertia == Inertia::NeedsStart) {
        steps.add(Steps::Copy{frame, m_frozen.data()});
        return;
    }
    m_to->list(steps, frame, below);
    const double time = m_style.seconds - m_left;
    // Only the new node's first step can tell its velocity. Until then none counts.
    if (m_inertia == Inertia::NeedsVelocity && time > 0) {
        steps.add(Steps::Offset{m_first.data(), frame, float(1 / time)});
        m_inertia = Inertia::Ready;
    }
    steps.add(Steps::Inertialise{frame, m_frozen.data(), m_velocity.data(), m_first.data(), time,
                                 m_style.seconds});
}

void FadeNode::listRecord(StepList &steps, const float *frame)
{
    if (m_gap < 0) {
        m_gap = 0;
    } else if (m_sinceLast > 0) {
        std::swap(m_last, m_beforeLast);
        m_gap = m_sinceLast;
    }
    m_sinceLast = 0;
    steps.add(Steps::Copy{m_last.data(), frame});
}

} // namespace ClipKit::Internal
