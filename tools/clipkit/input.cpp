#include "tools/clipkit/input.h"

#include "editor/source/qmlrun.h"
#include "formats/reading.h"
#include "formats/writing.h"
#include "tools/clipkit/progress.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDataStream>
#include <QtCore/QDir>
#include <QtCore/QFileInfo>

namespace ClipKit::Cli {
namespace {

Result<ClipFile> readWithProgress(const QString &path, ReadOptions options)
{
    Progress progress("Reading " + QFileInfo(path).fileName());
    options.progress = progress.function();
    return readClipFile(path, options);
}

ClipFile runQml(const QString &path, const Arguments &arguments)
{
    const QDir programs(QCoreApplication::applicationDirPath());
    // As in the build tree, and as installed.
    const auto found = reported(Internal::Editing::QmlClips::of(
        path, {programs.filePath("../qml"), programs.filePath(CLIPKIT_INSTALLED_MODULES)}));
    if (!arguments.has("places"))
        return {found.played};
    QByteArray places;
    QDataStream stream(&places, QIODevice::WriteOnly);
    stream << found.content << found.declarations;
    if (const QString fault = Internal::writeAtomically(arguments.text("places"), places);
        !fault.isNull())
        throw Failure{fault};
    return {found.editable()};
}

} // namespace

ReadOptions readOptionsOf(const Arguments &arguments)
{
    return {.allowOutsideBuffers = arguments.has("allow-outside-buffers"),
            .timeColumn = arguments.text("time-column"),
            .timeUnit = arguments.text("time-unit")};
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
    return clipFormatOf(path) == ClipFormat::Qml ? runQml(path, arguments)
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
