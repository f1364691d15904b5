#include "tools/clipkit/labels.h"

#include "clip/componentnames.h"
#include "tools/clipkit/console.h"

namespace ClipKit::Cli {

QString labelOf(const Channel &channel)
{
    if (!channel.node().isEmpty())
        return channel.node() + u'/' + channel.name();
    return channel.jointIndex() < 0
        ? channel.name()
        : QStringLiteral("#%1/").arg(channel.jointIndex()) + channel.name();
}

QString componentLabelOf(const Channel &channel, qsizetype component)
{
    if (channel.type() == ChannelType::Number)
        return {};
    return channel.type() == ChannelType::List
        ? QString::number(component)
        : Internal::componentLetters(channel.type()).mid(component, 1).toLower();
}

QString titleOf(const AnimationClip &clip)
{
    return clip.name().isEmpty() ? QStringLiteral("(unnamed)")
                                 : u'"' + printable(clip.name()) + u'"';
}

qsizetype keyCountOf(const QList<AnimationClip> &clips)
{
    qsizetype count = 0;
    for (const AnimationClip &clip : clips) {
        for (const Channel &channel : clip.channels())
            count += channel.keyFrameCount();
    }
    return count;
}

} // namespace ClipKit::Cli
