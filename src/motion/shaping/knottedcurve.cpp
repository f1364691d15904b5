#include "motion/shaping/knottedcurve.h"

#include "curve/rotation.h"

#include <numbers>
#include <numeric>

namespace ClipKit::Internal {
namespace {

/// What a cubic's values at 0, 1/3, 2/3 and 1 count for at `u`.
constexpr std::array<double, 4> cubicWeightsAt(double u)
{
    const double x = 3 * u;
    return {(1 - x) * (x - 2) * (x - 3) / 6, x * (x - 2) * (x - 3) / 2, x * (1 - x) * (x - 3) / 2,
            x * (x - 1) * (x - 2) / 6};
}

/// With those four, these find a cubic's peak to within 4%.
constexpr std::array BetweenThirds{cubicWeightsAt(0.07), cubicWeightsAt(0.15), cubicWeightsAt(0.24),
                                   cubicWeightsAt(0.44), cubicWeightsAt(0.56), cubicWeightsAt(0.76),
                                   cubicWeightsAt(0.85), cubicWeightsAt(0.93)};
/// No cubic is more times higher than the highest of the four.
constexpr double GreatestOvershoot = 1.64;

/// The distance between unit quaternions that are this angle apart.
double chordOf(double radians)
{
    return 2 * std::sin(std::min(radians, std::numbers::pi) / 4);
}

} // namespace

KnottedCurve::KnottedCurve(const Tracks &tracks, double finest)
    : m_tracks(tracks), m_width(size_t(tracks.size() * tracks[0].width()))
{
    const Track &lead = tracks[0];
    const double precision = 0.02 * (isRotation() ? chordOf(finest) : finest);
    m_knots.reserve(size_t(lead.keyCount()));
    m_pieceStarts.reserve(size_t(lead.keyCount()));
    m_samples.reserve(4 * m_width * size_t(lead.keyCount()));
    for (qsizetype i = 0; i + 1 < lead.keyCount(); ++i) {
        if (lead.keyTime(i + 1) > lead.keyTime(i)) {
            m_knots.push_back({i, m_pieceStarts.size()});
            addSpan(spanFrom(lastKnot()), precision);
        }
    }
    Numbers last;
    for (const Track &track : tracks)
        last.append(track.keyValue(lead.keyCount() - 1).constData(), track.width());
    m_knots.push_back({lead.keyCount() - 1, m_pieceStarts.size()});
    m_pieceStarts.push_back(lead.lastTime());
    if (isRotation()) {
        const Rotation before = Rotation::of(lastKnot() > 0 ? valueBefore(lastKnot()) : last);
        last = Rotation::of(last).normalized().alignedTo(before).numbers();
    }
    m_samples.insert(m_samples.end(), last.begin(), last.end());
}

Span KnottedCurve::spanFrom(size_t knot) const
{
    Span span = m_tracks[0].span(m_knots[knot].key);
    for (qsizetype i = 1; i < m_tracks.size(); ++i)
        span.parts.append(m_tracks[i].span(m_knots[knot].key).parts[0]);
    return span;
}

void KnottedCurve::addSpan(Span span, double precision)
{
    const bool isEased = m_knots.back().isEased =
        std::ranges::any_of(span.parts, [](const Segment &part) {
            return part.shape == Segment::Shape::Eased && !part.isFlat();
        });
    if (isRotation() && lastKnot() > 0
        && Rotation::of(span.from()).dot(Rotation::of(valueBefore(lastKnot()))) < 0)
        span = span.negated();
    if (span.blend == Span::Blend::Slerp && !isEased) {
        const Rotation from = Rotation::of(span.from()).normalized();
        const Rotation to = Rotation::of(span.to()).normalized().alignedTo(from);
        const double cosine = std::min(from.dot(to), 1.0);
        m_knots.back().isStraight = cosine > 0.05;
        // An arc of a radians is within a⁴/1944 of its cubic.
        if ((1 - cosine) * (1 - cosine) < 400 * precision) {
            const double third = std::cos(std::acos(cosine) / 3);
            const double ofFurther = 1 / (4 * third * third - 1);
            const double ofNearer = 2 * third * ofFurther;
            m_pieceStarts.push_back(span.start());
            for (const auto &[a, b] :
                 {std::pair{1.0, 0.0}, {ofNearer, ofFurther}, {ofFurther, ofNearer}, {0.0, 1.0}}) {
                m_samples.insert(m_samples.end(),
                                 {a * from.w + b * to.w, a * from.x + b * to.x,
                                  a * from.y + b * to.y, a * from.z + b * to.z});
            }
            return;
        }
    }
    if (!isRotation()) {
        m_knots.back().isStraight = std::ranges::all_of(
            span.parts, [](const Segment &part) { return part.shape == Segment::Shape::Linear; });
    }
    // No span replaces an easing, so only its ends count.
    const bool isCubic = !isRotation() && std::ranges::all_of(span.parts, &Segment::isHermite);
    addPieces(span, span.start(), span.end(), isEased || isCubic ? qInf() : precision);
}

void KnottedCurve::addPieces(const Span &span, double start, double end, double precision)
{
    std::array<Numbers, 4> values;
    for (size_t i = 0; i < 4; ++i)
        values[i] = span.valueAt(std::lerp(start, end, double(i) / 3));
    const auto straysAt = [&](double u) {
        const auto weights = cubicWeightsAt(u);
        Numbers miss = span.valueAt(std::lerp(start, end, u));
        for (qsizetype c = 0; c < miss.size(); ++c) {
            for (size_t i = 0; i < 4; ++i)
                miss[c] -= weights[i] * values[i][c];
        }
        return std::ranges::any_of(miss, [=](double by) { return std::abs(by) > precision; });
    };
    if (std::isfinite(precision) && std::ranges::any_of(std::array{0.12, 0.5, 0.88}, straysAt)
        && end - start > floatStep(span.end())) {
        addPieces(span, start, (start + end) / 2, precision);
        addPieces(span, (start + end) / 2, end, precision);
        return;
    }
    m_pieceStarts.push_back(start);
    for (const Numbers &value : values)
        m_samples.insert(m_samples.end(), value.begin(), value.end());
}

bool KnottedCurve::jumpsAt(size_t knot, double distance) const
{
    const double *from = sample(4 * m_knots[knot].firstPiece);
    return !std::equal(from - m_width, from, from)
        && distanceBetween(valueBefore(knot), value(knot), isRotation()) > distance;
}

double KnottedCurve::turnAt(size_t knot) const
{
    if (knot == 0 || knot >= lastKnot())
        return 0;
    const auto slope = [this](size_t from, size_t c) {
        return (sample(4 * m_knots[from + 1].firstPiece)[c]
                - sample(4 * m_knots[from].firstPiece)[c])
            / (time(from + 1) - time(from));
    };
    double turn = 0;
    for (size_t c = 0; c < m_width; ++c)
        turn = std::max(turn, std::abs(slope(knot, c) - slope(knot - 1, c)));
    return turn;
}

std::pair<Numbers, Numbers> KnottedCurve::closestCubic(size_t first, size_t last,
                                                       const Numbers &from, const Numbers &to) const
{
    const auto width = qsizetype(m_width);
    std::pair<Numbers, Numbers> inner;
    auto &[outs, ins] = inner;
    outs.resize(width, 0);
    ins.resize(width, 0);
    double outOut = 0;
    double outIn = 0;
    double inIn = 0;
    const double start = time(first);
    const double perSecond = 1 / (time(last) - start);
    const size_t end = m_knots[last].firstPiece;
    for (size_t piece = m_knots[first].firstPiece; piece < end; ++piece) {
        const double head = (m_pieceStarts[piece] - start) * perSecond;
        const double share = (m_pieceStarts[piece + 1] - m_pieceStarts[piece]) * perSecond;
        // One sample of a short piece says enough.
        const bool isShort = share < 0.08;
        for (size_t i = 1; i < (isShort ? 2 : 4); ++i) {
            const double u = head + share * double(i) / 3;
            if (u <= 0 || u >= 1)
                continue;
            // More weight towards the ends evens the error out.
            const double weight = (isShort ? 3 : 1) * share / std::sqrt(u * (1 - u));
            const double out = 3 * u * (1 - u) * (1 - u);
            const double in = 3 * u * u * (1 - u);
            outOut += weight * out * out;
            outIn += weight * out * in;
            inIn += weight * in * in;
            const double *wanted = sample(4 * piece + i);
            for (qsizetype c = 0; c < width; ++c) {
                const double miss = weight * (wanted[c] - from[c] - (to[c] - from[c]) * u);
                outs[c] += out * miss;
                ins[c] += in * miss;
            }
        }
    }
    const double determinant = outOut * inIn - outIn * outIn;
    for (qsizetype c = 0; c < width; ++c) {
        const double out = (outs[c] * inIn - ins[c] * outIn) / determinant;
        const double in = (ins[c] * outOut - outs[c] * outIn) / determinant;
        outs[c] = from[c] + (to[c] - from[c]) / 3 + out;
        ins[c] = to[c] + (from[c] - to[c]) / 3 + in;
    }
    return inner;
}

/// `valueAt(u, c)` gives `Width` numbers from component c on: a quaternion, or one number.
template<size_t Width, typename ValueAt>
bool KnottedCurve::staysNear(size_t first, size_t last, double distance,
                             const ValueAt &valueAt) const
{
    using Values = std::array<double, Width>;
    const auto squared = [](const Values &values) {
        return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    };
    const double limit = distance * distance;
    const double start = time(first);
    const double perSecond = 1 / (time(last) - start);
    const auto isNearOn = [&](size_t piece, size_t c) {
        const double head = (m_pieceStarts[piece] - start) * perSecond;
        const double third = (m_pieceStarts[piece + 1] - m_pieceStarts[piece]) * perSecond / 3;
        std::array<Values, 4> misses;
        double worst = 0;
        for (size_t i = 0; i < 4; ++i) {
            misses[i] = valueAt(head + third * double(i), c);
            for (size_t j = 0; j < Width; ++j)
                misses[i][j] -= sample(4 * piece + i)[c + j];
            if (!(squared(misses[i]) <= limit))
                return false;
            worst = std::max(worst, squared(misses[i]));
        }
        if (worst * GreatestOvershoot * GreatestOvershoot <= limit)
            return true;
        return std::ranges::all_of(BetweenThirds, [&](const std::array<double, 4> &weights) {
            Values miss{};
            for (size_t j = 0; j < Width; ++j) {
                miss[j] = weights[0] * misses[0][j] + weights[1] * misses[1][j]
                    + weights[2] * misses[2][j] + weights[3] * misses[3][j];
            }
            return squared(miss) <= limit;
        });
    };
    // From the middle on, where a span that fails most often does.
    const size_t lowest = m_knots[first].firstPiece;
    const size_t count = m_knots[last].firstPiece - lowest;
    for (size_t i = count / 2; i < count + count / 2; ++i) {
        for (size_t c = 0; c < m_width; c += Width) {
            if (!isNearOn(lowest + (i < count ? i : i - count), c))
                return false;
        }
    }
    return true;
}

bool KnottedCurve::isFollowedBy(size_t first, size_t last, double distance, const Numbers &from,
                                const Numbers &to, const std::pair<Numbers, Numbers> *inner) const
{
    const auto numberAt = [&](double u, size_t component) {
        const auto c = qsizetype(component);
        return inner ? bezierAt({from[c], inner->first[c], inner->second[c], to[c]}, u)
                     : from[c] + (to[c] - from[c]) * u;
    };
    if (!isRotation()) {
        return staysNear<1>(first, last, distance,
                            [&](double u, size_t c) { return std::array{numberAt(u, c)}; });
    }
    if (inner) {
        return staysNear<4>(first, last, chordOf(distance), [&](double u, size_t) {
            const Rotation at =
                Rotation{numberAt(u, 0), numberAt(u, 1), numberAt(u, 2), numberAt(u, 3)}
                    .normalized();
            return std::array{at.w, at.x, at.y, at.z};
        });
    }
    // Near half a turn, rounding could send a slerp the other way.
    const double cosine = std::min(Rotation::of(from).dot(Rotation::of(to)), 1.0);
    if (cosine < 0.05)
        return false;
    const double arc = std::max(std::acos(cosine), 1e-9);
    const double perSine = 1 / std::sin(arc);
    return staysNear<4>(first, last, chordOf(distance), [&](double u, size_t) {
        const double b = std::sin(arc * u) * perSine;
        const double a = std::cos(arc * u) - b * cosine;
        return std::array{a * from[0] + b * to[0], a * from[1] + b * to[1], a * from[2] + b * to[2],
                          a * from[3] + b * to[3]};
    });
}

} // namespace ClipKit::Internal
