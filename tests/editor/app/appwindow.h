#pragma once

#include "editor/app/arm.h"
#include "editor/editorfixtures.h"
#include "editor/windowtest.h"
#include "tools/editor/mainwindow.h"
#include "tools/editor/session/session.h"
#include "tools/editor/viewport/viewport.h"

#include <QtCore/QTemporaryDir>

using namespace ClipKit::EditorApp;

#ifdef CLIPKIT_HAS_QT3D
constexpr bool CanDrawMesh = true;
#else
constexpr bool CanDrawMesh = false;
#endif

/// The base of tests that work the application. Each starts with a new window on an Arm in a
/// folder of its own, and fails on any warning.
class AppWindowTest : public WindowTest
{
    Q_OBJECT

protected slots:
    void init();
    void cleanup();

protected:
    /// Drawing the mesh with a software OpenGL is slow, so only some tests do.
    explicit AppWindowTest(bool drawsMesh);

    ClipDocument &document() { return *m_session->document(); }
    PosedModel &rig() { return *m_session->rig(); }
    Prompt &prompt() { return *m_session->prompt(); }
    QString path(const QString &name) const { return m_folder->filePath(name); }

    void open(const QString &path);
    void waitUntilIdle();
    /// Types in the file dialog that is open, and waits for what comes of it.
    void chooseFile(const QString &name);
    void chooseFromMenuBar(const QStringList &path);
    /// Checks that the user is being asked this, and clicks the button.
    void answer(const QString &title, const QString &choice);
    void clickRow(const QString &list, const QString &text) { clickItem(text, {}, item(list)); }
    /// Types over what a field holds.
    void enter(const QString &field, const QString &text);
    /// With CLIPKIT_SCREENSHOTS set to a folder, saves a picture of the window there.
    void takePicture(const QString &name);
    /// Moves the elbow's x to this number by typing it.
    void typeElbowX(const QString &number);
    /// Where a point of the world is in the window.
    QPoint onScreen(QVector3D point) const;

    std::unique_ptr<Session> m_session;
    Viewport *m_viewport = nullptr;

private:
    bool m_drawsMesh;
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<MainWindow> m_main;
    std::unique_ptr<WarningLog> m_warnings;
};
