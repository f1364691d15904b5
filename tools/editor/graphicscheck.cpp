#include "tools/editor/graphicscheck.h"

#include <QtCore/QProcess>
#include <QtGui/QGuiApplication>
#include <QtGui/QOffscreenSurface>
#include <QtGui/QOpenGLContext>
#include <QtQuick/QQuickWindow>

namespace ClipKit::EditorApp {
namespace {

constexpr const char *ProbeVariable = "CLIPKIT_EDITOR_GRAPHICS_PROBE";
enum ProbeResult : quint8 { Usable, NoContext, TooOld };

QString faultOfOpenGl()
{
    QProcess probe;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(ProbeVariable, "1");
    probe.setProcessEnvironment(environment);
    probe.start(QCoreApplication::applicationFilePath(),
                {"-platform", QGuiApplication::platformName()});
    if (!probe.waitForFinished(20'000) || probe.exitStatus() != QProcess::NormalExit) {
        probe.kill();
        probe.waitForFinished();
        return QObject::tr("the OpenGL driver is missing, or failed to start");
    }
    if (probe.exitCode() == TooOld)
        return QObject::tr("it takes OpenGL 3 or later, and the driver is older");
    return probe.exitCode() == Usable
        ? QString()
        : QObject::tr("no OpenGL context can be made on this display");
}

QString graphicsFault()
{
    if (QQuickWindow::sceneGraphBackend() == u"software")
        return QObject::tr("Qt Quick is set to its software backend, which has no OpenGL");
    // Scene3D hangs on these.
    if (const QString platform = QGuiApplication::platformName();
        QStringList{"offscreen", "minimal", "vnc", "linuxfb"}.contains(platform))
        return QObject::tr("Qt's \"%1\" platform has no usable OpenGL").arg(platform);
    return QQuickWindow::graphicsApi() == QSGRendererInterface::OpenGL ? faultOfOpenGl()
                                                                       : QString();
}

} // namespace

QString prepareGraphics()
{
    const QString fault = graphicsFault();
    if (!fault.isEmpty())
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    return fault;
}

bool isGraphicsProbe()
{
    return qEnvironmentVariableIsSet(ProbeVariable);
}

int runGraphicsProbe()
{
    QOpenGLContext context;
    if (!context.create())
        return NoContext;
    QOffscreenSurface surface;
    surface.create();
    if (!context.makeCurrent(&surface))
        return NoContext;
    context.doneCurrent();
    return context.format().majorVersion() < 3 ? TooOld : Usable;
}

} // namespace ClipKit::EditorApp
