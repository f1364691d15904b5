#include "tools/editor/mainwindow.h"

#include "ClipKit/Editor/Impl/curveview.h"
#include "tools/editor/idlethrottle.h"
#include "tools/editor/session/session.h"

#include <QtQml/QQmlExtensionPlugin>

Q_IMPORT_QML_PLUGIN(ClipKit_Editor_AppPlugin)

namespace ClipKit::EditorApp {

MainWindow::MainWindow(Session &session, const QString &graphicsFault)
{
    // Using a type keeps its library linked. Linked modules need no import path.
    qRegisterMetaType<Qml::CurveView *>();
    m_engine.addImportPath(QStringLiteral("qrc:/qt-project.org/imports"));
#ifdef CLIPKIT_HAS_QT3D
    const QString &meshFault = graphicsFault;
#else
    Q_UNUSED(graphicsFault)
    const QString meshFault = Session::tr("this editor was built without Qt 3D");
#endif
    m_engine.setInitialProperties({{"session", QVariant::fromValue(&session)},
                                   {"document", QVariant::fromValue<QObject *>(session.document())},
                                   {"graphicsFault", meshFault}});
    m_engine.load(QUrl("qrc:/qt-project.org/imports/ClipKit/Editor/App/Main.qml"));
    if (!window() || !meshFault.isEmpty())
        return;
    auto *throttle = new IdleThrottle(window());
    QObject::connect(session.rig(), &PosedModel::poseChanged, throttle, &IdleThrottle::wake);
    QObject::connect(session.task(), &Task::progressChanged, throttle, &IdleThrottle::wake);
}

} // namespace ClipKit::EditorApp
