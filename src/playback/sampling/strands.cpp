#include "playback/sampling/strands.h"

#include "clip/tracks.h"
#include "curve/bake.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "curve/walk.h"

#include <algorithm>
#include <optional>

namespace ClipKit::Internal {
namespace {

// How the tolerance is spent. The rest is left for float arithmetic.
constexpr double WalkShare = 0.5;
constexpr double RefitShare = 0.25;
constexpr double SmoothingShare = 0.05;
// Straight lines and slerps are neither refitted nor smoothed, and spend the rest on one of these.
constexpr double StillShare = 0.45;
constexpr double PackingShare = 0.45;

/// Where time runs slower than this along a Bezier, floats cannot find the parameter.
constexpr double SlowestTimeCurve = 0.1;

using Quad = std::array<float, 4>;

struct Weights
{
    double out = Segment::Third;
    double in = Segment::Third;

    bool operator==(const Weights &) const = default;

    bool isNear(Weights other, double slack) const
    {
        return std::abs(out - other.out) <= slack && std::abs(in - other.in) <= slack;
    }

    bool isSolvable() const
    {
        const double middle = 1 - out - in;
        const double slowest = middle < std::min(out, in)
            ? (out * in - middle * middle) / (out + in - 2 * middle)
            : std::min(out, in);
        return std::max(out, in) <= 1 && 3 * slowest >= SlowestTimeCurve;
    }
};

struct Knot
{
    float time = 0;
    Quad value = {};
    // Of the segment that starts here. A flat one has no weights, because any will do.
    Quad startSlope = {};
    Quad endSlope = {};
    std::optional<Weights> weights = {};
};

struct KnotList
{
    std::vector<Knot> knots;
    size_t width = 1;
    bool rotation = false;
    bool curved = false;
};

/// Turns the spans of one track into knots, refitting those that no kernel can evaluate.
class KnotCollector
{
public:
    KnotCollector(const Track &track, double length, double tolerance)
        : m_track(track), m_length(length), m_tolerance(tolerance), m_timeStep(floatStep(length))
    {
    }

    std::optional<KnotList> collect()
    {
        // A rotation is slerped only if all of it can be.
        m_slerps = m_track.isRotation();
        walkTrack();
        if (m_slerps && m_list.curved) {
            m_slerps = false;
            walkTrack();
        }
        return m_ok ? std::optional(std::move(m_list)) : std::nullopt;
    }

private:
    void walkTrack()
    {
        m_list = {{}, size_t(m_track.width()), m_track.isRotation(), m_list.curved};
        m_list.knots.reserve(size_t(m_track.keyCount()) + 2);
        if (!walk(m_track, 0, m_length, {WalkShare * m_tolerance},
                  [this](const Span &span) { add(span); }))
            m_ok = false;
    }

    void add(const Span &span)
    {
        const bool flat = span.isFlat();
        if (m_slerps && (flat || span.blend == Span::Blend::Slerp))
            addSlerp(span);
        else if (m_slerps)
            m_list.curved = true;
        else if (flat)
            addCubic(span, std::nullopt);
        else
            addMoving(span, RefitShare * m_tolerance);
    }

    void addMoving(const Span &span, double tolerance)
    {
        if (span.blend == Span::Blend::Slerp) {
            bakeSlerp(span, tolerance, [this](const Span &piece) { addCubic(piece, Weights()); });
        } else if (const auto weights = commonWeights(span)) {
            addCubic(span, weights);
        } else {
            // A refitted rotation may have slerps, which are baked in their turn.
            const double share = span.isRotation() ? tolerance / 2 : tolerance;
            const auto status =
                fit([&span](double time) { return span.valueAt(time); }, span.start(), span.end(),
                    {.tolerance = share, .rotation = span.isRotation()},
                    [&](const Span &piece) { addMoving(piece, share); });
            m_ok = m_ok && status == FitStatus::Done;
        }
    }

    /// Weights that differ by less than a float step of time count as the same.
    std::optional<Weights> commonWeights(const Span &span) const
    {
        const double slack = m_timeStep / (span.end() - span.start());
        std::optional<Weights> common;
        for (const Segment &part : span.parts) {
            if (part.isFlat())
                continue;
            Weights own{part.outWeight, part.inWeight};
            if (part.shape != Segment::Shape::Bezier || own.isNear({}, slack))
                own = {};
            if (!own.isSolvable() || (common && !own.isNear(*common, slack)))
                return {};
            common = common.value_or(own);
        }
        return common.value_or(Weights());
    }

    static Quad quadOf(const Numbers &numbers)
    {
        Quad quad{};
        std::copy(numbers.begin(), numbers.end(), quad.begin());
        return quad;
    }

    void reach(double time, const Quad &value)
    {
        auto &knots = m_list.knots;
        if (knots.empty() || knots.back().time != float(time) || knots.back().value != value)
            knots.push_back({float(time), value});
    }

    /// Where a cycle ends in a jump, that instant shows its end, so the next starts a float later.
    void begin(const Span &span, const Quad &value)
    {
        auto time = float(span.start());
        const Knot *last = m_list.knots.empty() ? nullptr : &m_list.knots.back();
        if (last && last->value != value && span.end() > time
            && (isCyclic(m_track.before) || isCyclic(m_track.after))) {
            const Numbers exact = m_track.valueAt(time);
            const auto missOf = [&](const Quad &quad) {
                return distanceBetween(exact, Numbers(quad.data(), quad.data() + m_list.width),
                                       m_list.rotation);
            };
            if (missOf(last->value) + m_tolerance < missOf(value)) {
                time = std::nextafter(time, float(span.end()));
                reach(time, Quad(last->value));
            }
        }
        reach(time, value);
    }

    void addSlerp(const Span &span)
    {
        const Rotation from = Rotation::of(span.from()).normalized().alignedTo(m_reached);
        if (m_list.knots.empty() || from.angleTo(m_reached) > 1e-9)
            begin(span, quadOf(from.numbers()));
        m_reached = Rotation::of(span.to()).normalized().alignedTo(from);
        reach(span.end(), quadOf(m_reached.numbers()));
    }

    void addCubic(const Span &span, std::optional<Weights> weights)
    {
        begin(span, quadOf(span.from()));
        Knot &knot = m_list.knots.back();
        knot.weights = weights;
        for (size_t i = 0; weights && i < m_list.width; ++i) {
            const Segment &part = span.parts[qsizetype(i)];
            const auto controls = part.asBezier().controlValues();
            knot.startSlope[i] = float(bezierSlopeAt(controls, 0));
            knot.endSlope[i] = float(bezierSlopeAt(controls, 1));
            m_list.curved = m_list.curved || part.shape == Segment::Shape::Bezier;
        }
        reach(span.end(), quadOf(span.to()));
    }

    const Track &m_track;
    double m_length;
    double m_tolerance;
    double m_timeStep;
    KnotList m_list;
    Rotation m_reached;
    bool m_slerps = false;
    bool m_ok = true;
};

/// Adds one more component to a list, if it has the same timing.
bool braid(KnotList &list, const KnotList &single, double timeStep)
{
    if (list.width == Quad().size() || list.knots.size() != single.knots.size())
        return false;
    for (size_t i = 0; i < list.knots.size(); ++i) {
        const Knot &a = list.knots[i];
        const Knot &b = single.knots[i];
        if (a.time != b.time)
            return false;
        if (a.weights && b.weights && i + 1 < list.knots.size()
            && !a.weights->isNear(*b.weights, timeStep / (list.knots[i + 1].time - a.time)))
            return false;
    }
    for (size_t i = 0; i < list.knots.size(); ++i) {
        Knot &knot = list.knots[i];
        const Knot &added = single.knots[i];
        knot.value[list.width] = added.value[0];
        knot.startSlope[list.width] = added.startSlope[0];
        knot.endSlope[list.width] = added.endSlope[0];
        if (!knot.weights)
            knot.weights = added.weights;
    }
    ++list.width;
    list.curved = list.curved || single.curved;
    return true;
}

Form formOf(const KnotList &list)
{
    Form form{list.rotation ? Form::Kind::Slerp : Form::Kind::Linear, uint8_t(list.width),
              list.rotation};
    if (list.curved) {
        const bool weighted = std::any_of(list.knots.begin(), list.knots.end(), [](const Knot &k) {
            return k.weights.value_or(Weights()) != Weights();
        });
        form.kind = weighted ? Form::Kind::Weighted : Form::Kind::Hermite;
    }
    return form;
}

Rotation rotationOf(const Quad &quad)
{
    return {quad[0], quad[1], quad[2], quad[3]};
}

bool hasNoCorner(const KnotList &list, double tolerance)
{
    const auto &knots = list.knots;
    for (size_t i = 0; i + 2 < knots.size(); ++i) {
        const double scale =
            (double(knots[i + 1].time) - knots[i].time) / (knots[i + 2].time - knots[i + 1].time);
        if (!(scale > 1e-6 && scale < 1e6))
            return false;
        const double unit = list.rotation ? rotationOf(knots[i + 1].value).length() : 1;
        for (size_t c = 0; c < list.width; ++c) {
            if (std::abs(knots[i].endSlope[c] - scale * knots[i + 1].startSlope[c])
                > tolerance * unit)
                return false;
        }
    }
    return true;
}

Strand pack(KnotList &list, double tolerance)
{
    auto &knots = list.knots;
    // Exporters leave a float's worth of noise on most of a character's still channels.
    const auto isStill = [&](const Knot &knot) {
        const auto numbersOf = [&](const Quad &quad) {
            return Numbers(quad.data(), quad.data() + list.width);
        };
        return distanceBetween(numbersOf(knot.value), numbersOf(knots[0].value), list.rotation)
            <= StillShare * tolerance;
    };
    if (!list.curved && std::ranges::all_of(knots, isStill))
        knots.resize(1);

    Strand strand;
    strand.form = formOf(list);
    strand.mayBePacked =
        strand.form.kind == Form::Kind::Slerp && PackingShare * tolerance >= PackingError;
    strand.smooth = strand.form.kind == Form::Kind::Hermite && knots.size() > 1
        && hasNoCorner(list, SmoothingShare * tolerance);
    if (strand.smooth)
        knots.back().startSlope = knots[knots.size() - 2].endSlope;

    strand.times.reserve(knots.size());
    strand.planes.reserve(knots.size() * strand.form.planeCount());
    const auto append = [&](const Quad &quad) {
        strand.planes.insert(strand.planes.end(), quad.data(), quad.data() + list.width);
    };
    for (size_t i = 0; i < knots.size(); ++i) {
        const Knot &knot = knots[i];
        strand.times.push_back(knot.time);
        append(knot.value);
        if (strand.form.isCubic()) {
            append(knot.startSlope);
            append(knot.endSlope);
        }
        if (strand.form.kind == Form::Kind::Weighted) {
            const Weights weights = knot.weights.value_or(Weights());
            strand.planes.push_back(float(3 * weights.out));
            strand.planes.push_back(float(3 * (1 - weights.in - 2 * weights.out)));
        } else if (strand.form.kind == Form::Kind::Slerp && i > 0) {
            strand.smallestDot = std::min(
                strand.smallestDot, rotationOf(knot.value).dot(rotationOf(knots[i - 1].value)));
        }
    }
    return strand;
}

} // namespace

Result<std::vector<Strand>> strandsOf(const Channel &channel, double length, Tolerance tolerance)
{
    const double allowed = absoluteTolerance(channel, tolerance);
    std::vector<KnotList> lists;
    for (const Track &track : tracksOf(channel)) {
        auto list = KnotCollector(track, length, allowed).collect();
        if (!list)
            return tooManyKeys(channel);
        if (lists.empty() || !braid(lists.back(), *list, floatStep(length)))
            lists.push_back(std::move(*list));
    }
    std::vector<Strand> strands;
    strands.reserve(lists.size());
    for (KnotList &list : lists)
        strands.push_back(pack(list, allowed));
    return strands;
}

} // namespace ClipKit::Internal
