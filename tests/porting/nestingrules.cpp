#include "porting/nestingrules.h"

#include "curve/numbers.h"
#include "curve/rotation.h"
#include "support/accuracy.h"

namespace Testing {
namespace {

using ClipKit::ChannelType;
using ClipKit::ChannelValue;
using ClipKit::NestedClip;

double periodOfPart(const NestedClip &part)
{
    return (part.to.toDouble() - part.from.toDouble()) / std::abs(part.playbackRate);
}

ChannelValue valueOfPart(const NestedClip &part, double time)
{
    const double loops = (time - part.at) / periodOfPart(part);
    const double done = loops <= 0 ? 0 : loops >= part.loops ? 1 : loops - std::floor(loops);
    return part.clip.channels()[0].valueAt(std::lerp(part.from.toDouble(), part.to.toDouble(),
                                                     part.playbackRate < 0 ? 1 - done : done));
}

ChannelValue faded(const ChannelValue &below, const ChannelValue &above, double weight)
{
    using ClipKit::Internal::Rotation;
    if (below.type() == ChannelType::Quaternion)
        return {
            below.type(),
            Rotation::of(below.numbers()).slerpTo(Rotation::of(above.numbers()), weight).numbers()};
    ChannelValue::Numbers numbers;
    for (qsizetype i = 0; i < below.size(); ++i)
        numbers.append(std::lerp(below[i], above[i], weight));
    return {below.type(), numbers};
}

} // namespace

RandomNesting::RandomNesting(quint32 seed)
{
    RandomClips random(seed, {0.1, 1, 0.5});
    const ChannelType type = QList{ChannelType::Number, ChannelType::Vector3D,
                                   ChannelType::Quaternion, ChannelType::Color}[random.below(4)];
    double range = 0;
    double magnitude = 0;
    for (int count = 1 + random.below(4); count > 0; --count) {
        const ClipKit::Channel channel = random.channel("v", type);
        NestedClip part{{channel}};
        const double length = std::max(channel.endTime(), 0.1);
        // Floats, as the times of keys are.
        const float from = random.chance(0.5) ? 0 : float(random.between(0, length / 2));
        const float to = float(random.chance(0.5) ? length : length * random.between(0.6, 1.3));
        part.from = double(from);
        part.to = double(to);
        part.at =
            m_parts.isEmpty() || random.chance(0.85) ? random.between(-0.5, 5) : m_parts[0].at;
        part.playbackRate = (random.chance(0.3) ? -1 : 1) * random.scaleBetween(0.5, 3);
        part.loops = random.chance(0.5) ? 1 : 1 + random.below(4);
        part.fadeIn = random.chance(0.5) ? 0 : random.between(0.05, 2);
        m_parts.append(part);

        // The tolerance is of the keys' range, and of what they extrapolate to.
        for (const ClipKit::ChannelComponent &component : channel.components()) {
            const auto [low, high] =
                std::ranges::minmax(component.keyFrames(), {}, &ClipKit::KeyFrame::value);
            range = std::max(range, type == ChannelType::Color ? 1.0 : high.value() - low.value());
        }
        for (int i = 0; i <= 200; ++i) {
            const ChannelValue value = channel.valueAt(to * i / 200.0);
            range = std::max(range, distance(value, valueOfPart(m_parts[0], 0)));
            for (const double number : value.numbers())
                magnitude = std::max(magnitude, std::abs(number));
        }
    }
    const ClipKit::Tolerance tolerance;
    m_allowed = type == ChannelType::Quaternion
        ? tolerance.angle
        : std::max(tolerance.value * range, 16.0 / (1 << 24) * magnitude);
}

double RandomNesting::end() const
{
    double end = 0;
    for (const NestedClip &part : m_parts)
        end = std::max(end, part.at + std::max(part.loops * periodOfPart(part), part.fadeIn));
    return end;
}

ChannelValue RandomNesting::valueAt(double time) const
{
    QList<NestedClip> parts = m_parts;
    std::ranges::stable_sort(parts, {}, &NestedClip::at);
    ChannelValue value = valueOfPart(parts[0], parts[0].at);
    for (const NestedClip &part : std::as_const(parts)) {
        const double since = std::max(time, parts[0].at) - part.at;
        if (since >= 0)
            value = faded(value, valueOfPart(part, time),
                          since < part.fadeIn ? since / part.fadeIn : 1);
    }
    return value;
}

double RandomNesting::errorOf(const ChannelValue &value, double time) const
{
    const ChannelValue expected = valueAt(time);
    const double slack = 4 * ClipKit::Internal::floatStep(end() + 8);
    const double change = std::max(distance(expected, valueAt(time - slack)),
                                   distance(expected, valueAt(time + slack)));
    return (distance(value, expected) - change) / m_allowed;
}

} // namespace Testing
