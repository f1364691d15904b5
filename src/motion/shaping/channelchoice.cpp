#include "motion/shaping/channelchoice.h"

#include "clip/nearestname.h"

namespace ClipKit::Internal {

Result<QList<qsizetype>> chooseChannels(const AnimationClip &clip, const QString &name,
                                        const QString &node)
{
    QList<qsizetype> chosen;
    QStringList names;
    QStringList nodes;
    for (qsizetype i = 0; i < clip.channels().size(); ++i) {
        const Channel &channel = clip.channels()[i];
        if (channel.isDiscrete() && channel.name() == name)
            return Diagnostic::error(
                QStringLiteral("channel \"%1\" is discrete, so it has no curve to change")
                    .arg(name));
        if (channel.isDiscrete())
            continue;
        names.append(channel.name());
        if (!name.isEmpty() && channel.name() != name)
            continue;
        if (!channel.node().isEmpty())
            nodes.append(channel.node());
        if (node.isEmpty() || channel.node() == node)
            chosen.append(i);
    }
    if (!chosen.isEmpty() || (name.isEmpty() && node.isEmpty()))
        return chosen;
    const QString missing = QStringLiteral("the clip has no channel")
        + (name.isEmpty() ? QString() : QStringLiteral(" \"%1\"").arg(name));
    if (!name.isEmpty() && !names.contains(name))
        return Diagnostic::error(missing + suggestion(name, names));
    return Diagnostic::error(missing + QStringLiteral(" of node \"%1\"").arg(node)
                             + suggestion(node, nodes));
}

} // namespace ClipKit::Internal
