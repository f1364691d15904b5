#include "editor/documentfiles.h"

#include "editor/clipdocument.h"

#include <QtCore/QFileInfo>

namespace ClipKit::Internal::Editing {
namespace {

/// Empty for anything but a local file or a resource.
QString pathOfUrl(const QUrl &url)
{
    if (url.scheme() == u"qrc")
        return u':' + url.path();
    return url.scheme().isEmpty() ? url.path() : url.toLocalFile();
}

QString notLocal(const QUrl &url)
{
    return ClipDocument::tr("\"%1\" is not a local file.").arg(url.toDisplayString());
}

} // namespace

Opening Opening::of(ClipFile file, bool showsAngles, qsizetype clipIndex)
{
    if (file.clips.isEmpty())
        file.clips.emplace_back();
    const int index = clipIndex >= 0 && clipIndex < file.clips.size() ? int(clipIndex) : 0;
    Opening opening{std::move(file), index};
    opening.curves.reset(showsAngles);
    opening.curves.update(opening.file.clips.at(index));
    return opening;
}

Saved Saving::write(const WriteOptions &options) const
{
    WriteOptions own = options;
    own.replacing = replacing;
    return saveClipFile(path, content, own);
}

void ClipDocument::adopt(const Opening &opening, const QUrl &source)
{
    m_source = source;
    m_modelPath = opening.file.modelPath;
    m_origin = opening.origin;
    m_locks = {};
    State state{opening.file.clips, opening.clipIndex, {}, opening.curves};
    for (const auto &[name, declaration] : std::as_const(m_origin.declarations).asKeyValueRange())
        state.bars.insert(name, declaration.bars);
    restart(state);
    Q_EMIT sourceChanged();
    Q_EMIT clipReplaced();
}

bool ClipDocument::reset(const QList<AnimationClip> &clips, const QUrl &source,
                         const QString &modelPath)
{
    for (const AnimationClip &given : clips) {
        if (const Diagnostics faults = given.validate(); hasErrors(faults))
            return fail(ClipKit::errorString(faults));
    }
    adopt(Opening::of({clips, modelPath}, showsAngles()), source);
    return true;
}

bool ClipDocument::open(const QUrl &given)
{
    const QUrl url = resolved(given);
    if (url.isEmpty())
        return reset({});
    if (pathOfUrl(url).isEmpty())
        return fail(notLocal(url));
    if (clipFormatOf(pathOfUrl(url)) == ClipFormat::Qml)
        return openQml(url, pathOfUrl(url));
    const Result<ClipFile> file = readClipFile(pathOfUrl(url));
    return file ? reset(file->clips, url, file->modelPath) : fail(file.errorString());
}

bool ClipDocument::save()
{
    if (isFromQml())
        return saveQml();
    if (clipFormatOf(pathOfUrl(m_source)) != ClipFormat::Native)
        return fail(tr("Only a .clipkit or a .qml file is saved in place; choose a name for one."));
    return saveAs(m_source);
}

bool ClipDocument::saveAs(const QUrl &given)
{
    const QUrl url = resolved(given);
    const QString path = pathOfUrl(url);
    if (path.isEmpty())
        return fail(notLocal(url));
    if (!commitEdit())
        return false;
    const Saving saving = savingTo(path);
    const Saved saved = saving.write();
    setErrorString(
        ClipKit::errorString(saved.diagnostics)
        + (saved.wouldLose ? tr("; choose another name, or delete it first") : QString()));
    if (hasErrors(saved.diagnostics))
        return false;
    finish(saving, url);
    return true;
}

Saving ClipDocument::savingTo(const QString &path, Saving::Scope scope) const
{
    const auto format = clipFormatOf(path);
    const bool holdsOne = scope == Saving::Scope::CurrentClip || format == ClipFormat::Qml
        || format == ClipFormat::Bvh;
    const bool isWhole = format == ClipFormat::Native && !holdsOne;
    // Only from the document's own file may saving remove animations.
    const bool isOwn = isWhole && QFileInfo(path) == QFileInfo(pathOfUrl(m_source));
    return {path,
            {holdsOne ? QList{clip()} : clips(), m_modelPath},
            isOwn ? Replacing::Always : Replacing::IfNothingIsLost,
            isWhole};
}

void ClipDocument::finish(const Saving &saving, const QUrl &url)
{
    if (!saving.isWhole && QFileInfo(saving.path) != QFileInfo(pathOfUrl(m_source)))
        return;
    if (clips() != saving.content.clips)
        markModified();
    else if (saving.isWhole)
        undoStack()->setClean();
    if (!saving.isWhole || std::exchange(m_source, url) == url)
        return;
    m_locks = {};
    if (std::exchange(m_origin, {}).file)
        Q_EMIT clipChanged(); // its locks and its bars have gone
    Q_EMIT sourceChanged();
}

void ClipDocument::setModelPath(const QString &path)
{
    if (std::exchange(m_modelPath, path) == path)
        return;
    markModified();
    Q_EMIT sourceChanged();
}

} // namespace ClipKit::Internal::Editing
