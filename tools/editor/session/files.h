#pragma once

#include "tools/editor/rig/posedmodel.h"
#include "tools/editor/session/filechooser.h"
#include "tools/editor/session/loading.h"
#include "tools/editor/session/preferences.h"
#include "tools/editor/session/prompt.h"
#include "tools/editor/session/recovery.h"
#include "tools/editor/session/task.h"

namespace ClipKit::EditorApp {

/// The File menu. Nothing here drops unsaved work, or replaces a file, without asking.
class Files : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(QString name READ name NOTIFY nameChanged)
    Q_PROPERTY(QString warnings MEMBER m_warnings NOTIFY warningsChanged)

public:
    enum Export {
        Glb,
        Gltf,
        CubicGlb,
        Qt3DJson,
        QmlAnimationClip,
        QmlClip,
        Packed,
        OneClip,
        OneClipGlb
    };
    Q_ENUM(Export)

    Files(PosedModel &rig, Prompt &prompt, Task &task, Preferences &preferences,
          ReadOptions options);

    /// The open file's, without its folder.
    QString name() const;
    QString folder() const;
    const ReadOptions &readOptions() const { return m_options; }
    void setWarnings(const Diagnostics &warnings);
    Diagnostics warningsOfMissingNodes() const;
    /// Before anything reads the document.
    void finishEditing();
    /// Opens `path`, unless it is empty, and then offers back any work that a crash left.
    void start(const QString &path);

    Q_INVOKABLE void createNew();
    Q_INVOKABLE void chooseAndOpen();
    Q_INVOKABLE void open(const QString &path);
    Q_INVOKABLE void openDropped(const QUrl &url);
    /// Shows the clips on another glTF model.
    Q_INVOKABLE void chooseModel();
    void useModel(const QString &path);
    /// Emits closeApproved() unless the user thinks better of it.
    Q_INVOKABLE void requestClose();

    Q_INVOKABLE void save() { saveThen({}); }
    Q_INVOKABLE void saveAs() { saveAsThen({}); }
    Q_INVOKABLE void chooseAndExport(ClipKit::EditorApp::Files::Export kind);

Q_SIGNALS:
    void nameChanged();
    void warningsChanged();
    /// A few words on what has just gone well.
    void done(const QString &message);
    /// `bindings` are those of LoadedFile.
    void opened(const QList<QStringList> &bindings);
    void closeApproved();
    void copyRequested();
    /// A field that is being typed in should hand over its text now.
    void aboutToUseDocument();

private:
    using Action = std::function<void()>;

    QString path() const;
    void rememberOpenClip();
    void whenWorkIsSafe(const Action &proceed);
    void load(const QString &path, const QUrl &source, const ClipChoice &choice,
              const std::function<void(bool loaded)> &then);
    void openThen(const QString &path, const Action &then);
    void offerRecovery(QList<Recovery::Copy> copies);
    void recover(const Recovery::Copy &copy, bool moreAreWaiting);

    void saveThen(const Action &then);
    void saveIntoQml(const Action &then);
    void saveAsThen(const Action &then);
    void chooseTarget(const QString &title, const QString &kind, const QString &extension,
                      const QString &clipName, const PathHandler &chosen);
    void write(const QString &path, const WriteOptions &options, const Action &then,
               Editing::Saving::Scope scope = Editing::Saving::Scope::AllClips);
    void carryOut(const Editing::Saving &saving, WriteOptions options, const Action &then);

    PosedModel &m_rig;
    ClipDocument &m_document;
    Prompt &m_prompt;
    Task &m_task;
    Preferences &m_preferences;
    ReadOptions m_options;
    /// When the source was last written, as far as this editor knows.
    QDateTime m_knownAge;
    Recovery m_recovery{m_document, m_knownAge};
    QString m_warnings;
};

} // namespace ClipKit::EditorApp
