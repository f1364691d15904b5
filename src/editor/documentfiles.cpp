// What the document exchanges with the outside: files and the clipboard.
#include "editor/clipdocument.h"

#include "editor/edits/copykeys.h"
#include "formats/saving.h"

#include <QtCore/QFileInfo>
#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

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

QClipboard *systemClipboard()
{
    return qobject_cast<QGuiApplication *>(QCoreApplication::instance())
        ? QGuiApplication::clipboard()
        : nullptr;
}

} // namespace

bool ClipDocument::open(const QUrl &given)
{
    const QUrl url = resolved(given);
    if (url.isEmpty())
        return reset({});
    if (pathOfUrl(url).isEmpty())
        return fail(notLocal(url));
    const Result<ClipFile> file = readClipFile(pathOfUrl(url));
    return file ? reset(file->clips, url, file->modelPath) : fail(file.errorString());
}

bool ClipDocument::save()
{
    if (clipFormatOf(pathOfUrl(m_source)) != ClipFormat::Native)
        return fail(tr("Only a .clipkit file is saved in place; choose a name for one."));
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
    const Saved saved =
        saveClipFile(path, contentFor(path), {},
                     isOwnFile(path) ? Replacing::Always : Replacing::IfNothingIsLost);
    setErrorString(
        ClipKit::errorString(saved.diagnostics)
        + (saved.wouldLose ? tr("; choose another name, or delete it first") : QString()));
    if (hasErrors(saved.diagnostics))
        return false;
    if (clipFormatOf(path) == ClipFormat::Native)
        markSaved(url);
    return true;
}

ClipFile ClipDocument::contentFor(const QString &path) const
{
    const auto format = clipFormatOf(path);
    const bool holdsOne = format == ClipFormat::Qml || format == ClipFormat::Bvh;
    return {holdsOne ? QList{clip()} : clips(), m_modelPath};
}

bool ClipDocument::isOwnFile(const QString &path) const
{
    return clipFormatOf(path) == ClipFormat::Native
        && QFileInfo(path) == QFileInfo(pathOfUrl(m_source));
}

void ClipDocument::markSaved(const QUrl &url)
{
    m_undoStack.setClean();
    if (std::exchange(m_source, url) != url)
        Q_EMIT sourceChanged();
}

void ClipDocument::setModelPath(const QString &path)
{
    if (std::exchange(m_modelPath, path) == path)
        return;
    markModified();
    Q_EMIT sourceChanged();
}

bool ClipDocument::copy()
{
    if (selection().isEmpty())
        return fail(tr("Select some keys first."));
    if (!systemClipboard())
        return fail(tr("There is no clipboard without a QGuiApplication."));
    const auto text =
        writeClipData({{copiedKeys({clip(), curves(), selection()})}}, ClipFormat::Native);
    if (!text)
        return fail(text.errorString());
    systemClipboard()->setText(QString::fromUtf8(*text));
    setErrorString({});
    return true;
}

bool ClipDocument::paste()
{
    const QString text = systemClipboard() ? systemClipboard()->text() : QString();
    const Result<ClipFile> file = readClipData(text.toUtf8(), ClipFormat::Native);
    if (!file || file->clips.size() != 1 || file->clips[0].channels().isEmpty())
        return fail(tr("The clipboard holds no keys."));
    return edit(tr("Paste Keys"), [&](Draft &draft) {
        return pasteKeys(draft, file->clips[0], m_currentTime, m_currentCurve);
    });
}

} // namespace ClipKit::Internal::Editing
