#include "motion/shaping/keyreducer.h"

#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "curve/keywriter.h"
#include "curve/rotation.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// Replaces as many spans as it can by one, again and again. Where none can go, the original
/// span stays, so the count cannot grow.
class KeyReducer
{
public:
    KeyReducer(const KnottedCurve &curve, double tolerance, bool linearOnly)
        : m_curve(curve),
          m_tolerance(tolerance),
          m_limit(0.9 * tolerance),
          m_linearOnly(linearOnly),
          m_writer(tolerance)
    {
    }

    QList<QList<KeyFrame>> run()
    {
        const size_t last = m_curve.lastKnot();
        const Track &lead = m_curve.tracks()[0];
        const auto drifts = [](Extrapolation mode) {
            return mode == Extrapolation::Extend || mode == Extrapolation::RepeatOffset;
        };
        if (!drifts(lead.before) && !drifts(lead.after) && staysPut(0, last)
            && distanceBetween(m_curve.value(0), m_curve.value(last), m_curve.isRotation())
                <= m_limit) {
            m_writer.append(hold(0, last));
        } else {
            for (size_t knot = 0; knot < last;) {
                const size_t barrier = barrierAfter(knot);
                while (knot < barrier)
                    knot = writeLongestSpan(knot, barrier);
            }
            m_writer.append(hold(last, last));
        }
        QList<QList<KeyFrame>> keys = m_writer.keys();
        keepEndBehaviour(m_curve.tracks(), keys);
        return keys;
    }

private:
    /// The next knot that has to stay: at a jump, or at either end of an easing.
    size_t barrierAfter(size_t knot) const
    {
        if (m_curve.isEasedFrom(knot++))
            return knot;
        while (knot < m_curve.lastKnot() && !m_curve.jumpsAt(knot, m_limit)
               && !m_curve.isEasedFrom(knot))
            ++knot;
        return knot;
    }

    Span hold(size_t first, size_t last) const
    {
        return Span::constant(m_curve.time(first), m_curve.time(last), m_curve.value(first),
                              m_curve.isRotation());
    }

    bool staysPut(size_t first, size_t last) const
    {
        for (size_t knot = first; knot < last; ++knot) {
            if (m_curve.isEasedFrom(knot))
                return false;
        }
        const Numbers value = m_curve.value(first);
        return m_curve.isFollowedBy(first, last, m_limit, value, value);
    }

    /// Leaves `span` as it is if there is none.
    bool findSpanOver(size_t first, size_t last, bool isBarrier, Span &span) const
    {
        const bool jumps = isBarrier && m_curve.jumpsAt(last, m_limit);
        if (jumps && staysPut(first, last)) {
            span = hold(first, last); // a step takes one key, and any other jump two
            return true;
        }
        const Numbers from = m_curve.value(first);
        const Numbers to = jumps ? m_curve.valueBefore(last) : m_curve.value(last);
        const auto line = [&] {
            return Span::linear(m_curve.time(first), m_curve.time(last), from, to,
                                m_curve.isRotation());
        };
        if (m_curve.isFollowedBy(first, last, m_limit, from, to)) {
            span = line();
            return true;
        }
        if (m_linearOnly)
            return false;
        const auto inner = m_curve.closestCubic(first, last, from, to);
        if (!m_curve.isFollowedBy(first, last, m_limit, from, to, &inner))
            return false;
        span = line();
        if (span.isRotation())
            span.blend = Span::Blend::Normalized;
        for (qsizetype c = 0; c < from.size(); ++c) {
            span.parts[c].shape = Segment::Shape::Bezier;
            span.parts[c].outValue = inner.first[c];
            span.parts[c].inValue = inner.second[c];
        }
        return true;
    }

    /// An original span. A rotation gets the unit ends that its fitted neighbours have, unless
    /// that bends it.
    Span keptSpan(size_t knot) const
    {
        if (m_curve.isStraightFrom(knot)) {
            return Span::linear(m_curve.time(knot), m_curve.time(knot + 1), m_curve.value(knot),
                                m_curve.valueBefore(knot + 1), m_curve.isRotation());
        }
        const Span span = m_curve.spanFrom(knot);
        if (!span.isRotation())
            return span;
        Span unit = span;
        const double head = 1 / Rotation::of(span.from()).length();
        const double tail = 1 / Rotation::of(span.to()).length();
        for (Segment &part : unit.parts) {
            part.from *= head;
            part.outValue *= head;
            part.inValue *= tail;
            part.to *= tail;
        }
        for (const double fraction : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            const double time = std::lerp(span.start(), span.end(), fraction);
            if (distanceBetween(span.valueAt(time), unit.valueAt(time), true) > m_tolerance / 4)
                return span;
        }
        return unit;
    }

    /// The knot in a range that turns most, if it turns far more than those around it.
    std::optional<size_t> cornerAmong(size_t first, size_t last) const
    {
        size_t sharpest = first;
        double turn = 0;
        for (size_t knot = first; knot <= last; ++knot) {
            if (const double own = m_curve.turnAt(knot); own > turn) {
                turn = own;
                sharpest = knot;
            }
        }
        // A corner between two samples bends both, so the next but one is the measure.
        const double around = std::max(m_curve.turnAt(std::max<size_t>(sharpest, 2) - 2),
                                       m_curve.turnAt(sharpest + 2));
        return turn > 4 * around ? std::optional(sharpest) : std::nullopt;
    }

    /// Returns the knot at which the span ends.
    size_t writeLongestSpan(size_t first, size_t barrier)
    {
        Span best;
        size_t good = first + 1;
        size_t bad = barrier + 1;
        const auto reaches = [&](size_t knot) {
            const bool found = findSpanOver(first, knot, knot == barrier, best);
            (found ? good : bad) = knot;
            return found;
        };
        size_t stride = std::max<size_t>(2, m_latestStride);
        while (good < barrier && reaches(std::min(first + stride, barrier)))
            stride *= 2;
        while (bad - good > 1 + (good - first) / 64)
            reaches((good + bad) / 2);

        // The tolerance lets a span run a little way round a corner, which would blunt it.
        if (good > first + 1 && good < barrier) {
            const auto corner = cornerAmong(good - (good - first) / 4, bad - 1);
            if (corner && *corner != good)
                reaches(*corner);
        }
        m_writer.append(best.parts.isEmpty() ? keptSpan(first) : best);
        m_latestStride = good - first;
        return good;
    }

    const KnottedCurve &m_curve;
    double m_tolerance;
    /// The rest is for the rounding of keys, and for what the curve's pieces miss.
    double m_limit;
    bool m_linearOnly;
    KeyWriter m_writer;
    size_t m_latestStride = 0;
};

} // namespace

ChannelReducer::ChannelReducer(const Channel &channel, double finestTolerance) : m_channel(channel)
{
    const Tracks tracks = tracksOf(m_channel);
    const qsizetype together = haveSameKeyTimes(channel.components()) ? tracks.size() : 1;
    // Finer than floats, pieces would be cut to follow rounding.
    finestTolerance = std::max(finestTolerance, absoluteTolerance(channel, {0, 0}));
    for (const Track *first = tracks.begin(); first != tracks.end(); first += together)
        m_curves.emplace_back(Tracks(first, first + together), finestTolerance);
}

Channel ChannelReducer::reduced(double tolerance, bool linearOnly) const
{
    QList<ChannelComponent> components = m_channel.components();
    bool changed = false;
    qsizetype first = 0;
    for (const KnottedCurve &curve : m_curves) {
        const auto keys = KeyReducer(curve, tolerance, linearOnly).run();
        qsizetype saved = 0;
        for (qsizetype i = 0; i < keys.size(); ++i)
            saved += components[first + i].keyFrames().size() - keys[i].size();
        for (qsizetype i = 0; saved > 0 && i < keys.size(); ++i)
            components[first + i].setKeyFrames(keys[i]);
        changed = changed || saved > 0;
        first += keys.size();
    }
    return changed ? withComponents(m_channel, components) : m_channel;
}

} // namespace ClipKit::Internal
