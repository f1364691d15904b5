#include "editor/clipdocument.h"

#include "editor/edits/copykeys.h"

#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

namespace ClipKit::Internal::Editing {

namespace {

QClipboard *systemClipboard()
{
    return qobject_cast<QGuiApplication *>(QCoreApplication::instance())
        ? QGuiApplication::clipboard()
        : nullptr;
}

} // namespace

bool ClipDocument::copy()
{
    if (selection().isEmpty())
        return fail(tr("Select some keys first."));
    if (!systemClipboard())
        return fail(tr("There is no clipboard without a QGuiApplication."));
    const auto text =
        writeClipData({copiedKeys({clip(), curves(), selection()})}, ClipFormat::Native);
    if (!text)
        return fail(text.errorString());
    systemClipboard()->setText(QString::fromUtf8(*text));
    setErrorString({});
    return true;
}

bool ClipDocument::paste()
{
    if (m_pasteHandler && m_pasteHandler())
        return true;
    const QString text = systemClipboard() ? systemClipboard()->text() : QString();
    const Result<ClipFile> file = readClipData(text.toUtf8(), ClipFormat::Native);
    if (!file || file->clips.size() != 2 || file->clips[0].channels().isEmpty())
        return fail(tr("The clipboard holds no keys."));
    return edit(tr("Paste Keys"), [&](Draft &draft) {
        return pasteKeys(draft, file->clips, currentTime(), currentCurve());
    });
}

} // namespace ClipKit::Internal::Editing
