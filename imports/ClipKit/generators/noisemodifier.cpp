#include "ClipKit/generators/noisemodifier.h"

#include <QtQml/QJSValue>

namespace ClipKit::Qml {

ClipModifier::Work NoiseModifier::work() const
{
    const bool isScript = m_amplitude.metaType() == QMetaType::fromType<QJSValue>();
    const auto amplitude = ChannelValue::fromVariant(
        isScript ? m_amplitude.value<QJSValue>().toVariant() : m_amplitude);

    Noise noise = m_noise;
    noise.channel = channel();
    noise.node = node();
    noise.amplitude = amplitude.value_or(ChannelValue());
    return [noise,
            isValid = amplitude.has_value()](const AnimationClip &clip) -> Result<AnimationClip> {
        if (!isValid)
            return Diagnostic::error(
                "noise: amplitude must be a number, a vector or a list of numbers");
        return withNoise(clip, noise);
    };
}

} // namespace ClipKit::Qml
