#include "tools/editor/session/loading.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>
#include <QtCore/QThread>

namespace ClipKit::EditorApp {
namespace {

/// QML is a program. The clipkit command runs it, so that it cannot hang or crash the editor.
Result<ClipFile> readThroughCommand(const QString &path)
{
    const QTemporaryDir folder;
    const QString converted = folder.filePath(QStringLiteral("converted.clipkit"));
    if (!folder.isValid())
        return Diagnostic::error(folder.errorString());
    QProcess command;
    command.start(QCoreApplication::applicationDirPath() + "/clipkit",
                  {"convert", "--", path, converted});
    if (!command.waitForStarted())
        return Diagnostic::error("QML is read by the clipkit command, which did not start: "
                                 + command.errorString());
    while (command.state() != QProcess::NotRunning && !command.waitForFinished(50)) {
        if (QThread::currentThread()->isInterruptionRequested())
            command.kill();
    }
    const QString complaints = QString::fromLocal8Bit(command.readAllStandardError()).trimmed();
    if (command.exitStatus() != QProcess::NormalExit)
        return Diagnostic::error(path + ": running it ended in a crash");
    if (command.exitCode() != 0)
        return Diagnostic::error(complaints);
    const Result<ClipFile> file = readClipFile(converted);
    return file && !complaints.isEmpty() ? Result(*file, {Diagnostic::warning(complaints)}) : file;
}

std::optional<double> frameRateOf(const QList<AnimationClip> &clips)
{
    constexpr qsizetype KeysLookedAt = 64;
    QList<double> times;
    for (const AnimationClip &clip : clips) {
        for (const Channel &channel : clip.channels()) {
            for (const KeyFrame &key :
                 channel.components().first().keyFrames().mid(0, KeysLookedAt))
                times.append(key.time());
        }
    }
    for (const double rate : {30, 24, 25, 60, 50}) {
        const auto isOnFrame = [rate](double time) {
            return std::abs(std::remainder(time * rate, 1)) < 0.005;
        };
        if (10 * std::ranges::count_if(times, isOnFrame) >= 8 * times.size())
            return rate;
    }
    return {};
}

ReadOptions forStretch(ReadOptions options, double from, double to)
{
    if (options.progress)
        options.progress = [=, whole = options.progress](double done) {
            whole(std::lerp(from, to, done));
        };
    return options;
}

} // namespace

Result<LoadedFile> loadFile(const QString &path, const ReadOptions &options, bool showsAngles)
{
    const Result<ClipFile> file = clipFormatOf(path) == ClipFormat::Qml
        ? readThroughCommand(path)
        : readClipFile(path, forStretch(options, 0, 0.6));
    if (!file)
        return file.diagnostics();

    LoadedFile loaded{*file, {}, {}, frameRateOf(file->clips)};
    Diagnostics warnings = file.diagnostics();
    if (!file->modelPath.isEmpty()) {
        const auto model = Internal::readModel(file->modelPath, forStretch(options, 0.6, 0.85));
        if (!model) {
            warnings.append(
                Diagnostic::warning("The model is not shown; File > Choose Model finds it again. "
                                    + model.errorString()));
        } else {
            loaded.model = *model;
            warnings.append(model.diagnostics());
        }
    }
    loaded.firstCurves.reset(showsAngles);
    loaded.firstCurves.update(file->clips.value(0));
    return {std::move(loaded), warnings};
}

} // namespace ClipKit::EditorApp
