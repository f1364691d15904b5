#pragma once

#include "tools/editor/session/files.h"

#include <ClipKit/Retarget>

namespace ClipKit::EditorApp {

/// Puts the motion of another file on the open model, by a match of bones that the user corrects.
class MotionImport : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(bool open READ isOpen NOTIFY sourceChanged)
    Q_PROPERTY(QString fileName MEMBER m_fileName NOTIFY sourceChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY sourceChanged)
    Q_PROPERTY(QStringList sourceBones READ sourceBones NOTIFY sourceChanged)
    Q_PROPERTY(QStringList targetBones READ targetBones NOTIFY sourceChanged)
    /// For each of sourceBones, the bone that gets its motion, or nothing.
    Q_PROPERTY(QStringList matches MEMBER m_matches NOTIFY matchChanged)
    Q_PROPERTY(QString remarks MEMBER m_remarks NOTIFY matchChanged)
    Q_PROPERTY(bool ready MEMBER m_isReady NOTIFY matchChanged)
    Q_PROPERTY(int animationIndex MEMBER m_index NOTIFY settingsChanged)
    Q_PROPERTY(bool mirrors MEMBER m_mirrors NOTIFY settingsChanged)

public:
    MotionImport(PosedModel &rig, Files &files, Prompt &prompt, Task &task)
        : m_rig(rig), m_files(files), m_prompt(prompt), m_task(task)
    {
    }

    bool isOpen() const { return !m_clips.isEmpty(); }
    QStringList animationNames() const;
    QStringList sourceBones() const;
    QStringList targetBones() const;

    Q_INVOKABLE void choose();
    /// An empty `target` leaves the bone out.
    Q_INVOKABLE void correct(const QString &source, const QString &target);
    Q_INVOKABLE void accept();
    Q_INVOKABLE void cancel();
    /// Changes left and right over in the document's current clip.
    Q_INVOKABLE void mirrorAnimation();
    /// Cuts it to its best cycle, or to the times that the selected keys span, and closes that.
    Q_INVOKABLE void makeLoop(bool inPlace);

Q_SIGNALS:
    void sourceChanged();
    void matchChanged();
    void settingsChanged();
    void imported();

private:
    void show(const QString &path, const Result<LoadedFile> &loaded);
    void match();
    void make(const QString &label, const std::function<Result<AnimationClip>()> &work,
              const std::function<void(const AnimationClip &)> &use);

    PosedModel &m_rig;
    Files &m_files;
    Prompt &m_prompt;
    Task &m_task;
    QString m_fileName;
    QList<AnimationClip> m_clips;
    BoneNames m_corrections;
    QStringList m_matches;
    QString m_remarks;
    bool m_isReady = false;
    int m_index = 0;
    bool m_mirrors = false;
};

} // namespace ClipKit::EditorApp
