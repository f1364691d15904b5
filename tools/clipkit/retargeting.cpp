#include "tools/clipkit/retargeting.h"

#include "formats/sharedfile.h"
#include "tools/clipkit/console.h"
#include "tools/clipkit/input.h"

#include <ClipKit/Retarget>

#include <QtCore/QFile>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>
#include <QtCore/QTextStream>

namespace ClipKit::Cli {
namespace {

BoneNames correctionsIn(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Failure{path + ": " + file.errorString()};
    QJsonParseError error;
    const QJsonDocument json =
        QJsonDocument::fromJson(QTextStream(&file).readAll().toUtf8(), &error);
    if (!json.isObject()) {
        throw Failure{path + ": " + (json.isNull() ? error.errorString() : "it is no object")
                      + R"(; expected names of bones, such as {"LeftHand": "hand.L"})"};
    }
    BoneNames names;
    const QJsonObject object = json.object();
    for (auto pair = object.begin(); pair != object.end(); ++pair) {
        if (!pair->isString() && !pair->isNull())
            throw Failure{
                QStringLiteral("%1: \"%2\" must be a bone's name, or null").arg(path, pair.key())};
        names.insert(pair.key(), pair->toString());
    }
    return names;
}

void printMatch(const Rig &source, const BoneNames &match)
{
    QList<QStringList> rows;
    for (const int node : source.order()) {
        if (const QString name = source.channelNode(node); match.contains(name))
            rows.append({printable(name), "->", printable(match[name])});
    }
    print(table(rows));
}

} // namespace

void retargetAll(QList<AnimationClip> &clips, const Arguments &arguments)
{
    const QString prefix = arguments.file(0) + ": ";
    for (qsizetype i = 0; arguments.has("mirror") && i < clips.size(); ++i)
        clips[i] = reported(mirrored(clips[i]), prefix);
    if (!arguments.has("retarget"))
        return;
    const BoneNames corrections =
        arguments.has("bones") ? correctionsIn(arguments.text("bones")) : BoneNames();
    const auto model =
        Internal::SharedFile::open(arguments.text("model"), readOptionsOf(arguments));
    if (!model)
        throw Failure{model.errorString()};
    Rig printed;
    for (AnimationClip &clip : clips) {
        const Rig source = clip.rig();
        clip = reported(retargeted(clip, (*model)->rig(), corrections), prefix);
        if (std::exchange(printed, source) != source)
            printMatch(source, *matchBones(source, (*model)->rig(), corrections));
    }
}

} // namespace ClipKit::Cli
