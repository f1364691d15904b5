#pragma once

#include <ClipKit/AnimationClip>

#include <QtCore/QRandomGenerator>

namespace Testing {

/// Seeded curves of every kind that the value types can hold.
class RandomClips
{
public:
    struct Limits
    {
        double shortestSegment = 0.0002;
        double longestSegment = 100;
        double latestStart = 3000;
    };

    explicit RandomClips(quint32 seed) : m_random(seed) { }
    RandomClips(quint32 seed, Limits limits) : m_random(seed), m_limits(limits) { }

    double between(double low, double high) { return low + m_random.bounded(high - low); }
    /// Evenly spread over the orders of magnitude.
    double scaleBetween(double low, double high);
    int below(int count) { return m_random.bounded(count); }
    bool chance(double probability) { return m_random.bounded(1.0) < probability; }

    QEasingCurve easing();
    QQuaternion rotation();
    ClipKit::Channel channel(const QString &name, ClipKit::ChannelType type);
    /// Channels of any type. Its length may cut them short or leave room to extrapolate.
    ClipKit::AnimationClip clip(int channelCount = 1);

private:
    QList<double> keyTimes(double start, double typicalGap);
    QList<ClipKit::ChannelValue> keyValues(ClipKit::ChannelType type, qsizetype width,
                                           qsizetype count);
    void shape(QList<ClipKit::KeyFrame> &keys, quint32 styleSeed, double spread);

    QRandomGenerator m_random;
    Limits m_limits;
};

} // namespace Testing
