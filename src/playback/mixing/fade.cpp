#include "playback/mixing/fade.h"

#include "playback/mixing/sink.h"

namespace ClipKit::Internal {
namespace {

/// Makes `frame` its difference from `other`, times `factor`. For a rotation that is the axis times
/// the angle, in x, y and z.
void subtractFrame(Frame &frame, const Frame &other, double factor = 1)
{
    for (size_t i = 0; i < frame.turns.size(); i += 4) {
        const Rotation turn =
            (rotationAt(&frame.turns[i]) * rotationAt(&other.turns[i]).conjugated()).alignedTo({});
        const auto [x, y, z] = turn.toTurn();
        storeRotation(Rotation{0, x, y, z}.scaled(factor), &frame.turns[i]);
    }
    for (size_t i = 0; i < frame.numbers.size(); ++i)
        frame.numbers[i] = float((double(frame.numbers[i]) - other.numbers[i]) * factor);
}

/// The cubic that starts with this value and velocity and comes to rest at 0. Where it would cross
/// 0 on the way, it takes less time.
double remainderOf(double value, double velocity, double time, double duration)
{
    if (value * velocity < 0)
        duration = std::min(duration, -3 * value / velocity);
    const double u = time < duration ? time / duration : 1;
    return (1 - u) * (1 - u) * (value * (1 + 2 * u) + velocity * duration * u);
}

} // namespace

void Fade::start(const Style &style, const Voice &present, bool keepsMoving)
{
    const bool moves = keepsMoving && !isActive() && !style.isInertial;
    if (!moves && style.seconds > 0) {
        const ScratchFrame shown;
        evaluate(present, *shown);
        m_frozen = *shown;
    }
    begin(style);
    m_from = moves && isActive() ? &present : nullptr;
    if (style.isInertial && isActive()) {
        m_velocity = m_frozen;
        subtractFrame(m_velocity, m_gap > 0 ? m_beforeLast : m_frozen, m_gap > 0 ? 1 / m_gap : 0);
        m_inertia = Inertia::NeedsStart;
    }
}

void Fade::start(double seconds, const Sink &sink)
{
    sink.capture(m_frozen);
    m_pace = {};
    begin({seconds});
}

void Fade::begin(const Style &style)
{
    m_style = style;
    m_left = std::max(style.seconds, 0.0);
    m_share = 0;
    m_from = nullptr;
    m_frozenPace = m_pace;
    m_inertia = Inertia::Ready;
}

void Fade::end()
{
    m_left = 0;
    m_from = nullptr;
}

void Fade::forget()
{
    end();
    m_gap = -1;
    m_frozen = m_last = m_beforeLast = m_velocity = m_start = {};
}

void Fade::prepare(const Sink &sink, bool holdsDifferences)
{
    const bool isInertial = isActive() && m_style.isInertial;
    sink.refresh(m_frozen, holdsDifferences || (isInertial && m_inertia != Inertia::NeedsStart));
    if (!m_keepsRecord && !isInertial)
        return;
    sink.refresh(m_velocity, true);
    for (Frame *frame : {&m_last, &m_beforeLast, &m_start})
        sink.refresh(*frame, holdsDifferences);
}

Stride Fade::advance(const Voice &to, const Step &step)
{
    m_sinceLast += step.realSeconds;
    if (isActive() && m_inertia == Inertia::NeedsStart) {
        to.node->evaluate(m_start);
        subtractFrame(m_frozen, m_start);
        m_inertia = Inertia::NeedsVelocity;
    }
    Stride stride = to.advance(step);
    if (isActive()) {
        m_left -= step.realSeconds;
        if (m_left < 1 / Playhead::TicksPerSecond)
            end();
    }
    if (isActive()) {
        const double progress = 1 - m_left / m_style.seconds;
        m_share = m_style.easing ? m_style.easing->valueForProgress(progress) : progress;
        Step unheard = step;
        unheard.isHeard = false;
        unheard.playhead = nullptr;
        const Stride earlier =
            m_from ? m_from->advance(unheard) : m_frozenPace * (step.events ? step.seconds : 0);
        stride = earlier * (1 - m_share) + stride * m_share;
    }
    if (step.seconds != 0)
        m_pace = stride * (1 / step.seconds);
    return stride;
}

void Fade::evaluate(const Voice &to, Frame &frame)
{
    if (isActive() && m_style.isInertial && m_inertia == Inertia::NeedsStart) {
        frame = m_frozen;
    } else if (!isActive() || m_style.isInertial) {
        to.node->evaluate(frame);
        if (isActive())
            addWhatIsLeft(frame);
    } else {
        if (m_from)
            m_from->node->evaluate(frame);
        else
            frame = m_frozen;
        if (m_share != 0) {
            const ScratchFrame next;
            to.node->evaluate(*next);
            blendInto(frame, *next, m_share);
        }
    }
    if (m_keepsRecord)
        record(frame);
}

void Fade::record(const Frame &frame)
{
    if (m_gap < 0) {
        m_gap = 0;
    } else if (m_sinceLast > 0) {
        std::swap(m_last, m_beforeLast);
        m_gap = m_sinceLast;
    }
    m_sinceLast = 0;
    m_last = frame;
}

void Fade::addWhatIsLeft(Frame &frame)
{
    const double time = m_style.seconds - m_left;
    if (m_inertia == Inertia::NeedsVelocity && time > 0) {
        // Minus the new voice's own velocity, which only its first step can tell.
        subtractFrame(m_start, frame, 1 / time);
        std::ranges::transform(m_velocity.turns, m_start.turns, m_velocity.turns.begin(),
                               std::plus());
        std::ranges::transform(m_velocity.numbers, m_start.numbers, m_velocity.numbers.begin(),
                               std::plus());
        m_inertia = Inertia::Ready;
    }
    const auto left = [&](Floats Frame::*list, size_t i) {
        return remainderOf((m_frozen.*list)[i], (m_velocity.*list)[i], time, m_style.seconds);
    };
    for (size_t i = 0; i < frame.turns.size(); i += 4) {
        const Rotation turn = Rotation::fromTurn(
            left(&Frame::turns, i + 1), left(&Frame::turns, i + 2), left(&Frame::turns, i + 3));
        storeRotation((turn * rotationAt(&frame.turns[i])).normalized(), &frame.turns[i]);
    }
    for (size_t i = 0; i < frame.numbers.size(); ++i)
        frame.numbers[i] += float(left(&Frame::numbers, i));
}

} // namespace ClipKit::Internal
