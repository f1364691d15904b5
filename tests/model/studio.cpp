#include "model/studio.h"

#include <QtCore/QRegularExpression>
#include <QtGui/QGuiApplication>
#include <QtGui/QOpenGLContext>
#include <QtTest/QSignalSpy>

namespace Testing {

namespace {

constexpr const char *Qt3DView = R"(Scene3D {
    id: view; anchors.fill: parent; multisample: false
    aspects: ["animation", "input"]; cameraAspectRatioMode: Scene3D.UserAspectRatio
    function look(centre, reach, from) {
        eye.left = eye.bottom = -reach; eye.right = eye.top = reach
        eye.nearPlane = reach; eye.farPlane = 7 * reach
        eye.position = centre.plus(from.times(4 * reach)); eye.viewCenter = centre
    }
    Entity {
        id: world
        components: RenderSettings {
            id: settings
            activeFrameGraph: ForwardRenderer { camera: eye; clearColor: "blue" }
        }
        Camera { id: eye; projectionType: CameraLens.OrthographicProjection }
        %1
    }
})";

constexpr const char *Quick3DView = R"(View3D {
    id: view; anchors.fill: parent
    environment: SceneEnvironment { backgroundMode: SceneEnvironment.Color; clearColor: "blue" }
    function look(centre, reach, from) {
        eye.horizontalMagnification = eye.verticalMagnification = side / 2 / reach
        eye.clipNear = reach; eye.clipFar = 7 * reach
        eye.position = centre.plus(from.times(4 * reach))
        eye.eulerRotation.y = Math.atan2(from.x, from.z) * 180 / Math.PI
    }
    OrthographicCamera { id: eye; DirectionalLight { id: sun; eulerRotation: "-30,-25,0" } }
    Node {
        id: world
        %1
    }
})";

QString scriptOf(QVector3D vector)
{
    return QString::asprintf("Qt.vector3d(%.9g, %.9g, %.9g)", vector.x(), vector.y(), vector.z());
}

} // namespace

Studio::Studio(const QString &content)
    : QmlScene(sceneOf(
          QString("Window { property int side: %1; width: side; height: side; visible: true\n"
                  "HELPERS\n%2 }")
              .arg(Side)
              .arg(QString(usesQuick3D ? Quick3DView : Qt3DView).arg(content))))
{
    look({}, 2);
    QVERIFY(window() && QTest::qWaitForWindowExposed(window()));
}

void Studio::look(QVector3D centre, float reach, QVector3D from)
{
    m_centre = centre;
    m_from = from;
    m_reach = reach;
    run(QString("view.look(%1, %2, %3)")
            .arg(scriptOf(centre))
            .arg(reach, 0, 'g', 9)
            .arg(scriptOf(from)));
}

void Studio::put(const QString &id, const ClipKit::Placement &placement)
{
    const QQuaternion &turn = placement.rotation;
    run(QString("put(%1, %2, Qt.quaternion(%3, %4, %5, %6), %7)")
            .arg(id, scriptOf(placement.translation))
            .arg(turn.scalar())
            .arg(turn.x())
            .arg(turn.y())
            .arg(turn.z())
            .arg(scriptOf(placement.scale)));
}

QPointF Studio::pixelOf(QVector3D point) const
{
    const QVector3D offset = (point - m_centre) / m_reach;
    const float right = QVector3D::dotProduct(offset, {m_from.z(), 0, -m_from.x()});
    return QPointF(1 + right, 1 - offset.y()) * Side / 2;
}

void Studio::waitForFrames(int count)
{
    int frames = 0;
    QEventLoop loop;
    QObject::connect(window(), &QQuickWindow::frameSwapped, &loop, [&] {
        window()->update();
        if (++frames >= count)
            loop.quit();
    });
    window()->update();
    loop.exec();
}

QImage Studio::picture()
{
    waitForFrames(8);
    const QImage image = window()->grabWindow();
    if (const QString folder = qEnvironmentVariable("CLIPKIT_PICTURES"); !folder.isEmpty()) {
        static int number = 0;
        const QString tag = QString(QTest::currentDataTag()).remove(QRegularExpression("\\W"));
        image.save(QString::asprintf("%s/%s-%03d-%s-%s.png", qPrintable(folder),
                                     qgetenv("QT3D_RENDERER").data(), ++number,
                                     QTest::currentTestFunction(), qPrintable(tag)));
    }
    return image;
}

QRectF outlineIn(const QImage &picture, QRgb background)
{
    QRect outline;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (picture.pixel(x, y) != background)
                outline |= QRect(x, y, 1, 1);
        }
    }
    return outline;
}

double errorOfOutline(Studio &studio, QVector3D min, QVector3D max)
{
    const QRectF wanted = QRectF(studio.pixelOf(min), studio.pixelOf(max)).normalized();
    const QRectF drawn = outlineIn(studio.picture());
    return std::max({std::abs(drawn.left() - wanted.left()), std::abs(drawn.top() - wanted.top()),
                     std::abs(drawn.right() - wanted.right()),
                     std::abs(drawn.bottom() - wanted.bottom())});
}

int distanceOf(const QColor &a, const QColor &b)
{
    return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()),
                     std::abs(a.blue() - b.blue())});
}

void RendererTest::initTestCase_data()
{
    // Qt 3D asks only once what the graphics card can do, so this takes a process of its own.
    if (qEnvironmentVariableIsSet("CLIPKIT_OPENGL_ES")) {
        QSurfaceFormat format;
        format.setRenderableType(QSurfaceFormat::OpenGLES);
        format.setVersion(3, 0);
        format.setDepthBufferSize(24);
        QSurfaceFormat::setDefaultFormat(format);
        QOpenGLContext context;
        context.setFormat(format);
        QVERIFY(context.create() && context.isOpenGLES());
    }
    QTest::addColumn<QByteArray>("renderer");
#ifdef CLIPKIT_HAS_QT3D
    // Before that, it draws no material at all on OpenGL ES.
    if (!qEnvironmentVariableIsSet("CLIPKIT_OPENGL_ES") || QT_VERSION >= QT_VERSION_CHECK(6, 5, 3))
        QTest::newRow("rhi") << QByteArray("rhi");
    QTest::newRow("opengl") << QByteArray("opengl");
#endif
#ifdef CLIPKIT_HAS_QUICK3D
    QTest::newRow("quick3d") << QByteArray("quick3d");
#endif
}

void RendererTest::init()
{
    if (QGuiApplication::platformName() == "offscreen")
        QSKIP("Scene3D needs a window system.");
    QFETCH_GLOBAL(QByteArray, renderer);
    qputenv("QT3D_RENDERER", renderer);
    usesQuick3D = renderer == "quick3d";
    m_warnings.emplace();
}

void RendererTest::cleanup()
{
    QStringList warnings = m_warnings ? m_warnings->take() : QStringList();
    m_warnings.reset();
    usesQuick3D = false;
    warnings.removeAll("Initializing RHI with OpenGL backend"); // a Qt3DWindow always says so
    QVERIFY2(warnings.isEmpty(), qPrintable(warnings.join('\n')));
}

} // namespace Testing
