#include "formats/modelfile.h"
#include "formats/reading.h"
#include "formats/saving.h"
#include "tools/clipkit/commands.h"
#include "tools/clipkit/input.h"
#include "tools/clipkit/labels.h"
#include "tools/clipkit/progress.h"
#include "tools/clipkit/retargeting.h"

#include <ClipKit/Simplify>

#include <QtCore/QFileInfo>

#include <ClipKit/ClipOperations>
#include <ClipKit/Loop>
#include <algorithm>

namespace ClipKit::Cli {
namespace {

std::optional<double> toleranceOption(const Arguments &arguments, const QString &option)
{
    const auto value = arguments.number(option);
    if (value && *value < 0)
        Arguments::refuse("--" + option + " must not be negative");
    return value;
}

/// The one that the output will have, as far as its meshes can be read.
Model modelFor(const ClipFile &file, const Arguments &arguments)
{
    const QString path = arguments.has("model") ? arguments.text("model") : file.modelPath;
    if (path.isEmpty() || arguments.has("no-model"))
        return {};
    const Result<Model> model = readModelFile(path, readOptionsOf(arguments));
    if (!model)
        complain("warning: the tolerance holds for the joints alone: " + model.errorString());
    return *model;
}

void simplifyAll(ClipFile &file, const Arguments &arguments, double absolute)
{
    QList<AnimationClip> &clips = file.clips;
    const bool isDistance = std::ranges::any_of(clips, [absolute](const AnimationClip &clip) {
        return std::max(absolute, clip.tolerance().absolute) > 0;
    });
    const Model model = isDistance ? modelFor(file, arguments) : Model();
    const qsizetype before = keyCountOf(clips);
    {
        Progress progress(QStringLiteral("Simplifying"));
        qsizetype done = 0;
        for (AnimationClip &clip : clips) {
            done += keyCountOf({clip});
            Tolerance allowed = clip.tolerance();
            if (absolute > 0)
                allowed.absolute = absolute;
            const auto fewer = simplified(clip, allowed, model);
            if (!fewer)
                throw Failure{arguments.file(0) + ": " + fewer.errorString()};
            clip = *fewer;
            progress.set(double(done) / double(std::max<qsizetype>(1, before)));
        }
    }
    complain(QStringLiteral("simplified %1 keys to %2, within the tolerance")
                 .arg(before)
                 .arg(keyCountOf(clips)));
}

void cutAll(QList<AnimationClip> &clips, const Arguments &arguments)
{
    const QList<double> ends = arguments.has("trim") ? arguments.numbers("trim") : QList<double>();
    for (AnimationClip &clip : clips) {
        const auto checked = [&](const auto &result) {
            if (!result)
                throw Failure{arguments.file(0) + ": " + result.errorString()};
            return *result;
        };
        if (arguments.has("loop")) {
            const auto [from, to] =
                ends.isEmpty() ? checked(bestCycle(clip)) : std::pair(ends[0], ends[1]);
            clip = checked(looped(clip, {from, to, arguments.has("in-place")}));
            complain(QStringLiteral("looped \"%1\" from %2 s to %3 s")
                         .arg(clip.name())
                         .arg(from)
                         .arg(to));
        } else if (!ends.isEmpty()) {
            if (ends[0] >= clip.length()) {
                throw Failure{QStringLiteral("%1: --trim starts at %2 s, but \"%3\" ends at %4 s")
                                  .arg(arguments.file(0), QString::number(ends[0]), clip.name(),
                                       QString::number(clip.length()))};
            }
            clip = checked(trimmed(clip, ends[0], std::min(ends[1], clip.length())));
        }
    }
}

void preparePacking(ClipFile &file, const Arguments &arguments, double absolute)
{
    if (arguments.has("simplify"))
        complain(QStringLiteral(
            "warning: --simplify is left out, since packing spends all of the tolerance"));
    for (AnimationClip &clip : file.clips) {
        const Tolerance own = clip.tolerance();
        clip.setTolerance({own.value, own.angle, absolute > 0 ? absolute : own.absolute});
    }
}

Tolerance toleranceOf(const Arguments &arguments, Tolerance tolerance)
{
    // Either of these replaces a clip's own absolute tolerance.
    if (arguments.has("tolerance") || arguments.has("absolute-tolerance"))
        tolerance.absolute = 0;
    tolerance.value = toleranceOption(arguments, "tolerance").value_or(tolerance.value);
    tolerance.angle = toleranceOption(arguments, "angle-tolerance").value_or(tolerance.angle);
    return tolerance;
}

void checkUsage(const Arguments &arguments)
{
    const auto format = clipFormatOf(arguments.file(1));
    if (!format || format == ClipFormat::Unity || format == ClipFormat::Csv)
        Arguments::refuse(
            arguments.file(1)
            + ": OUT must end in .clipkit, .clippack, .json, .gltf, .glb, .vrma, .bvh or .qml");
    for (const auto &[one, other] : {std::pair{"model", "no-model"}, {"cubic", "linear"}}) {
        if (arguments.has(one) && arguments.has(other))
            Arguments::refuse(
                QStringLiteral("--%1 and --%2 contradict each other").arg(one, other));
    }
    if (arguments.has("model") && !Internal::isGltf(clipFormatOf(arguments.text("model"))))
        Arguments::refuse("--model must name a .gltf or .glb file");
    if (arguments.has("trim")) {
        const QList<double> ends = arguments.numbers("trim");
        if (ends.size() != 2 || ends[0] < 0 || ends[0] >= ends[1])
            Arguments::refuse("--trim takes two times in order, such as 1.5,4");
    }
    for (const auto &[one, other] :
         {std::pair{"retarget", "model"}, {"bones", "retarget"}, {"in-place", "loop"}}) {
        if (arguments.has(one) && !arguments.has(other))
            Arguments::refuse(QStringLiteral("--%1 needs --%2").arg(one, other));
    }
}

/// The other animations of the input stay if it is also the model that is added to or replaced.
bool staysWhole(const Arguments &arguments)
{
    const QFileInfo in(arguments.file(0));
    if (!Internal::isGltf(clipFormatOf(arguments.file(1))) || arguments.has("no-model"))
        return false;
    return arguments.has("model") ? in == QFileInfo(arguments.text("model"))
                                  : in == QFileInfo(arguments.file(1)) && !arguments.has("force");
}

void putIntoModel(ClipFile &file, const Arguments &arguments)
{
    const ClipFile model =
        reported(readClipFile(arguments.text("model"), readOptionsOf(arguments)));
    // A .vrma file takes only the bones of an avatar.
    const auto format = clipFormatOf(arguments.file(1));
    if (format == ClipFormat::Vrma ? clipFormatOf(model.modelPath) == format
                                   : Internal::isGltf(format))
        file.clips = reported(Internal::mergedWith(model, file));
    file.modelPath = model.modelPath;
}

void save(const ClipFile &file, const Arguments &arguments)
{
    const QString out = arguments.file(1);
    const bool toGltf = Internal::isGltf(clipFormatOf(out));
    if (toGltf && !file.modelPath.isEmpty() && !QFileInfo::exists(file.modelPath))
        throw Failure{arguments.file(0) + ": its model " + file.modelPath
                      + " is missing; give --model or --no-model"};
    Internal::Saved saved;
    {
        Progress progress("Writing " + QFileInfo(out).fileName());
        saved = Internal::saveClipFile(
            out, file,
            {.linearOnly = arguments.has("linear"),
             .qt3dRoot = arguments.has("qt3d"),
             .model = readOptionsOf(arguments),
             .progress = progress.function(),
             .cubic = arguments.has("cubic"),
             .replacing = arguments.has("force") ? Replacing::Always : Replacing::IfNothingIsLost},
            {arguments.file(0), arguments.text("animation")});
    }
    if (saved.wouldLose) {
        throw Failure{errorString(saved.diagnostics) + "; choose another name, "
                      + (toGltf ? "add to it with --model " + out + ", " : QString())
                      + "or replace it with --force"};
    }
    report(saved.diagnostics);
}

} // namespace

void convert(const Arguments &arguments)
{
    checkUsage(arguments);
    ReadOptions options = readOptionsOf(arguments);
    options.tolerance = toleranceOf(arguments, {});
    options.tolerance.absolute = toleranceOption(arguments, "absolute-tolerance").value_or(0);
    const ClipFile input = readWholeInput(arguments, options);
    const std::optional<qsizetype> chosen = chosenIndexIn(input, arguments);

    ClipFile file{chosen ? input.clips.mid(*chosen, 1) : input.clips, input.modelPath};
    for (AnimationClip &clip : file.clips)
        clip.setTolerance(toleranceOf(arguments, clip.tolerance()));
    retargetAll(file.clips, arguments);
    cutAll(file.clips, arguments);
    if (clipFormatOf(arguments.file(1)) == ClipFormat::Packed)
        preparePacking(file, arguments, options.tolerance.absolute);
    else if (arguments.has("simplify"))
        simplifyAll(file, arguments, options.tolerance.absolute);
    if (arguments.has("no-model"))
        file.modelPath.clear();
    if (!staysWhole(arguments)) {
        if (arguments.has("model"))
            putIntoModel(file, arguments);
    } else if (chosen) {
        file.clips = input.clips.first(*chosen) + file.clips + input.clips.sliced(*chosen + 1);
    }
    save(file, arguments);
}

} // namespace ClipKit::Cli
