#pragma once

#include "ClipKit/clip/clipmodifier.h"
#include "clip/sharedwork.h"

#include <ClipKit/Loop>

namespace ClipKit::Qml {

/// The QML face of looped().
class LoopModifier : public ClipKit::Qml::ClipModifier
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(double from READ from WRITE setFrom RESET resetFrom NOTIFY fromChanged)
    Q_PROPERTY(double to READ to WRITE setTo RESET resetTo NOTIFY toChanged)
    Q_PROPERTY(bool inPlace READ isInPlace WRITE setInPlace NOTIFY inPlaceChanged)
    Q_PROPERTY(bool straight READ isStraight WRITE setStraight NOTIFY straightChanged)

public:
    using ClipModifier::ClipModifier;

    double from() const { return m_options.from.value_or(0); }
    void setFrom(double seconds) { assign(m_options.from, seconds, &LoopModifier::fromChanged); }
    void resetFrom() { assign(m_options.from, std::nullopt, &LoopModifier::fromChanged); }
    double to() const { return m_options.to.value_or(0); }
    void setTo(double seconds) { assign(m_options.to, seconds, &LoopModifier::toChanged); }
    void resetTo() { assign(m_options.to, std::nullopt, &LoopModifier::toChanged); }
    bool isInPlace() const { return m_options.inPlace; }
    void setInPlace(bool inPlace)
    {
        assign(m_options.inPlace, inPlace, &LoopModifier::inPlaceChanged);
    }
    bool isStraight() const { return m_options.straight; }
    void setStraight(bool straight)
    {
        assign(m_options.straight, straight, &LoopModifier::straightChanged);
    }

    Work work() const override
    {
        return [options = m_options,
                kept = m_result](const AnimationClip &clip) -> Result<AnimationClip> {
            if (clip.channels().isEmpty()) // its source is yet to be set or loaded
                return clip;
            const auto result = Internal::sharedWork<AnimationClip>(
                std::tuple(options.from, options.to, options.inPlace, options.straight, clip),
                [&] { return looped(clip, options); });
            kept.retain(result);
            return *result;
        };
    }

Q_SIGNALS:
    void fromChanged();
    void toChanged();
    void inPlaceChanged();
    void straightChanged();

private:
    LoopOptions m_options;
    Internal::Retainer m_result;
};

} // namespace ClipKit::Qml
