#pragma once

#include "ClipKit/generators/channelmodifier.h"
#include "motion/shaping/noise/noise.h"

#include <QtCore/QVariant>

namespace ClipKit::Qml {

/// The QML face of withNoise().
class NoiseModifier : public ClipKit::Qml::ChannelModifier
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariant amplitude READ amplitude WRITE setAmplitude NOTIFY amplitudeChanged)
    Q_PROPERTY(double frequency READ frequency WRITE setFrequency NOTIFY frequencyChanged)
    Q_PROPERTY(int octaves READ octaves WRITE setOctaves NOTIFY octavesChanged)
    Q_PROPERTY(double roughness READ roughness WRITE setRoughness NOTIFY roughnessChanged)
    Q_PROPERTY(int seed READ seed WRITE setSeed NOTIFY seedChanged)
    Q_PROPERTY(double startTime READ startTime WRITE setStartTime RESET resetStartTime NOTIFY
                   startTimeChanged)
    Q_PROPERTY(
        double endTime READ endTime WRITE setEndTime RESET resetEndTime NOTIFY endTimeChanged)
    Q_PROPERTY(double fadeIn READ fadeIn WRITE setFadeIn NOTIFY fadeInChanged)
    Q_PROPERTY(double fadeOut READ fadeOut WRITE setFadeOut NOTIFY fadeOutChanged)
    Q_PROPERTY(bool seamless READ seamless WRITE setSeamless NOTIFY seamlessChanged)

public:
    using ChannelModifier::ChannelModifier;

    QVariant amplitude() const { return m_amplitude; }
    void setAmplitude(const QVariant &value)
    {
        assign(m_amplitude, value, &NoiseModifier::amplitudeChanged);
    }
    double frequency() const { return m_noise.frequency; }
    void setFrequency(double value)
    {
        assign(m_noise.frequency, value, &NoiseModifier::frequencyChanged);
    }
    int octaves() const { return m_noise.octaves; }
    void setOctaves(int value) { assign(m_noise.octaves, value, &NoiseModifier::octavesChanged); }
    double roughness() const { return m_noise.roughness; }
    void setRoughness(double value)
    {
        assign(m_noise.roughness, value, &NoiseModifier::roughnessChanged);
    }
    int seed() const { return m_noise.seed; }
    void setSeed(int value) { assign(m_noise.seed, value, &NoiseModifier::seedChanged); }
    double startTime() const { return m_noise.startTime.value_or(0); }
    void setStartTime(double value)
    {
        assign(m_noise.startTime, value, &NoiseModifier::startTimeChanged);
    }
    void resetStartTime()
    {
        assign(m_noise.startTime, std::nullopt, &NoiseModifier::startTimeChanged);
    }
    double endTime() const { return m_noise.endTime.value_or(0); }
    void setEndTime(double value)
    {
        assign(m_noise.endTime, value, &NoiseModifier::endTimeChanged);
    }
    void resetEndTime() { assign(m_noise.endTime, std::nullopt, &NoiseModifier::endTimeChanged); }
    double fadeIn() const { return m_noise.fadeIn; }
    void setFadeIn(double value) { assign(m_noise.fadeIn, value, &NoiseModifier::fadeInChanged); }
    double fadeOut() const { return m_noise.fadeOut; }
    void setFadeOut(double value)
    {
        assign(m_noise.fadeOut, value, &NoiseModifier::fadeOutChanged);
    }
    bool seamless() const { return m_noise.seamless; }
    void setSeamless(bool value)
    {
        assign(m_noise.seamless, value, &NoiseModifier::seamlessChanged);
    }

    Work work() const override;

Q_SIGNALS:
    void amplitudeChanged();
    void frequencyChanged();
    void octavesChanged();
    void roughnessChanged();
    void seedChanged();
    void startTimeChanged();
    void endTimeChanged();
    void fadeInChanged();
    void fadeOutChanged();
    void seamlessChanged();

private:
    QVariant m_amplitude = 1.0;
    Noise m_noise;
};

} // namespace ClipKit::Qml
