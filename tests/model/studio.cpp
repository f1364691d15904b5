#include "model/studio.h"

#include <Qt3DRender/QCamera>
#include <QtCore/QRegularExpression>
#include <QtGui/QGuiApplication>
#include <QtTest/QSignalSpy>

namespace Testing {

Studio::Studio(const QString &content)
    : QmlScene(sceneOf(QString(R"(Window {
    width: %1; height: %1; visible: true
    Scene3D {
        id: view; anchors.fill: parent; multisample: false
        aspects: ["animation", "input"]; cameraAspectRatioMode: Scene3D.UserAspectRatio
        Entity {
            id: world
            components: RenderSettings {
                id: settings
                activeFrameGraph: ForwardRenderer { camera: eye; clearColor: "blue" }
            }
            Camera { id: eye }
            %2
        }
    }
})")
                           .arg(Side)
                           .arg(content)))
{
    look({}, 2);
    QVERIFY(window() && QTest::qWaitForWindowExposed(window()));
}

void Studio::look(QVector3D centre, float reach, QVector3D from)
{
    m_centre = centre;
    m_from = from;
    m_reach = reach;
    if (auto *camera = object<Qt3DRender::QCamera>("eye")) {
        camera->lens()->setOrthographicProjection(-reach, reach, -reach, reach, reach, 7 * reach);
        camera->setPosition(centre + 4 * reach * from);
        camera->setViewCenter(centre);
    }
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

int distanceOf(const QColor &a, const QColor &b)
{
    return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()),
                     std::abs(a.blue() - b.blue())});
}

void RendererTest::initTestCase_data()
{
    QTest::addColumn<QByteArray>("renderer");
    QTest::newRow("rhi") << QByteArray("rhi");
    QTest::newRow("opengl") << QByteArray("opengl");
}

void RendererTest::init()
{
    if (QGuiApplication::platformName() == "offscreen")
        QSKIP("Scene3D needs a window system.");
    QFETCH_GLOBAL(QByteArray, renderer);
    qputenv("QT3D_RENDERER", renderer);
    m_warnings.emplace();
}

void RendererTest::cleanup()
{
    QStringList warnings = m_warnings ? m_warnings->take() : QStringList();
    m_warnings.reset();
    warnings.removeAll("Initializing RHI with OpenGL backend"); // a Qt3DWindow always says so
    QVERIFY2(warnings.isEmpty(), qPrintable(warnings.join('\n')));
}

} // namespace Testing
