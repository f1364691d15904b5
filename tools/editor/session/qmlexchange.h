#pragma once

#include "tools/editor/session/files.h"

namespace ClipKit::EditorApp {

/// Animations as QML on the clipboard.
class QmlExchange : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")

public:
    QmlExchange(ClipDocument &document, Files &files, Prompt &prompt, Task &task);

    /// The current clip, as an object to paste into a scene.
    Q_INVOKABLE void copy(bool forQt3D);
    /// Makes an animation of each clip in the clipboard's text. Returns false if there is none.
    bool paste();

private:
    /// For the clips from the document's `first` on.
    void noteBindings(const QList<QStringList> &bindings, qsizetype first);
    void followCurrentClip();

    ClipDocument &m_document;
    Files &m_files;
    Prompt &m_prompt;
    Task &m_task;
    /// By the name of a clip that came from QML: the bindings that it had there.
    QHash<QString, QStringList> m_bindings;
    AnimationClip m_lastSeen;
};

} // namespace ClipKit::EditorApp
