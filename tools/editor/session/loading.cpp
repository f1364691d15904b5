#include "tools/editor/session/loading.h"

#include "editor/source/qmlrun.h"
#include "formats/qml/qmloutline.h"
#include "formats/reading.h"
#include "formats/sharedfile.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDataStream>
#include <QtCore/QFileInfo>
#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>

namespace ClipKit::EditorApp {
namespace {

/// QML is a program. The clipkit command runs it, so that it cannot hang or crash the editor.
/// With `written`, the clips come as they are written, and that is told where.
Result<ClipFile> readThroughCommand(const QString &path, const std::function<bool()> &isCancelled,
                                    Editing::QmlClips *written)
{
    const QTemporaryDir folder;
    const QString converted = folder.filePath(QStringLiteral("converted.clipkit"));
    if (!folder.isValid())
        return Diagnostic::error(folder.errorString());
    QFile places(folder.filePath(QStringLiteral("places")));
    QProcess command;
    command.start(QCoreApplication::applicationDirPath() + "/clipkit",
                  QStringList{"convert"}
                      + (written ? QStringList{"--places", places.fileName()} : QStringList())
                      + QStringList{"--", path, converted});
    if (!command.waitForStarted())
        return Diagnostic::error("QML is read by the clipkit command, which did not start: "
                                 + command.errorString());
    while (command.state() != QProcess::NotRunning && !command.waitForFinished(50)) {
        if (isCancelled && isCancelled())
            command.kill();
    }
    const QString complaints = QString::fromLocal8Bit(command.readAllStandardError()).trimmed();
    if (command.exitStatus() != QProcess::NormalExit)
        return Diagnostic::error(path + ": running it ended in a crash");
    if (command.exitCode() != 0)
        return Diagnostic::error(complaints);
    if (QDataStream stream(&places); written && places.open(QIODevice::ReadOnly))
        stream >> written->content >> written->declarations;
    const Result<ClipFile> file = readClipFile(converted);
    return file && !complaints.isEmpty() ? Result(*file, {Diagnostic::warning(complaints)}) : file;
}

/// A clip whose name is worked out gets the bindings of all that no clip is called after.
QList<QStringList> bindingsOf(const QString &path, const QStringList &names)
{
    QFile file(path);
    const Internal::QmlOutline outline(
        file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString());
    QHash<QString, QStringList> byName;
    for (const auto &declaration : outline.clips)
        byName[names.contains(declaration.name) ? declaration.name : QString()] +=
            declaration.bindings;
    QList<QStringList> bindings;
    for (const QString &name : names)
        bindings.append(byName.value(name, byName.value({})));
    return bindings;
}

bool liesOnFrames(const AnimationClip &clip, double rate)
{
    constexpr qsizetype KeysLookedAt = 64;
    qsizetype all = 0;
    qsizetype onFrames = 0;
    for (const Channel &channel : clip.channels()) {
        for (const KeyFrame &key : channel.components().first().keyFrames().mid(0, KeysLookedAt)) {
            ++all;
            onFrames += std::abs(std::remainder(key.time() * rate, 1)) < 0.005;
        }
    }
    return 10 * onFrames >= 8 * all;
}

/// Each clip has one vote, so that an imported capture does not change the others' rate.
std::optional<double> frameRateOf(const QList<AnimationClip> &clips)
{
    for (const double rate : {30, 24, 25, 60, 50}) {
        const auto votes = std::ranges::count_if(
            clips, [rate](const AnimationClip &clip) { return liesOnFrames(clip, rate); });
        if (3 * votes >= 2 * clips.size())
            return rate;
    }
    return {};
}

/// An animation that cannot be read keeps its place, empty.
Result<ClipFile> clipsOf(const Internal::SharedFile &shared, const QString &path,
                         const ProgressFunction &progress)
{
    ClipFile file{{}, QFileInfo(path).absoluteFilePath()};
    Diagnostics warnings;
    for (const QString &name : shared.animationNames()) {
        const Result<AnimationClip> clip = shared.clip(file.clips.size());
        for (const Diagnostic &diagnostic : clip.diagnostics())
            warnings.append(Diagnostic::warning(diagnostic.message));
        file.clips.emplace_back(*clip).setName(name);
        if (progress)
            progress(double(file.clips.size()) / double(shared.animationNames().size()));
    }
    return {file, warnings};
}

} // namespace

Result<LoadedFile> loadFile(const QString &path, const ReadOptions &options, bool showsAngles,
                            const std::function<bool()> &isCancelled, const ClipChoice &choice)
{
    ReadOptions ofClips = options;
    if (options.progress)
        ofClips.progress = [&options](double done) { options.progress(0.7 * done); };
    // While this is held, a glTF file's model comes from the same load as its clips.
    const auto format = clipFormatOf(path);
    const auto shared = Internal::isGltf(format) ? Internal::SharedFile::open(path, options)
                                                 : Internal::SharedFile::Handle();
    if (!shared)
        return shared.diagnostics();
    Editing::QmlClips written;
    const Result<ClipFile> file = *shared ? clipsOf(**shared, path, ofClips.progress)
        : format == ClipFormat::Qml
        ? readThroughCommand(path, isCancelled, choice.isToBeSaved ? &written : nullptr)
        : readClipFile(path, ofClips);
    if (!file)
        return file.diagnostics();

    QStringList names;
    for (const AnimationClip &clip : file->clips)
        names.append(clip.name());
    const qsizetype index = names.value(choice.index) == choice.name ? choice.index
        : choice.name.isEmpty()                                      ? 0
                                                                     : names.indexOf(choice.name);
    LoadedFile loaded{
        Editing::Opening::of(*file, showsAngles, index), {}, frameRateOf(file->clips)};
    if (format == ClipFormat::Qml)
        loaded.bindings = bindingsOf(path, names);
    if (!written.declarations.isEmpty())
        loaded.origin = written.originOf(file->clips, path);
    Diagnostics warnings = file.diagnostics();
    if (!file->modelPath.isEmpty()) {
        const auto model = readModelFile(file->modelPath, options);
        if (!model) {
            warnings.append(
                Diagnostic::warning("The model is not shown; File > Choose Model finds it again. "
                                    + model.errorString()));
        } else {
            loaded.model = *model;
            warnings.append(model.diagnostics());
        }
    }
    if (file->clips.isEmpty()) {
        loaded.file.clips = {newClip()};
        loaded.file.clips[0].setRig(loaded.model.rig());
    }
    return {std::move(loaded), warnings};
}

AnimationClip newClip()
{
    AnimationClip clip;
    clip.setLength(2);
    return clip;
}

QString readableFilesFilter()
{
    return QObject::tr(
        "Clips and models (*.clipkit *.clippack *.gltf *.glb *.vrm *.vrma *.bvh *.json *.anim "
        "*.csv *.tsv *.qml);;All files (*)");
}

} // namespace ClipKit::EditorApp
