#include "motion/shaping/keyreducer.h"

#include "clip/keyalignment.h"
#include "curve/fit.h"
#include "curve/keywriter.h"
#include "curve/rotation.h"

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

/// The original curve, as the spans between its knots: the distinct times that have a key.
class KnottedCurve
{
public:
    explicit KnottedCurve(const Tracks &tracks) : m_tracks(tracks)
    {
        const Track &lead = tracks[0];
        for (qsizetype i = 0; i < lead.keyCount(); ++i) {
            if (i + 1 == lead.keyCount() || lead.keyTime(i + 1) > lead.keyTime(i)) {
                m_keyOfKnot.push_back(i);
                m_times.push_back(lead.keyTime(i));
            }
        }
        m_cache.resize(std::min<size_t>(m_times.size(), 1024));
    }

    bool isRotation() const { return m_tracks[0].isRotation(); }
    size_t lastKnot() const { return m_times.size() - 1; }
    double time(size_t knot) const { return m_times[knot]; }

    /// The value from this knot's time on.
    Numbers value(size_t knot) const
    {
        Numbers numbers;
        for (const Track &track : m_tracks) {
            for (qsizetype c = 0; c < track.width(); ++c)
                numbers.append(track.key(c, m_keyOfKnot[knot]).value());
        }
        return isRotation() ? Rotation::of(numbers).normalized().numbers() : numbers;
    }

    /// Valid until the next call. A span is 15 times the size of a key, so only some are kept.
    const Span &spanFrom(size_t knot) const
    {
        Span &span = m_cache[knot % m_cache.size()];
        if (span.parts.isEmpty() || span.start() != m_times[knot]) {
            span = m_tracks[0].span(m_keyOfKnot[knot]);
            for (qsizetype i = 1; i < m_tracks.size(); ++i)
                span.parts.append(m_tracks[i].span(m_keyOfKnot[knot]).parts[0]);
        }
        return span;
    }

    /// For a time from knot `first` up to, but not at, knot `last`.
    Numbers valueAt(double time, size_t first, size_t last) const
    {
        const double *times = m_times.data();
        const double *later = std::upper_bound(times + first + 1, times + last, time);
        return spanFrom(size_t(later - times) - 1).valueAt(time);
    }

    /// How much the slope changes from the chord before a knot to the chord after it.
    double turnAt(size_t knot) const
    {
        if (knot == 0 || knot >= lastKnot())
            return 0;
        const Numbers here = value(knot);
        const auto slopeTo = [&](size_t other) {
            Numbers slope = value(other);
            if (isRotation())
                slope = Rotation::of(slope).alignedTo(Rotation::of(here)).numbers();
            for (qsizetype c = 0; c < slope.size(); ++c)
                slope[c] = (slope[c] - here[c]) / (time(other) - time(knot));
            return slope;
        };
        return distanceBetween(slopeTo(knot - 1), slopeTo(knot + 1), false);
    }

private:
    const Tracks &m_tracks;
    std::vector<qsizetype> m_keyOfKnot;
    std::vector<double> m_times;
    mutable std::vector<Span> m_cache;
};

/// Replaces as many spans as it can by one, again and again. Where none can go, the original
/// span stays, so the count cannot grow.
class KeyReducer
{
public:
    KeyReducer(const Tracks &tracks, double tolerance, bool linearOnly)
        : m_tracks(tracks),
          m_curve(tracks),
          m_tolerance(tolerance),
          m_linearOnly(linearOnly),
          m_writer(tolerance)
    {
        for (size_t knot = 0; knot < m_curve.lastKnot(); ++knot)
            addProbes(m_curve.spanFrom(knot));
    }

    QList<QList<KeyFrame>> run()
    {
        const size_t last = m_curve.lastKnot();
        const auto drifts = [](Extrapolation mode) {
            return mode == Extrapolation::Extend || mode == Extrapolation::RepeatOffset;
        };
        if (!drifts(m_tracks[0].before) && !drifts(m_tracks[0].after) && staysPut(0, last)
            && isNear(m_curve.value(0), m_curve.value(last))) {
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
        keepEndBehaviour(m_tracks, keys);
        return keys;
    }

private:
    static bool isEased(const Span &span)
    {
        return std::any_of(span.parts.begin(), span.parts.end(), [](const Segment &part) {
            return part.shape == Segment::Shape::Eased && !part.isFlat();
        });
    }

    /// The times at which a span can be furthest from a smoother curve.
    void addProbes(const Span &span)
    {
        m_probes.push_back(span.start());
        const auto add = [&](std::initializer_list<double> fractions) {
            for (const double fraction : fractions)
                m_probes.push_back(std::lerp(span.start(), span.end(), fraction));
        };
        if (!std::all_of(span.parts.begin(), span.parts.end(), std::mem_fn(&Segment::isHermite)))
            add({1e-4, 0.003, 0.02, 0.07, 0.15, 0.25, 0.35, 0.43, 0.5, 0.57, 0.65, 0.75, 0.85, 0.93,
                 0.98, 0.997, 0.9999});
        else if (span.has(Segment::Shape::Bezier))
            add({0.17, 0.38, 0.62, 0.83});
        const double justBeforeEnd = std::nextafter(float(span.end()), 0.0F);
        m_probes.push_back(std::max(m_probes.back(), justBeforeEnd));
    }

    bool isNear(const Numbers &a, const Numbers &b) const
    {
        return distanceBetween(a, b, m_curve.isRotation()) <= 0.9 * m_tolerance;
    }

    bool jumpsAt(size_t knot) const
    {
        return !isNear(m_curve.spanFrom(knot - 1).to(), m_curve.value(knot));
    }

    /// The next knot that has to stay: at a jump, or at either end of an easing.
    size_t barrierAfter(size_t knot) const
    {
        if (isEased(m_curve.spanFrom(knot++)))
            return knot;
        while (knot < m_curve.lastKnot() && !jumpsAt(knot) && !isEased(m_curve.spanFrom(knot)))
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
        const Numbers value = m_curve.value(first);
        auto probe = std::lower_bound(m_probes.begin(), m_probes.end(), m_curve.time(first));
        for (size_t knot = first; knot < last; ++knot) {
            const Span &span = m_curve.spanFrom(knot);
            if (isEased(span) || !isNear(span.to(), value))
                return false;
            for (; probe != m_probes.end() && *probe < span.end(); ++probe) {
                if (!isNear(span.valueAt(*probe), value))
                    return false;
            }
        }
        return true;
    }

    std::optional<Span> oneSpanOver(size_t first, size_t last) const
    {
        const bool jumps = jumpsAt(last);
        if (jumps && staysPut(first, last))
            return hold(first, last); // a step takes one key, and any other jump two
        const double start = m_curve.time(first);
        const double end = m_curve.time(last);
        const Numbers from = m_curve.value(first);
        const Numbers to = jumps ? m_curve.spanFrom(last - 1).to() : m_curve.value(last);
        const Function function = [&](double time) {
            return time <= start ? from : time >= end ? to : m_curve.valueAt(time, first, last);
        };
        return fitSpan(function, start, end,
                       {.tolerance = m_tolerance,
                        .rotation = m_curve.isRotation(),
                        .linearOnly = m_linearOnly,
                        .probes = m_probes});
    }

    /// An original span. A rotation gets the unit ends that its fitted neighbours have, unless
    /// that bends it.
    Span keptSpan(size_t knot) const
    {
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
        std::optional<Span> best;
        size_t good = first + 1;
        size_t bad = barrier + 1;
        const auto reaches = [&](size_t knot) {
            std::optional<Span> span = oneSpanOver(first, knot);
            const bool found = span.has_value();
            (found ? good : bad) = knot;
            if (found)
                best = std::move(span);
            return found;
        };
        size_t stride = std::max<size_t>(2, m_latestStride);
        while (good < barrier && reaches(std::min(first + stride, barrier)))
            stride *= 2;
        while (bad - good > 1 + (good - first) / 64)
            reaches((good + bad) / 2);

        // The tolerance lets a span run a little way round a corner, which would blunt it.
        if (best && good < barrier) {
            const auto corner = cornerAmong(good - (good - first) / 4, bad - 1);
            if (corner && *corner != good)
                reaches(*corner);
        }
        m_writer.append(best ? *best : keptSpan(first));
        m_latestStride = good - first;
        return good;
    }

    const Tracks &m_tracks;
    KnottedCurve m_curve;
    double m_tolerance;
    bool m_linearOnly;
    KeyWriter m_writer;
    std::vector<double> m_probes;
    size_t m_latestStride = 0;
};

} // namespace

QList<QList<KeyFrame>> reducedKeys(const Tracks &tracks, double tolerance, bool linearOnly)
{
    return KeyReducer(tracks, tolerance, linearOnly).run();
}

} // namespace ClipKit::Internal
