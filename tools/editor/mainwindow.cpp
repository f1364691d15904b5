#include "tools/editor/mainwindow.h"

#include "ClipKit/Editor/Impl/curveview.h"
#include "tools/editor/idlethrottle.h"
#include "tools/editor/session/session.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtQml/QQmlExtensionPlugin>

Q_IMPORT_QML_PLUGIN(ClipKit_Editor_AppPlugin)

namespace ClipKit::EditorApp {

MainWindow::MainWindow(Session &session, const QString &graphicsFault)
{
    // Using a type keeps its library linked. Linked modules need no import path.
    qRegisterMetaType<Qml::CurveView *>();
    // Those that draw the mesh are not linked: they are beside the program, built or installed.
    for (const char *folder : {"/../qml", "/" CLIPKIT_MODULES_FROM_PROGRAMS})
        m_engine.addImportPath(QDir::cleanPath(QCoreApplication::applicationDirPath() + folder));
    m_engine.addImportPath(QStringLiteral("qrc:/qt-project.org/imports"));
    session.document()->setImportPaths(m_engine.importPathList());
    m_engine.setInitialProperties({{"session", QVariant::fromValue(&session)},
                                   {"document", QVariant::fromValue<QObject *>(session.document())},
                                   {"graphicsFault", graphicsFault}});
    m_engine.load(QUrl("qrc:/qt-project.org/imports/ClipKit/Editor/App/Main.qml"));
    if (!window() || !graphicsFault.isEmpty())
        return;
    auto *throttle = new IdleThrottle(window());
    QObject::connect(session.rig(), &PosedModel::poseChanged, throttle, &IdleThrottle::wake);
    QObject::connect(session.task(), &Task::progressChanged, throttle, &IdleThrottle::wake);
}

} // namespace ClipKit::EditorApp
