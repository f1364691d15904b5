#include "tools/editor/session/qmlexchange.h"

#include "editor/clipdocument.h"
#include "formats/qml/qmloutline.h"
#include "formats/writing.h"

#include <QtCore/QTemporaryDir>
#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

namespace ClipKit::EditorApp {

namespace {

Result<LoadedFile> loadText(const QString &text, const std::function<bool()> &isCancelled)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath(QStringLiteral("Pasted.qml"));
    const QString fault =
        folder.isValid() ? Internal::writeAtomically(path, text.toUtf8()) : folder.errorString();
    if (!fault.isEmpty())
        return Diagnostic::error(fault);
    const Result<LoadedFile> loaded = loadFile(path, {}, false, isCancelled);
    Diagnostics found = loaded.diagnostics();
    for (Diagnostic &each : found)
        each.message.remove(QUrl::fromLocalFile(folder.path()).toString() + u'/')
            .remove(folder.path() + u'/');
    return loaded ? Result(*loaded, found) : Result<LoadedFile>(found);
}

} // namespace

QmlExchange::QmlExchange(ClipDocument &document, Files &files, Prompt &prompt, Task &task)
    : m_document(document), m_files(files), m_prompt(prompt), m_task(task)
{
    connect(&files, &Files::opened, this, [this](const QList<QStringList> &bindings) {
        m_bindings.clear();
        noteBindings(bindings, 0);
    });
    connect(&document, &ClipDocument::clipChanged, this, &QmlExchange::followCurrentClip);
    connect(&files, &Files::copyRequested, this, [this] { copy(false); });
}

void QmlExchange::noteBindings(const QList<QStringList> &bindings, qsizetype first)
{
    for (qsizetype i = 0; i < bindings.size(); ++i)
        m_bindings.insert(m_document.clips()[first + i].name(), bindings[i]);
}

/// A clip that is renamed or duplicated keeps its bindings.
void QmlExchange::followCurrentClip()
{
    const AnimationClip before = std::exchange(m_lastSeen, m_document.clip());
    if (m_bindings.contains(before.name()) && !m_bindings.contains(m_lastSeen.name())
        && before.channels() == m_lastSeen.channels())
        m_bindings.insert(m_lastSeen.name(), m_bindings.value(before.name()));
}

void QmlExchange::copy(bool forQt3D)
{
    m_files.finishEditing();
    const auto hand = [this, bindings = m_bindings.value(m_document.clip().name())](
                          const Result<QByteArray> &text) {
        if (!text)
            return m_prompt.tell(tr("The clip was not copied"), text.errorString());
        // An import cannot stand in the middle of a scene.
        const QString document = QString::fromUtf8(*text);
        QString header = "// " + document.section("\n\n", 0, 0) + u'\n';
        for (const QString &binding : bindings)
            header += "// Was a binding, on " + binding + u'\n';
        QGuiApplication::clipboard()->setText(header + document.section("\n\n", 1));
        Diagnostics warnings = text.diagnostics();
        if (!bindings.isEmpty())
            warnings.append(
                Diagnostic::warning(tr("The copy has numbers in place of these bindings:\n%1")
                                        .arg(bindings.join(u'\n'))));
        m_files.setWarnings(warnings);
        Q_EMIT m_files.done(tr("Copied the clip as QML"));
    };
    m_task.run(tr("Copying as QML"), Task::Cancelling::Allowed,
               [hand, forQt3D, clip = m_document.clip()](const ProgressFunction &progress) {
                   const WriteOptions options{.qt3dRoot = forQt3D, .progress = progress};
                   return [hand, text = writeClipData({{clip}}, ClipFormat::Qml, {}, options)] {
                       hand(text);
                   };
               });
}

bool QmlExchange::paste()
{
    const QString text = QGuiApplication::clipboard()->text();
    if (Internal::QmlOutline(text).clips.isEmpty())
        return false;
    m_files.finishEditing();
    const auto add = [this](const Result<LoadedFile> &loaded) {
        if (!loaded)
            return m_prompt.tell(tr("The QML cannot be pasted"), loaded.errorString());
        QList<AnimationClip> clips = loaded->file.clips;
        for (AnimationClip &clip : clips) {
            if (clip.rig().isNull())
                clip.setRig(m_document.blankClip().rig());
        }
        const qsizetype first = m_document.clips().size();
        if (m_document.addClips(tr("Paste QML"), clips))
            noteBindings(loaded->bindings, first);
        m_files.setWarnings(loaded.diagnostics() + m_files.warningsOfMissingNodes());
    };
    m_task.run(tr("Running the QML"), Task::Cancelling::Allowed,
               [add, text](const Task::Progress &progress) {
                   const auto isCancelled = [&progress] { return progress.promise.isCanceled(); };
                   return [add, loaded = loadText(text, isCancelled)] { add(loaded); };
               });
    return true;
}

} // namespace ClipKit::EditorApp
