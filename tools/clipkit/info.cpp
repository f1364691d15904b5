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
            const QString shape = keys[i].easing() ? "Eased" : Internal::nameOf(own);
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

void describeClips(const ClipFile &file, bool withIndices)
{
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        const AnimationClip &clip = file.clips[i];
        const QString index = withIndices ? QString::number(i) + u' ' : QString();
        print(QStringLiteral("\nanimation %1%2: %3 s, %4\n")
                  .arg(index, titleOf(clip), QString::number(clip.length()),
                       counted(clip.channels().size(), "channel"))
                  .toUtf8());
        describeChannels(clip);
        for (const Marker &marker : clip.markers()) {
            const QString value = marker.value.isValid()
                ? ": " + printable(Internal::literal(QJsonValue::fromVariant(marker.value)))
                : QString();
            print(QStringLiteral("  marker \"%1\" at %2 s%3\n")
                      .arg(printable(marker.name), QString::number(marker.time), value)
                      .toUtf8());
        }
    }
}

void summarize(const ClipFile &file)
{
    QList<QStringList> rows{{"index", "name", "seconds", "channels", "keys", "markers"}};
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        const AnimationClip &clip = file.clips[i];
        rows.append({QString::number(i), titleOf(clip),
                     file.unreadable.contains(i) ? "unreadable" : QString::number(clip.length()),
                     QString::number(clip.channels().size()), QString::number(keyCountOf({clip})),
                     QString::number(clip.markers().size())});
    }
    if (rows.size() > 1)
        print('\n' + table(rows) + "\n--channels or --animation lists the channels.\n");
}

QString headingOf(const ClipFile &file)
{
    const Rig rig = file.clips.value(0).rig();
    QString heading = counted(file.clips.size(), "animation");
    if (file.nodes.isEmpty() && !file.modelPath.isEmpty())
        heading += " for " + printable(QDir::toNativeSeparators(file.modelPath));
    const auto isJoint = [&rig](int node) { return rig.isJoint(node); };
    for (const auto &[count, noun] :
         {std::pair<qsizetype, const char *>{
              std::max<qsizetype>(file.nodes.size(), rig.nodeCount()), "node"},
          {std::ranges::count_if(rig.order(), isJoint), "joint"},
          {rig.parts().humanoid.size(), "humanoid bone"}}) {
        if (count > 0)
            heading += ", " + counted(count, noun);
    }
    return heading;
}

} // namespace

void info(const Arguments &arguments)
{
    const ClipFile file = readInput(arguments);
    print(QString(printable(arguments.file(0)) + ": " + headingOf(file) + u'\n').toUtf8());
    if (arguments.has("animation") || arguments.has("channels"))
        describeClips(file, !arguments.has("animation"));
    else
        summarize(file);
}

} // namespace ClipKit::Cli
