#include "motion/shaping/operations/channelblend.h"

#include "clip/extent.h"
#include "clip/replacing.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "curve/walk.h"
#include "motion/shaping/weldingwriter.h"

#include <QtCore/QEasingCurve>

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

bool haveSameWeights(const Segment &a, const Segment &b)
{
    return a.outWeight == b.outWeight && a.inWeight == b.inWeight;
}

/// A straight line is a Bezier with any weights.
Segment lineWithWeightsOf(const Segment &line, const Segment &model)
{
    Segment bezier = model;
    bezier.from = line.from;
    bezier.to = line.to;
    bezier.outValue = std::lerp(line.from, line.to, model.outWeight);
    bezier.inValue = std::lerp(line.to, line.from, model.inWeight);
    return bezier;
}

std::optional<Segment> exactSum(Segment a, Segment b)
{
    using Shape = Segment::Shape;
    if (b.isFlat())
        return a.mapped(1, b.from);
    if (a.isFlat())
        return b.mapped(1, a.from);
    if (a.shape == Shape::Linear && b.shape == Shape::Bezier)
        a = lineWithWeightsOf(a, b);
    if (a.shape == Shape::Bezier && b.shape == Shape::Linear)
        b = lineWithWeightsOf(b, a);
    if (a.shape != b.shape || !haveSameWeights(a, b))
        return {};
    if (a.shape == Shape::Eased
        && !(a.isWholeEasing() && b.isWholeEasing() && *a.ease.curve == *b.ease.curve))
        return {};
    a.from += b.from;
    a.to += b.to;
    a.outValue += b.outValue;
    a.inValue += b.inValue;
    a.ease.from += b.ease.from;
    a.ease.to += b.ease.to;
    return a;
}

/// `before * span * after`. That is linear in the components, so it can be done to control points.
std::optional<Span> exactlyTurned(const Rotation &before, Span span, const Rotation &after)
{
    if (before.angleTo({}) == 0 && after.angleTo({}) == 0)
        return span;
    const Segment lead = span.parts[0];
    const bool alike = std::all_of(span.parts.begin(), span.parts.end(), [&](const Segment &part) {
        return part.shape == lead.shape && haveSameWeights(part, lead);
    });
    if (!alike || (lead.shape == Segment::Shape::Eased && span.blend != Span::Blend::Slerp))
        return {};
    const auto turn = [&](auto field) {
        Numbers numbers;
        for (Segment &part : span.parts)
            numbers.append(std::invoke(field, part));
        numbers = (before * Rotation::of(numbers) * after).numbers();
        for (qsizetype i = 0; i < numbers.size(); ++i)
            std::invoke(field, span.parts[i]) = numbers[i];
    };
    for (const auto field : {&Segment::from, &Segment::to, &Segment::outValue, &Segment::inValue})
        turn(field);
    turn([](Segment &part) -> double & { return part.ease.from; });
    turn([](Segment &part) -> double & { return part.ease.to; });
    return span;
}

class ChannelBlender
{
public:
    ChannelBlender(const Channel &first, const Channel &second, BlendRule rule, double length,
                   Tolerance tolerance)
        : m_first(tracksOf(first)),
          m_second(tracksOf(second)),
          m_clampsFirst(first.type() == ChannelType::Color),
          m_clampsSecond(second.type() == ChannelType::Color),
          m_rule(rule),
          m_length(keyTimeNear(length))
    {
        m_tolerance = toleranceOfResult(first.type(), tolerance);
    }

    std::optional<QList<QList<KeyFrame>>> run() const
    {
        QList<QList<KeyFrame>> keys;
        for (qsizetype i = 0; i < m_first.size(); ++i) {
            WeldingWriter writer(m_tolerance);
            if (!blendTracks(m_first[i], m_second[i], writer))
                return {};
            keys += writer.keys();
        }
        return keys;
    }

private:
    double firstWeight() const
    {
        return m_rule.kind == BlendRule::Kind::Mix ? 1 - m_rule.weight : 1;
    }

    Rotation layerTurn(const Numbers &value) const
    {
        return Rotation::of(value).alignedTo({}).power(m_rule.weight);
    }

    Numbers combined(const Numbers &a, const Numbers &b) const
    {
        if (a.size() == 1) {
            const double x = m_clampsFirst ? std::clamp(a[0], 0.0, 1.0) : a[0];
            const double y = m_clampsSecond ? std::clamp(b[0], 0.0, 1.0) : b[0];
            return {firstWeight() * x + m_rule.weight * y};
        }
        if (m_rule.kind == BlendRule::Kind::Mix)
            return Rotation::of(a).slerpTo(Rotation::of(b), m_rule.weight).numbers();
        return (Rotation::of(a) * layerTurn(b)).numbers();
    }

    /// Samples can only understate the range, which makes the tolerance stricter.
    double toleranceOfResult(ChannelType type, Tolerance tolerance) const
    {
        constexpr int SampleCount = 61;
        Extent extent;
        double magnitude = 0;
        for (qsizetype i = 0; type != ChannelType::Quaternion && i < m_first.size(); ++i) {
            for (int sample = 0; sample <= SampleCount; ++sample) {
                const double time = m_length * std::pow(double(sample) / SampleCount, 1.25);
                const Numbers a = m_first[i].valueAt(time);
                double value = combined(a, m_second[i].valueAt(time))[0];
                if (m_clampsFirst)
                    value = std::clamp(value, 0.0, 1.0);
                extent.include(i, value);
                magnitude =
                    std::max({magnitude, extent.magnitude(), std::abs(firstWeight() * a[0])});
            }
        }
        // A sample may also miss all the motion there is.
        return absoluteTolerance(type, extent.range(), magnitude > 0 ? magnitude : 1e-3, tolerance);
    }

    static bool mayLeaveGamut(const Segment &part)
    {
        if (part.shape == Segment::Shape::Eased && !part.isFlat())
            return true;
        const auto values = part.asBezier().controlValues();
        return std::any_of(values.begin(), values.end(), [](double v) { return v < 0 || v > 1; });
    }

    std::optional<Span> exactBlend(const Span &a, const Span &b) const
    {
        if (a.isFlat() && b.isFlat())
            return Span::constant(a.start(), a.end(), combined(a.from(), b.from()), a.isRotation());
        if (!a.isRotation()) {
            if ((m_clampsFirst && mayLeaveGamut(a.parts[0]))
                || (m_clampsSecond && mayLeaveGamut(b.parts[0])))
                return {};
            const auto sum =
                exactSum(a.parts[0].mapped(firstWeight(), 0), b.parts[0].mapped(m_rule.weight, 0));
            return sum ? std::optional(Span{{*sum}}) : std::nullopt;
        }
        if (m_rule.weight == 0)
            return a;
        if (m_rule.kind == BlendRule::Kind::Mix)
            return m_rule.weight == 1 ? std::optional(b) : std::nullopt;
        if (b.isFlat())
            return exactlyTurned({}, a, layerTurn(b.from()));
        if (a.isFlat() && m_rule.weight == 1)
            return exactlyTurned(Rotation::of(a.from()).normalized(), b, {});
        return {};
    }

    bool blendSpans(const Span &a, const Span &b, WeldingWriter &writer) const
    {
        if (const auto exact = exactBlend(a, b)) {
            writer.append(*exact);
            return true;
        }
        const bool eased = a.has(Segment::Shape::Eased) || b.has(Segment::Shape::Eased);
        const FitSettings settings{.tolerance = 0.8 * m_tolerance,
                                   .rotation = a.isRotation(),
                                   .smooth = true,
                                   .resolution = eased ? (a.end() - a.start()) / 256 : 0};
        return fit([&](double time) { return combined(a.valueAt(time), b.valueAt(time)); },
                   a.start(), a.end(), settings, writer.sink())
            != FitStatus::TooManySpans;
    }

    /// Spans are large, so only those of the track with fewer keys are held in memory.
    bool blendTracks(const Track &a, const Track &b, WeldingWriter &writer) const
    {
        const bool storesFirst = a.keyCount() <= b.keyCount();
        const WalkSettings settings{.tolerance = m_tolerance / 8, .keepEasings = true};
        std::vector<Span> stored;
        if (!walk(storesFirst ? a : b, 0, m_length, settings,
                  [&stored](const Span &span) { stored.push_back(span); }))
            return false;

        bool endsInJump = stored.back().start() == m_length;
        bool fitted = true;
        auto other = stored.cbegin();
        const bool walked = walk(storesFirst ? b : a, 0, m_length, settings, [&](const Span &span) {
            endsInJump = endsInJump || span.start() == m_length;
            for (double head = span.start(); fitted && head < span.end();) {
                while (other->end() <= head)
                    ++other;
                const double tail = std::min(span.end(), other->end());
                const Span own = span.between(head, tail);
                const Span kept = other->between(head, tail);
                fitted =
                    storesFirst ? blendSpans(kept, own, writer) : blendSpans(own, kept, writer);
                head = tail;
            }
        });
        if (endsInJump) {
            writer.append(Span::constant(m_length, m_length,
                                         combined(a.valueAt(m_length), b.valueAt(m_length)),
                                         a.isRotation()));
        }
        return walked && fitted;
    }

    Tracks m_first;
    Tracks m_second;
    bool m_clampsFirst;
    bool m_clampsSecond;
    BlendRule m_rule;
    double m_length;
    double m_tolerance = 0;
};

} // namespace

Result<Channel> blendedChannel(const Channel &first, const Channel &second, BlendRule rule,
                               double length, Tolerance tolerance)
{
    const auto keys = ChannelBlender(first, second, rule, length, tolerance).run();
    if (!keys)
        return tooManyKeys(first);
    return withHeldKeys(first, *keys);
}

} // namespace ClipKit::Internal
