#include "ClipKit/generators/simplifymodifier.h"

#include "clip/replacing.h"
#include "motion/shaping/channelchoice.h"
#include "motion/shaping/simplify.h"

namespace ClipKit::Qml {

Result<AnimationClip> SimplifyModifier::apply(const AnimationClip &clip) const
{
    const auto chosen = Internal::chooseChannels(clip, channel(), node());
    if (!chosen)
        return Diagnostic::error("cannot simplify: " + chosen.errorString());
    AnimationClip part;
    for (const qsizetype index : *chosen)
        part.appendChannel(clip.channels()[index]);
    const bool isWhole = chosen->size() == clip.channels().size();
    const auto fewer = simplified(isWhole ? clip : part,
                                  Tolerance{m_value.value_or(clip.tolerance().value),
                                            m_angle.value_or(clip.tolerance().angle), m_absolute});
    if (!fewer || isWhole)
        return fewer;

    QList<Channel> channels = clip.channels();
    for (qsizetype i = 0; i < chosen->size(); ++i)
        channels[chosen->at(i)] = fewer->channels()[i];
    return Internal::withChannels(clip, channels);
}

} // namespace ClipKit::Qml
