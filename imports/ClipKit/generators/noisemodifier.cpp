#include "ClipKit/generators/noisemodifier.h"

#include <QtQml/QJSValue>

namespace ClipKit::Qml {

Result<AnimationClip> NoiseModifier::apply(const AnimationClip &clip) const
{
    const bool isScript = m_amplitude.metaType() == QMetaType::fromType<QJSValue>();
    const auto amplitude = ChannelValue::fromVariant(
        isScript ? m_amplitude.value<QJSValue>().toVariant() : m_amplitude);
    if (!amplitude)
        return Diagnostic::error(
            "noise: amplitude must be a number, a vector or a list of numbers");
    Noise noise = m_noise;
    noise.channel = channel();
    noise.node = node();
    noise.amplitude = *amplitude;
    return withNoise(clip, noise);
}

} // namespace ClipKit::Qml
