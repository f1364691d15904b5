#pragma once

#include <QtQml/QQmlApplicationEngine>
#include <QtQuick/QQuickWindow>

namespace ClipKit::EditorApp {

class Session;

/// The main window and its engine. The session must outlive it.
class MainWindow
{
public:
    /// With a `graphicsFault` the viewport shows that text in place of the mesh.
    MainWindow(Session &session, const QString &graphicsFault);

    /// Null if the QML did not load; the engine has then said why.
    QQuickWindow *window() const
    {
        return qobject_cast<QQuickWindow *>(m_engine.rootObjects().value(0));
    }

private:
    QQmlApplicationEngine m_engine;
};

} // namespace ClipKit::EditorApp
