#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"
#include "tools/clipkit/progress.h"

#include <ClipKit/Simplify>

#include <QtCore/QFileInfo>

#include <algorithm>

namespace ClipKit::Cli {
namespace {

qsizetype keyCountOf(const QList<AnimationClip> &clips)
{
    qsizetype count = 0;
    for (const AnimationClip &clip : clips) {
        for (const Channel &channel : clip.channels())
            count += channel.keyFrameCount();
    }
    return count;
}

std::optional<double> toleranceOption(const Arguments &arguments, const QString &option)
{
    const auto value = arguments.number(option);
    if (value && *value < 0)
        Arguments::refuse("--" + option + " must not be negative");
    return value;
}

void simplifyAll(QList<AnimationClip> &clips, const QString &path)
{
    const qsizetype before = keyCountOf(clips);
    {
        Progress progress(QStringLiteral("Simplifying"));
        qsizetype done = 0;
        for (AnimationClip &clip : clips) {
            done += keyCountOf({clip});
            const auto fewer = simplified(clip);
            if (!fewer)
                throw Failure{path + ": " + fewer.errorString()};
            clip = *fewer;
            progress.set(double(done) / double(std::max<qsizetype>(1, before)));
        }
    }
    complain(QStringLiteral("simplified %1 keys to %2, within the tolerance")
                 .arg(before)
                 .arg(keyCountOf(clips)));
}

/// The model's own clips, with ours in place of those of the same names, or after them.
QList<AnimationClip> mergedWith(QList<AnimationClip> own, const QList<AnimationClip> &ours)
{
    QList<bool> isReplaced(own.size());
    for (const AnimationClip &clip : ours) {
        qsizetype i = 0;
        while (i < isReplaced.size()
               && (isReplaced[i] || clip.name().isEmpty() || own[i].name() != clip.name()))
            ++i;
        if (i < isReplaced.size()) {
            complain("warning: replaced the model's animation " + titleOf(clip));
            own[i] = clip;
            isReplaced[i] = true;
        } else {
            own.append(clip);
        }
    }
    return own;
}

Diagnostics writeWithProgress(const QString &path, const ClipFile &file, WriteOptions options)
{
    Progress progress("Writing " + QFileInfo(path).fileName());
    options.progress = progress.function();
    return writeClipFile(path, file, options);
}

} // namespace

void convert(const Arguments &arguments)
{
    const QString out = arguments.file(1);
    const auto format = clipFormatOf(out);
    if (!format || format == ClipFormat::Unity)
        Arguments::refuse(out + ": OUT must end in .clipkit, .json, .gltf, .glb or .qml");
    const bool toGltf = format == ClipFormat::Gltf || format == ClipFormat::Glb;
    const QString model = arguments.text("model");
    if (arguments.has("model")) {
        if (arguments.has("no-model"))
            Arguments::refuse("--model and --no-model contradict each other");
        if (clipFormatOf(model) != ClipFormat::Gltf && clipFormatOf(model) != ClipFormat::Glb)
            Arguments::refuse("--model must name a .gltf or .glb file");
    }
    const auto tolerance = toleranceOption(arguments, "tolerance");
    const auto angleTolerance = toleranceOption(arguments, "angle-tolerance");

    ClipFile file = readInput(arguments);
    for (AnimationClip &clip : file.clips) {
        clip.setTolerance({tolerance.value_or(clip.tolerance().value),
                           angleTolerance.value_or(clip.tolerance().angle)});
    }
    if (arguments.has("simplify"))
        simplifyAll(file.clips, arguments.file(0));
    if (arguments.has("no-model"))
        file.modelPath.clear();
    if (!model.isEmpty()) {
        const ClipFile own = reported(readClipFile(model, readOptionsOf(arguments)));
        file.modelPath = own.modelPath;
        if (toGltf)
            file.clips = mergedWith(own.clips, file.clips);
    }
    if (toGltf && !file.modelPath.isEmpty() && !QFileInfo::exists(file.modelPath))
        throw Failure{arguments.file(0) + ": its model " + file.modelPath
                      + " is missing; give --model or --no-model"};
    report(writeWithProgress(out, file,
                             {.linearOnly = arguments.has("linear"),
                              .qt3dRoot = arguments.has("qt3d"),
                              .model = readOptionsOf(arguments)}));
}

} // namespace ClipKit::Cli
