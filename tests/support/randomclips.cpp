#include "support/randomclips.h"

#include <QtCore/QPointF>

using namespace ClipKit;

namespace Testing {

double RandomClips::scaleBetween(double low, double high)
{
    return std::exp(between(std::log(low), std::log(high)));
}

QEasingCurve RandomClips::easing()
{
    if (chance(0.15)) {
        QEasingCurve spline(QEasingCurve::BezierSpline);
        const QPointF first{between(0.05, 0.95), between(-0.5, 1.5)};
        const QPointF second{between(0.05, 0.95), between(-0.5, 1.5)};
        spline.addCubicBezierSegment(first, second, {1, 1});
        return spline;
    }
    QEasingCurve curve(QEasingCurve::Type(below(QEasingCurve::BezierSpline)));
    if (chance(0.3)) {
        curve.setAmplitude(between(0.5, 2));
        curve.setPeriod(between(0.1, 0.6));
        curve.setOvershoot(between(0.5, 3));
    }
    return curve;
}

QQuaternion RandomClips::rotation()
{
    const auto number = [this] { return float(between(-1, 1)); };
    return QQuaternion{number(), number(), number(), number()}.normalized();
}

QList<double> RandomClips::keyTimes(double start, double typicalGap)
{
    QList<double> times{start};
    for (int i = chance(0.04) ? 0 : 1 + below(5); i > 0; --i) {
        const double gap = std::clamp(typicalGap * scaleBetween(0.3, 3), m_limits.shortestSegment,
                                      m_limits.longestSegment);
        times.append(times.last() + (chance(0.06) ? 0 : gap));
    }
    return times;
}

QList<ChannelValue> RandomClips::keyValues(ChannelType type, qsizetype width, qsizetype count)
{
    QList<ChannelValue> values;
    QQuaternion turned = rotation();
    const double largestTurn = scaleBetween(0.02, 180);
    const double scale = scaleBetween(0.01, 1000);
    const double offset = chance(0.3) ? between(-20, 20) : 0;
    for (qsizetype i = 0; i < count; ++i) {
        ChannelValue::Numbers numbers;
        if (i > 0 && chance(0.12)) {
            numbers = values.last().numbers();
        } else if (type == ChannelType::Quaternion) {
            const QVector3D axis = rotation().vector();
            turned *= QQuaternion::fromAxisAndAngle(axis, float(between(0, largestTurn)));
            const float factor = chance(0.2) ? -1 : chance(0.1) ? float(between(0.7, 1.4)) : 1;
            numbers = ChannelValue(turned * factor).numbers();
        } else {
            for (qsizetype c = 0; c < width; ++c)
                numbers.append(type == ChannelType::Color ? std::clamp(between(-0.2, 1.2), 0.0, 1.0)
                                                          : scale * (offset + between(-1, 1)));
        }
        values.append({type, numbers});
    }
    return values;
}

/// Components that get the same `styleSeed` agree on the kind of each key, as typed keys do.
void RandomClips::shape(QList<KeyFrame> &keys, quint32 styleSeed, double spread)
{
    RandomClips style(styleSeed);
    const int usual = style.below(8);
    const bool mixed = style.chance(0.5);
    for (qsizetype i = 0; i < keys.size(); ++i) {
        KeyFrame &key = keys[i];
        const double before = i > 0 ? key.time() - keys[i - 1].time() : 1;
        const double after = i + 1 < keys.size() ? keys[i + 1].time() - key.time() : 1;
        const auto rise = [&] { return between(-spread, spread); };
        const auto reach = [&] {
            return style.chance(0.1) ? style.below(2) : style.between(0, 1.15);
        };
        const auto slope = [&](double gap) {
            return rise() / std::max(gap, m_limits.shortestSegment);
        };
        switch (mixed ? style.below(8) : usual) {
        case 0:
            key.setHandleMode(HandleMode(style.below(3)));
            break;
        case 1:
            key.setInterpolation(Interpolation::Linear);
            break;
        case 2:
            key.setInterpolation(style.chance(0.5) ? Interpolation::Constant
                                                   : Interpolation::Linear);
            break;
        case 3:
            if (i + 1 < keys.size())
                key.setEasing(style.easing());
            break;
        case 4:
            key.setLeftHandle({float(key.time() - before * reach()), float(key.value() + rise())});
            key.setRightHandle({float(key.time() + after * reach()), float(key.value() + rise())});
            break;
        case 5: // close to, but not at, the thirds
            key.setLeftHandle({float(key.time() - before * style.between(0.32, 0.35)),
                               float(key.value() + rise())});
            key.setRightHandle({float(key.time() + after * style.between(0.32, 0.35)),
                                float(key.value() + rise())});
            break;
        case 6:
            key.setInWeight(style.between(0, 1));
            key.setOutWeight(style.between(0, 1));
            [[fallthrough]];
        default:
            key.setInTangent(slope(before));
            key.setOutTangent(style.chance(0.05) ? qInf() : slope(after));
        }
    }
}

Channel RandomClips::channel(const QString &name, ChannelType type)
{
    const qsizetype width = type == ChannelType::List ? 1 + below(6) : componentCount(type);
    const double start =
        chance(0.5) ? 0 : scaleBetween(m_limits.latestStart * 1e-4, m_limits.latestStart);
    const double gap = scaleBetween(m_limits.shortestSegment, m_limits.longestSegment);
    const QList<double> times = keyTimes(start, gap);
    const QList<ChannelValue> values = keyValues(type, width, times.size());
    const bool typed = chance(0.75);
    const quint32 styleSeed = m_random.generate();

    double spread = 1e-3;
    for (const ChannelValue &value : values)
        spread = std::max(spread, std::abs(value[0] - values.first()[0]));
    if (type == ChannelType::Quaternion)
        spread = std::min(spread, 0.2);

    QList<ChannelComponent> components;
    for (qsizetype c = 0; c < width; ++c) {
        const QList<double> own =
            typed || c == 0 ? times : keyTimes(start + (chance(0.3) ? gap / 2 : 0), gap);
        QList<KeyFrame> keys;
        for (qsizetype i = 0; i < own.size(); ++i)
            keys.append({own[i], values[i % values.size()][c]});
        shape(keys, typed ? styleSeed : m_random.generate(), spread);
        components.append(ChannelComponent({}, keys));
    }
    Channel channel(name, type, components);
    if (chance(0.15))
        channel.setInterpolation(Interpolation::Linear);
    // Short cycles far from zero would take millions of keys to unroll.
    if (chance(0.3) && start < 10 * gap)
        channel.setPreExtrapolation(Extrapolation(below(5)));
    if (chance(0.3))
        channel.setPostExtrapolation(Extrapolation(below(5)));
    // A quaternion's short component, extended, now and then takes it far from unit length.
    return hasErrors(channel.validate()) ? this->channel(name, type) : channel;
}

AnimationClip RandomClips::clip(int channelCount)
{
    AnimationClip clip;
    for (int i = 0; i < channelCount; ++i) {
        const auto type = chance(0.25) ? ChannelType::Quaternion : ChannelType(below(7));
        Channel added = channel(chance(0.7) ? "Rotation" : "Value", type);
        if (channelCount > 1)
            added.setNode(QString("node%1").arg(i));
        clip.appendChannel(added);
    }
    const Channel &first = clip.channels().first();
    if (chance(0.4))
        clip.setLength(
            float(first.startTime() + (first.endTime() - first.startTime()) * between(0.3, 4)));
    return clip;
}

} // namespace Testing
