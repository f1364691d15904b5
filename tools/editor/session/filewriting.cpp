// How Files writes the document.
#include "tools/editor/session/files.h"

#include "editor/clipdocument.h"
#include <QtCore/QDir>
#include <QtCore/QRegularExpression>

namespace ClipKit::EditorApp {

void Files::saveThen(const Action &then)
{
    if (m_document.isFromQml())
        return saveIntoQml(then);
    // Any other format would lose something of the document, or of what else the file holds.
    if (clipFormatOf(path()) != ClipFormat::Native)
        return saveAsThen(then);
    const auto replace = [this, then] { write(path(), {}, then); };
    if (const QFileInfo file(path()); !file.exists() || file.lastModified() == m_knownAge)
        return replace();
    m_prompt.ask(tr("The file has changed"),
                 tr("Another program has written %1 since it was opened here.").arg(name()),
                 {{tr("Save As…"), [this, then] { saveAsThen(then); }},
                  {tr("Replace"), replace},
                  {tr("Cancel")}});
}

void Files::saveIntoQml(const Action &then)
{
    finishEditing();
    if (!m_document.save()) {
        const QString why = m_document.errorString();
        m_document.clearError();
        return m_prompt.ask(tr("The QML was not saved"),
                            why + tr("\n\nYour work is still here, and the file is as it was."),
                            {{tr("Copy as QML"), [this] { Q_EMIT copyRequested(); }},
                             {tr("Save As…"), [this, then] { saveAsThen(then); }},
                             {tr("Cancel")}});
    }
    Q_EMIT done(tr("Saved %1").arg(name()));
    if (then)
        then();
}

void Files::saveAsThen(const Action &then)
{
    chooseTarget(tr("Save As"), tr("ClipKit clips"), QStringLiteral(".clipkit"), {},
                 [this, then](const QString &path) { write(path, {}, then); });
}

void Files::chooseAndExport(Export kind)
{
    constexpr std::array Extensions{".glb", ".gltf",     ".glb",     ".json", ".qml",
                                    ".qml", ".clippack", ".clipkit", ".glb"};
    constexpr std::array Kinds{"glTF", "glTF",         "glTF",          "Qt 3D JSON", "QML",
                               "QML",  "Packed clips", "ClipKit clips", "glTF"};
    const WriteOptions options{.qt3dRoot = kind == QmlAnimationClip, .cubic = kind == CubicGlb};
    using Scope = Editing::Saving::Scope;
    const Scope scope = kind >= OneClip ? Scope::CurrentClip : Scope::AllClips;
    chooseTarget(tr("Export"), Kinds.at(kind), Extensions.at(kind),
                 scope == Scope::CurrentClip ? m_document.clip().name() : QString(),
                 [=, this](const QString &path) { write(path, options, {}, scope); });
}

void Files::chooseTarget(const QString &title, const QString &kind, const QString &extension,
                         const QString &clipName, const PathHandler &chosen)
{
    QString suggestion = QDir(folder()).filePath(QFileInfo(name()).completeBaseName());
    if (!clipName.isEmpty())
        suggestion += u'-' + QString(clipName).replace(QRegularExpression(R"([/\\:*?"<>|])"), "_");
    // An export must not offer to replace what it was made from.
    if (extension != u".clipkit"
        && (suggestion + extension == path() || suggestion + extension == m_document.modelPath()))
        suggestion += QStringLiteral("-edited");
    chooseFileToWrite(
        title, QStringLiteral("%1 (*%2)").arg(kind, extension), suggestion + extension,
        [this, extension, chosen](const QString &typed) {
            const QString path =
                typed.endsWith(extension, Qt::CaseInsensitive) ? typed : typed + extension;
            if (path == typed
                || !QFileInfo::exists(path)) // the dialog has asked about what was typed
                return chosen(path);
            m_prompt.ask(tr("Replace the file?"),
                         tr("%1 already exists.").arg(QDir::toNativeSeparators(path)),
                         {{tr("Replace"), [chosen, path] { chosen(path); }, true}, {tr("Cancel")}});
        });
}

void Files::write(const QString &path, const WriteOptions &options, const Action &then,
                  Editing::Saving::Scope scope)
{
    finishEditing();
    carryOut(m_document.savingTo(path, scope), options, then);
}

void Files::carryOut(const Editing::Saving &saving, WriteOptions options, const Action &then)
{
    const QString path = saving.path;
    const bool saves = saving.isWhole;
    const QString fileName = QFileInfo(path).fileName();
    const auto report = [=, this](const Internal::Saved &saved) {
        const Diagnostics &found = saved.diagnostics;
        if (saved.wouldLose) {
            const auto replace = [=, this] {
                Editing::Saving forced = saving;
                forced.replacing = Replacing::Always;
                carryOut(forced, options, then);
            };
            return m_prompt.ask(tr("Something would be lost"), errorString(found),
                                {{tr("Replace Anyway"), replace, true}, {tr("Cancel")}});
        }
        if (hasErrors(found)) {
            const QString text =
                errorString(found) + tr("\n\nYour work is still here, and the file is as it was.");
            if (!saves)
                return m_prompt.tell(tr("The export failed"), text);
            return m_prompt.ask(
                tr("The file was not saved"), text,
                {{tr("Save As…"), [this, then] { saveAsThen(then); }}, {tr("Cancel")}});
        }
        m_document.finish(saving, QUrl::fromLocalFile(path));
        if (QFileInfo(path) == QFileInfo(this->path())) {
            m_knownAge = QFileInfo(path).lastModified();
            m_preferences.addRecentFile(path);
        }
        setWarnings(found);
        Q_EMIT done((saves ? tr("Saved %1") : tr("Exported %1")).arg(fileName));
        if (then)
            whenWorkIsSafe(then);
    };
    options.model = m_options;

    m_task.run(tr("Writing %1").arg(fileName), Task::Cancelling::Refused,
               [=](const ProgressFunction &progress) {
                   WriteOptions reporting = options;
                   reporting.progress = progress;
                   return [report, saved = saving.write(reporting)] { report(saved); };
               });
}

} // namespace ClipKit::EditorApp
