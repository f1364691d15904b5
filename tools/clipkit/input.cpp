#include "tools/clipkit/input.h"

#include "clip/clipholder.h"
#include "formats/reading.h"
#include "tools/clipkit/progress.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

namespace ClipKit::Cli {
namespace {

ClipFile runQml(const QString &path)
{
    if (!QFileInfo(path).isFile())
        throw Failure{path + ": there is no such file"};
    QQmlEngine engine;
    const QDir programs(QCoreApplication::applicationDirPath());
    // As installed, and in the build tree.
    for (const char *modules : {CLIPKIT_INSTALLED_MODULES, "../qml"})
        engine.addImportPath(programs.filePath(QLatin1String(modules)));

    QStringList warnings;
    engine.setOutputWarningsToStandardError(false);
    const auto listening =
        QObject::connect(&engine, &QQmlEngine::warnings, [&](const QList<QQmlError> &errors) {
            for (const QQmlError &error : errors)
                warnings.append(error.toString());
        });
    const auto stopListening = qScopeGuard([&listening] { QObject::disconnect(listening); });

    QQmlComponent component(&engine, QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()));
    const std::unique_ptr<QObject> root(component.isReady() ? component.create() : nullptr);
    if (!root) {
        throw Failure{component.isError() ? component.errorString()
                                          : path + ": it waits for something on a network"};
    }
    auto *holder = dynamic_cast<Internal::ClipHolder *>(root.get());
    if (!holder)
        throw Failure{path + ": its root must be a Clip or an AnimationClip of ClipKit's"};
    // Component.onCompleted may have changed it.
    QCoreApplication::processEvents();
    const AnimationClip clip = reported(holder->latestClip());
    for (const QString &warning : std::as_const(warnings))
        complain("warning: " + warning);
    return {{clip}};
}

Result<ClipFile> readWithProgress(const QString &path, ReadOptions options)
{
    Progress progress("Reading " + QFileInfo(path).fileName());
    options.progress = progress.function();
    return readClipFile(path, options);
}

} // namespace

ReadOptions readOptionsOf(const Arguments &arguments)
{
    return {.allowOutsideBuffers = arguments.has("allow-outside-buffers")};
}

std::optional<qsizetype> chosenIndexIn(const ClipFile &file, const Arguments &arguments)
{
    if (!arguments.has("animation"))
        return {};
    const QString wanted = arguments.text("animation");
    QStringList names;
    for (const AnimationClip &clip : file.clips)
        names.append(clip.name());
    const Result<qsizetype> named = Internal::findAnimation(names, wanted);
    bool isIndex = false;
    const int given = wanted.toInt(&isIndex);
    const QString place = arguments.file(0) + ": ";
    const qsizetype index = !named && isIndex ? given : reported(named, place);
    reported(file.clipAt(index), place);
    return index;
}

ClipFile readWholeInput(const Arguments &arguments, const ReadOptions &options)
{
    const QString path = arguments.file(0);
    return clipFormatOf(path) == ClipFormat::Qml ? runQml(path)
                                                 : reported(readWithProgress(path, options));
}

ClipFile readInput(const Arguments &arguments)
{
    ClipFile file = readWholeInput(arguments, readOptionsOf(arguments));
    if (const auto index = chosenIndexIn(file, arguments))
        file = {{file.clips[*index]}, file.modelPath, file.nodes};
    return file;
}

AnimationClip firstClipOf(const ClipFile &file, const Arguments &arguments)
{
    if (file.clips.size() > 1) {
        complain(QStringLiteral("warning: %1: this is the first of %2 animations; choose with "
                                "--animation")
                     .arg(arguments.file(0), QString::number(file.clips.size())));
    }
    return reported(file.clipAt(0), arguments.file(0) + ": ");
}

} // namespace ClipKit::Cli
