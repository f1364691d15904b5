#include "curve/lines.h"

#include "curve/rotation.h"

namespace ClipKit::Internal {
namespace {

/// The peak of a cubic that is 0 at both ends. Its inner control values have this mean, and lie
/// `skew` to either side of it. For the lengths of vectors it is an upper bound.
double peakOfBulge(double mean, double skew)
{
    if (skew == 0)
        return 0.75 * mean;
    const double at = skew / (mean + std::sqrt(mean * mean + 3 * skew * skew));
    return 0.75 * (1 - at * at) * (mean + skew * at);
}

double keyTimeBelow(double time)
{
    const auto nearest = float(time);
    return nearest > time ? std::nextafter(nearest, -std::numeric_limits<float>::infinity())
                          : nearest;
}

class LineFollower
{
public:
    LineFollower(const Span &span, double tolerance, double widestTurn)
        : m_span(span), m_tolerance(tolerance), m_widestGap(2 * std::sin(widestTurn / 4))
    {
        for (Segment &part : m_span.parts)
            part = part.asBezier();
    }

    void run(const LineSink &sink) const
    {
        const double end = m_span.end();
        // Floats crowd together near zero, far closer than any use.
        const double finest = floatStep(end) / 1024;
        std::array<Point, 2> points;
        Point *head = points.data();
        Point *tail = head + 1;
        moveTo(*head, m_span.start());
        for (double step = end - head->time; head->time < end;) {
            const double left = end - head->time;
            double next = step >= left ? end : keyTimeBelow(head->time + std::min(step, left / 2));
            const bool isShortest = next <= head->time + finest;
            if (isShortest)
                next = keyTimeNear(head->time + std::max(finest, floatStep(head->time)));
            moveTo(*tail, std::min(next, end));
            const double excess =
                m_span.isRotation() ? excessOfTurn(*head, *tail) : excessOfValues(*head, *tail);
            // The error goes with the square of the step.
            step = (tail->time - head->time) * std::clamp(0.97 / std::sqrt(excess), 0.02, 3.0);
            if (excess <= 1 || isShortest) {
                sink(tail->time, tail->shown);
                std::swap(head, tail);
            }
        }
    }

private:
    /// One component at one time. The rates are by its Bezier's parameter.
    struct Place
    {
        double parameter;
        double value;
        double valueRate;
        double timeRate;
    };

    struct Point
    {
        double time = 0;
        SmallList<Place, 4> places;
        /// The values, with a rotation's length taken out.
        Numbers shown;
        double length = 1;
    };

    /// How far a component's inner control values lie from its chord, and how far it can be from
    /// the polynomial of time that has those.
    struct Bulge
    {
        double mean;
        double skew;
        double unevenness;
    };

    void moveTo(Point &point, double time) const
    {
        const qsizetype width = m_span.parts.size();
        point.time = time;
        point.places.resize(width);
        point.shown.resize(width);
        for (qsizetype i = 0; i < width; ++i) {
            const Segment &part = m_span.parts[i];
            const double u = part.parameterAt(time);
            const auto values = part.controlValues();
            point.shown[i] = part.isFlat() ? part.from : bezierAt(values, u);
            point.places[i] = {u, point.shown[i], bezierSlopeAt(values, u),
                               part.duration() * bezierSlopeAt(part.controlTimes(), u)};
        }
        if (!m_span.isRotation())
            return;
        const Rotation rotation = Rotation::of(point.shown);
        const Rotation unit = rotation.normalized();
        point.length = rotation.dot(unit);
        std::ranges::copy(std::array{unit.w, unit.x, unit.y, unit.z}, point.shown.begin());
    }

    static Bulge bulgeOf(const Point &head, const Point &tail, qsizetype component)
    {
        const Place &from = head.places[component];
        const Place &to = tail.places[component];
        const double reach = (to.parameter - from.parameter) / 3;
        const double perSecond = reach / (tail.time - head.time);
        const double outWeight = from.timeRate * perSecond;
        const double inWeight = to.timeRate * perSecond;
        const double out = reach * from.valueRate - outWeight * (to.value - from.value);
        const double in = inWeight * (to.value - from.value) - reach * to.valueRate;
        const double offThirds =
            std::max(std::abs(outWeight - Segment::Third), std::abs(inWeight - Segment::Third));
        return {(out + in) / 2, (out - in) / 2,
                2.25 * offThirds * std::max(std::abs(out), std::abs(in))};
    }

    /// The error over the tolerance.
    double excessOfValues(const Point &head, const Point &tail) const
    {
        double worst = 0;
        for (qsizetype i = 0; i < head.places.size(); ++i) {
            const Bulge bulge = bulgeOf(head, tail, i);
            worst = std::max(worst, peakOfBulge(std::abs(bulge.mean), std::abs(bulge.skew)));
        }
        return worst / m_tolerance;
    }

    /// Of a quaternion's bulge, only what lies across the quaternion turns it.
    double excessOfTurn(const Point &head, const Point &tail) const
    {
        std::array<Bulge, 4> bulges;
        double gap = 0;
        double middle = 0;
        double unevenness = 0;
        for (qsizetype i = 0; i < 4; ++i) {
            Bulge &bulge = bulges[size_t(i)] = bulgeOf(head, tail, i);
            const double way = tail.shown[i] - head.shown[i];
            // Between ends of unequal length, the chord itself goes round unevenly.
            bulge.mean += (tail.length - head.length) * way / 3;
            gap += way * way;
            middle += (head.shown[i] + way / 2) * (head.shown[i] + way / 2);
            unevenness += bulge.unevenness;
        }
        gap = std::sqrt(gap);
        middle = std::sqrt(middle);
        const double tooWide = gap * gap / (m_widestGap * m_widestGap);
        if (tooWide > 1)
            return tooWide;
        double lengthwise = 0;
        const auto across = [&](double Bulge::*part) {
            double squared = 0;
            double along = 0;
            for (qsizetype i = 0; i < 4; ++i) {
                squared += bulges[size_t(i)].*part * bulges[size_t(i)].*part;
                along += bulges[size_t(i)].*part * (head.shown[i] + tail.shown[i]);
            }
            along = std::abs(along) / (2 * middle);
            lengthwise += along;
            return std::sqrt(std::max(0.0, squared - along * along)) + along * gap / 2;
        };
        const double stray = peakOfBulge(across(&Bulge::mean), across(&Bulge::skew)) + unevenness;
        const double shortest = std::min(head.length, tail.length) * middle - lengthwise - stray;
        return shortest > 0 ? std::max(tooWide, 2 * stray / (shortest * m_tolerance)) : 100;
    }

    Span m_span;
    double m_tolerance;
    /// Between unit quaternions.
    double m_widestGap;
};

void cutSlerp(const Span &span, double widestTurn, const LineSink &sink)
{
    const double duration = span.end() - span.start();
    const double angle = Rotation::of(span.from()).angleTo(Rotation::of(span.to()));
    if (angle > widestTurn) {
        // Rounding its ends may lengthen a piece by a float step.
        const double finest = floatStep(span.end());
        const double count =
            std::ceil(duration / std::max(finest, duration * widestTurn / angle - finest));
        double reached = span.start();
        for (int i = 1; i < count; ++i) {
            const double time = keyTimeNear(span.start() + duration * i / count);
            if (time > reached && time < span.end())
                sink(reached = time, span.valueAt(time));
        }
    }
    sink(span.end(), span.to());
}

} // namespace

double widestChord(double tolerance)
{
    // Over an angle a they are a³/249 apart, and at a half turn a³/220.
    return std::min(std::cbrt(220 * tolerance), 3.0);
}

void followWithLines(const Span &span, double tolerance, const LineSink &sink, double widestTurn)
{
    if (span.blend == Span::Blend::Slerp)
        cutSlerp(span, widestTurn, sink);
    else
        LineFollower(span, tolerance, widestTurn).run(sink);
}

} // namespace ClipKit::Internal
