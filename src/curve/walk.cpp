#include "curve/walk.h"

#include "curve/bake.h"
#include "curve/fit.h"
#include "curve/rotation.h"

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

class Walker
{
public:
    Walker(const Track &track, const WalkSettings &settings, const SpanSink &sink)
        : m_track(track), m_settings(settings), m_sink(sink)
    {
    }

    bool run(double start, double end)
    {
        const double first = m_track.firstTime();
        const double last = m_track.lastTime();
        if (start < std::min(first, end)
            && !walkBeyond(Track::End::First, start, std::min(first, end)))
            return false;
        walkKeys(start, end, [this](const Span &span) { deliver(span); });
        if (std::max(last, start) < end
            && !walkBeyond(Track::End::Last, std::max(last, start), end))
            return false;
        finishAt(end);
        return true;
    }

private:
    void deliver(const Span &span)
    {
        const bool flips = span.isRotation() && !m_reached.isEmpty()
            && Rotation::of(m_reached).dot(Rotation::of(span.from())) < 0;
        if (flips) {
            const Span negated = span.negated();
            m_reached = negated.to();
            m_sink(negated);
        } else {
            m_reached = span.to();
            m_sink(span);
        }
    }

    void finishAt(double end)
    {
        const bool rotation = m_track.isRotation();
        const qsizetype index = m_track.keyIndexAt(end);
        const bool onKey = index >= 0 && m_track.keyTime(index) == end;
        const Numbers value = onKey ? m_track.keyValue(index) : m_track.valueAt(end);
        const double negligible = onKey ? 1e-12 * rotation : m_settings.tolerance;
        if (m_reached.isEmpty() || distanceBetween(m_reached, value, rotation) > negligible)
            deliver(Span::constant(end, end, value, rotation));
    }

    void walkKeys(double start, double end, const SpanSink &sink) const
    {
        for (qsizetype i = std::max<qsizetype>(0, m_track.keyIndexAt(start));
             i + 1 < m_track.keyCount() && m_track.keyTime(i) < end; ++i) {
            const double head = std::max(start, m_track.keyTime(i));
            const double tail = std::min(end, m_track.keyTime(i + 1));
            if (head >= tail)
                continue;
            Span span = m_track.span(i);
            if (head != span.start() || tail != span.end())
                span = span.between(head, tail);
            if (m_settings.keepEasings)
                sink(span);
            else
                bakeEasing(span, m_settings.tolerance, sink);
        }
    }

    bool walkBeyond(Track::End side, double start, double end)
    {
        const bool early = side == Track::End::First;
        const Extrapolation mode = early ? m_track.before : m_track.after;
        const bool rotation = m_track.isRotation();
        if (isCyclic(mode) && m_track.lastTime() > m_track.firstTime())
            return walkCycles(mode, start, end);

        const qsizetype index = early ? 0 : m_track.keyCount() - 1;
        const Numbers value = m_track.keyValue(index);
        if (mode != Extrapolation::Extend) {
            deliver(Span::constant(start, end, value, rotation));
            return true;
        }

        // A slerp takes the short way, so a steady spin goes in quarter turns.
        const double spin = rotation
            ? Rotation::of(m_track.outerSlope(side)).length() / Rotation::of(value).length()
            : 0;
        const double pieces = std::max(1.0, std::ceil(2 * spin * (end - start) / 1.5));
        if (pieces > MaximumKeyCount)
            return false;
        const auto valueAt = [&](double time) {
            return time == m_track.keyTime(index) ? value : m_track.valueAt(time);
        };
        for (qsizetype i = 0; i < qsizetype(pieces); ++i) {
            const double head = keyTimeNear(std::lerp(start, end, double(i) / pieces));
            const double tail = keyTimeNear(std::lerp(start, end, double(i + 1) / pieces));
            const Numbers from = valueAt(head);
            Numbers to = valueAt(tail);
            if (rotation)
                to = Rotation::of(to).alignedTo(Rotation::of(from)).numbers();
            if (tail > head)
                deliver(Span::linear(head, tail, from, to, rotation));
        }
        return true;
    }

    bool walkCycles(Extrapolation mode, double start, double end)
    {
        const double first = m_track.firstTime();
        const double last = m_track.lastTime();
        const double period = last - first;
        std::vector<Span> spans;
        walkKeys(first, last, [&spans](const Span &span) { spans.push_back(span); });
        if (((end - start) / period) * double(spans.size()) > MaximumKeyCount)
            return false;

        for (auto cycle = qint64(std::floor((start - first) / period));
             first + double(cycle) * period < end; ++cycle) {
            const bool mirrored = mode == Extrapolation::PingPong && cycle % 2 != 0;
            const auto placed = [&](double time) {
                return keyTimeNear((mirrored ? first + last - time : time)
                                   + double(cycle) * period);
            };
            for (size_t i = 0; i < spans.size(); ++i) {
                const Span &source = spans[mirrored ? spans.size() - 1 - i : i];
                const Span span = mirrored
                    ? source.reversed().retimed(placed(source.end()), placed(source.start()))
                    : source.retimed(placed(source.start()), placed(source.end()));
                const double head = std::max(start, span.start());
                const double tail = std::min(end, span.end());
                if (head < tail)
                    deliverOffset(span.between(head, tail),
                                  mode == Extrapolation::RepeatOffset ? double(cycle) : 0);
            }
        }
        return true;
    }

    void deliverOffset(Span span, double cycles)
    {
        const Numbers head = m_track.keyValue(0);
        const Numbers tail = m_track.keyValue(m_track.keyCount() - 1);
        if (cycles != 0 && span.isRotation()) {
            const Rotation turn =
                (Rotation::of(tail) * Rotation::of(head).conjugated()).power(cycles);
            fit([&](double time) { return (turn * Rotation::of(span.valueAt(time))).numbers(); },
                span.start(), span.end(), {.tolerance = m_settings.tolerance, .rotation = true},
                [this](const Span &piece) { deliver(piece); });
            return;
        }
        if (cycles != 0)
            span.parts[0] = span.parts[0].mapped(1, cycles * (tail[0] - head[0]));
        deliver(span);
    }

    const Track &m_track;
    const WalkSettings &m_settings;
    const SpanSink &m_sink;
    Numbers m_reached; // where the latest span ended
};

} // namespace

bool walk(const Track &track, double start, double end, const WalkSettings &settings,
          const SpanSink &sink)
{
    // An offset rotation is fitted from spans that may be baked themselves.
    const bool fitsTwice = track.isRotation()
        && (track.before == Extrapolation::RepeatOffset
            || track.after == Extrapolation::RepeatOffset);
    const WalkSettings shared{settings.tolerance / (fitsTwice ? 2 : 1), settings.keepEasings};
    return Walker(track, shared, sink).run(keyTimeNear(start), keyTimeNear(end));
}

} // namespace ClipKit::Internal
