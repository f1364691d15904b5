#pragma once

#include "ClipKit/Editor/documentelement.h"
#include "tools/editor/rig/nodetree.h"
#include "tools/editor/rig/posefields.h"
#include "tools/editor/rig/posing.h"
#include "tools/editor/session/motionimport.h"
#include "tools/editor/session/qmlexchange.h"
#include "tools/editor/session/splitmotion.h"
#include "tools/editor/session/transport.h"

namespace ClipKit::EditorApp {

/// Everything behind one editor window.
class Session : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The program makes it.")
    Q_PROPERTY(ClipKit::EditorApp::PosedModel *rig READ rig CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::NodeTree *tree READ tree CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::PoseFields *fields READ fields CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Transport *transport READ transport CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::SplitMotion *splitMotion READ splitMotion CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Preferences *preferences READ preferences CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Prompt *prompt READ prompt CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Task *task READ task CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Files *files READ files CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::Posing *posing READ posing CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::QmlExchange *qml READ qml CONSTANT)
    Q_PROPERTY(ClipKit::EditorApp::MotionImport *motionImport READ motionImport CONSTANT)

public:
    explicit Session(const ReadOptions &options = {})
        : m_files(m_rig, m_prompt, m_task, m_preferences, options)
    {
        connect(&m_posing, &Posing::done, &m_files, &Files::done);
        m_document.setPasteHandler([this] {
            if (!Posing::clipboardHasPose())
                return m_qml.paste();
            m_transport.pause();
            m_posing.pastePose(false);
            return true;
        });
    }

    ClipDocument *document() { return &m_document; }
    PosedModel *rig() { return &m_rig; }
    NodeTree *tree() { return &m_tree; }
    PoseFields *fields() { return &m_fields; }
    Transport *transport() { return &m_transport; }
    SplitMotion *splitMotion() { return &m_splitMotion; }
    Preferences *preferences() { return &m_preferences; }
    Prompt *prompt() { return &m_prompt; }
    Task *task() { return &m_task; }
    Files *files() { return &m_files; }
    Posing *posing() { return &m_posing; }
    QmlExchange *qml() { return &m_qml; }
    MotionImport *motionImport() { return &m_motionImport; }

private:
    Qml::DocumentElement m_document;
    PosedModel m_rig{m_document};
    NodeTree m_tree{m_rig};
    PoseFields m_fields{m_rig};
    Transport m_transport{m_rig};
    SplitMotion m_splitMotion{m_document};
    Preferences m_preferences;
    Prompt m_prompt;
    Task m_task;
    Files m_files;
    Posing m_posing{m_rig};
    QmlExchange m_qml{m_document, m_files, m_prompt, m_task};
    MotionImport m_motionImport{m_rig, m_files, m_prompt, m_task};
};

} // namespace ClipKit::EditorApp
