#pragma once

#include <ClipKit/TypedKeys>

namespace ClipKit {

/// Writes a channel key by key, and converts to a Channel:
///
///     AnimationClip hop{Vector3DChannel("Location")
///                           .key(0, {0, 0, 0})
///                           .key(0.4, {1, 2, 0}, QEasingCurve::OutBounce)
///                           .key(1.2, {2, 0, 0})};
///
/// `Slope` is the type of a tangent, which differs from `T` where T cannot be negative.
template<typename T, ChannelType Type, typename Slope = T>
class ChannelBuilder
{
public:
    explicit ChannelBuilder(const QString &name) : m_settings(name) { }

    ChannelBuilder &key(const ChannelKey &key)
    {
        m_keys.append(key);
        return *this;
    }
    ChannelBuilder &key(double time, const T &value) { return key({time, value}); }
    ChannelBuilder &key(double time, const T &value, Interpolation interpolation)
    {
        return key({time, value, interpolation});
    }
    ChannelBuilder &key(double time, const T &value, const QEasingCurve &easing)
    {
        return key({time, value, {}, easing});
    }

    // These shape the latest key, and do nothing before the first.
    ChannelBuilder &handleMode(HandleMode mode) { return set(&ChannelKey::handleMode, mode); }
    ChannelBuilder &leftHandle(double time, const T &value)
    {
        return set(&ChannelKey::leftHandleTime, time).set(&ChannelKey::leftHandleValue, value);
    }
    ChannelBuilder &rightHandle(double time, const T &value)
    {
        return set(&ChannelKey::rightHandleTime, time).set(&ChannelKey::rightHandleValue, value);
    }
    ChannelBuilder &inTangent(const Slope &slope) { return set(&ChannelKey::inTangent, slope); }
    ChannelBuilder &outTangent(const Slope &slope) { return set(&ChannelKey::outTangent, slope); }
    ChannelBuilder &inWeight(double weight) { return set(&ChannelKey::inWeight, weight); }
    ChannelBuilder &outWeight(double weight) { return set(&ChannelKey::outWeight, weight); }

    // These are about the whole channel.
    ChannelBuilder &node(const QString &node)
    {
        m_settings.setNode(node);
        return *this;
    }
    ChannelBuilder &jointIndex(int index)
    {
        m_settings.setJointIndex(index);
        return *this;
    }
    ChannelBuilder &interpolation(Interpolation interpolation)
    {
        m_settings.setInterpolation(interpolation);
        return *this;
    }
    ChannelBuilder &extrapolation(Extrapolation before, Extrapolation after)
    {
        m_settings.setPreExtrapolation(before);
        m_settings.setPostExtrapolation(after);
        return *this;
    }

    Channel build() const
    {
        Channel channel = channelFromKeys(m_settings.name(), Type, m_keys);
        channel.setNode(m_settings.node());
        channel.setJointIndex(m_settings.jointIndex());
        channel.setInterpolation(m_settings.interpolation());
        channel.setPreExtrapolation(m_settings.preExtrapolation());
        channel.setPostExtrapolation(m_settings.postExtrapolation());
        return channel;
    }
    operator Channel() const { return build(); }

private:
    template<typename Field, typename Value>
    ChannelBuilder &set(Field ChannelKey::*field, const Value &value)
    {
        if (!m_keys.isEmpty())
            m_keys.last().*field = value;
        return *this;
    }

    Channel m_settings;
    QList<ChannelKey> m_keys;
};

using NumberChannel = ChannelBuilder<double, ChannelType::Number>;
using Vector2DChannel = ChannelBuilder<QVector2D, ChannelType::Vector2D>;
using Vector3DChannel = ChannelBuilder<QVector3D, ChannelType::Vector3D>;
using Vector4DChannel = ChannelBuilder<QVector4D, ChannelType::Vector4D>;
using QuaternionChannel = ChannelBuilder<QQuaternion, ChannelType::Quaternion>;
using ColorChannel = ChannelBuilder<QColor, ChannelType::Color, QVector4D>;
using ListChannel = ChannelBuilder<QList<double>, ChannelType::List>;

} // namespace ClipKit
