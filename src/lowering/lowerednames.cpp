#include "lowering/lowerednames.h"

#include "clip/tracks.h"

#include <QtCore/QHash>
#include <QtCore/QSet>

namespace ClipKit::Internal {
namespace {

bool isSeeThrough(const Channel &channel)
{
    const Tracks tracks = channel.type() == ChannelType::Color ? tracksOf(channel) : Tracks();
    if (tracks.size() != 4)
        return false;
    const Track &alpha = tracks[3];
    return !alpha.standsStill() || alpha.keyValue(0)[0] < 1;
}

} // namespace

QList<LoweredName> loweredNames(const AnimationClip &clip)
{
    QHash<QString, int> uses;
    QSet<QString> taken;
    for (const Channel &channel : clip.channels()) {
        ++uses[channel.name()];
        taken.insert(channel.name());
    }
    const auto claim = [&taken](QString name) {
        while (taken.contains(name))
            name += u'\'';
        taken.insert(name);
        return name;
    };

    QList<LoweredName> names;
    for (const Channel &channel : clip.channels()) {
        LoweredName name{channel.name(), {}};
        if (uses[channel.name()] > 1 && !channel.node().isEmpty())
            name.value = claim(channel.node() + u'/' + channel.name());
        else if (uses[channel.name()] > 1 && channel.jointIndex() >= 0)
            name.value = claim(QStringLiteral("#%1/").arg(channel.jointIndex()) + channel.name());
        if (isSeeThrough(channel))
            name.alpha = claim(name.value + AlphaSuffix.toString());
        names.append(name);
    }
    return names;
}

} // namespace ClipKit::Internal
