#include "formats/text/enumnames.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"

#include <QtCore/QDir>

namespace ClipKit::Cli {
namespace {

QString counted(qsizetype count, const char *noun)
{
    return QString::number(count) + u' ' + QLatin1String(noun) + (count == 1 ? "" : "s");
}

QString shapesOf(const Channel &channel)
{
    QStringList shapes;
    for (const ChannelComponent &component : channel.components()) {
        const QList<KeyFrame> &keys = component.keyFrames();
        // The last key starts no segment.
        for (qsizetype i = 0; i < std::max<qsizetype>(1, keys.size() - 1); ++i) {
            const Interpolation own = keys[i].interpolation().value_or(channel.interpolation());
            const QLatin1String shape(keys[i].easing() ? "Eased"
                                                       : Internal::InterpolationNames[size_t(own)]);
            if (!shapes.contains(shape))
                shapes.append(shape);
        }
    }
    if (channel.preExtrapolation() != Extrapolation::Hold)
        shapes.append(QLatin1String(Internal::nameOf(channel.preExtrapolation()) + " before"));
    if (channel.postExtrapolation() != Extrapolation::Hold)
        shapes.append(QLatin1String(Internal::nameOf(channel.postExtrapolation()) + " after"));
    return shapes.join(u", ");
}

void describeChannels(const AnimationClip &clip)
{
    QList<QStringList> rows{{"node", "joint", "channel", "type", "keys", "from", "to", "shape"}};
    for (const Channel &channel : clip.channels()) {
        qsizetype keys = 0;
        for (const ChannelComponent &component : channel.components())
            keys = std::max(keys, component.keyFrames().size());
        rows.append(
            {channel.node().isEmpty() ? QStringLiteral("-") : channel.node(),
             channel.jointIndex() < 0 ? QStringLiteral("-") : QString::number(channel.jointIndex()),
             channel.name(), typeName(channel.type()), QString::number(keys),
             QString::number(channel.startTime()), QString::number(channel.endTime()),
             shapesOf(channel)});
    }
    if (rows.size() > 1)
        print(table(rows));
}

} // namespace

void info(const Arguments &arguments)
{
    const ClipFile file = readInput(arguments);
    QString heading = printable(arguments.file(0)) + ": " + counted(file.clips.size(), "animation");
    if (!file.nodes.isEmpty())
        heading += ", " + counted(file.nodes.size(), "node");
    else if (!file.modelPath.isEmpty())
        heading += " for " + printable(QDir::toNativeSeparators(file.modelPath));
    print(heading.toUtf8() + '\n');

    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        const AnimationClip &clip = file.clips[i];
        const QString index = arguments.has("animation") ? QString() : QString::number(i) + u' ';
        print(QStringLiteral("\nanimation %1%2: %3 s, %4\n")
                  .arg(index, titleOf(clip), QString::number(clip.length()),
                       counted(clip.channels().size(), "channel"))
                  .toUtf8());
        describeChannels(clip);
        for (const Marker &marker : clip.markers()) {
            print(QStringLiteral("  marker \"%1\" at %2 s\n")
                      .arg(printable(marker.name), QString::number(marker.time))
                      .toUtf8());
        }
    }
}

} // namespace ClipKit::Cli
