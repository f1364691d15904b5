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
    const Tolerance own = clip.tolerance();
    const Tolerance tolerance{m_value.value_or(own.value), m_angle.value_or(own.angle),
                              m_absolute != 0 || m_value ? m_absolute : own.absolute};
    AnimationClip part;
    for (const qsizetype index : *chosen)
        part.appendChannel(clip.channels()[index]);
    const bool isWhole = chosen->size() == clip.channels().size();
    // How far a joint strays depends on all the channels.
    const bool needsAll = isWhole || (tolerance.absolute > 0 && !clip.rig().isNull());
    const auto fewer = simplified(needsAll ? clip : part, tolerance);
    if (!fewer || isWhole)
        return fewer;

    QList<Channel> channels = clip.channels();
    for (qsizetype i = 0; i < chosen->size(); ++i)
        channels[chosen->at(i)] = fewer->channels()[needsAll ? chosen->at(i) : i];
    return Internal::withChannels(clip, channels);
}

} // namespace ClipKit::Qml
