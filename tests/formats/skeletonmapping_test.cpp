#include "formats/files.h"
#include "formats/rig.h"

#include <QtGui/QGuiApplication>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>
#include <QtQuick/QQuickView>

using namespace ClipKit;
using namespace Testing;

class SkeletonMappingTest : public QObject
{
    Q_OBJECT

    /// A SkeletonMapping's poses only show in the skinning palette. So a shader compares that with
    /// the expected pose, and paints a stripe for each joint: green if it matches, or else red.
    static QString judgeOf(const QList<QMatrix4x4> &pose, double allowed)
    {
        QStringList matrices;
        for (const QMatrix4x4 &matrix : pose) {
            QStringList numbers;
            for (int i = 0; i < 16; ++i)
                numbers.append(QString::number(matrix.constData()[i], 'e', 8));
            matrices.append("mat4(" + numbers.join(',') + ')');
        }
        return QString(R"(#version 150
            uniform mat4 skinningPalette[100];
            const mat4 expected[%1] = mat4[](%2);
            in float across;
            out vec4 color;
            void main() {
                int joint = int(across * %1.0);
                mat4 off = skinningPalette[joint] - expected[joint];
                float error = max(length(off[0]) + length(off[1]) + length(off[2]), length(off[3]));
                color = error < %3 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
            })")
            .arg(pose.size())
            .arg(matrices.join(','))
            .arg(allowed);
    }

    static void verifyPlays(const JointTree &rig, const QString &path, const QString &animation,
                            double allowed)
    {
        constexpr float Phase = 0.37F;
        const AnimationClip clip = *readClipFile(path)->clipNamed(animation);
        QQuickView view;
        view.engine()->addImportPath(CLIPKIT_QML_PATH);
        view.setInitialProperties(
            {{"clipSource", QUrl::fromLocalFile(path)},
             {"animation", animation},
             {"joints", rig.qml()},
             {"judge", judgeOf(rig.pose(clip, Phase * clip.length()), allowed)}});
        view.setSource(QUrl::fromLocalFile(dataPath("palette.qml")));
        QCOMPARE(view.status(), QQuickView::Ready);
        // Qt 3D crashes if its frame graph, which is deleted late, outlives the window.
        const auto unload = qScopeGuard([&view] {
            view.setSource({});
            QTest::qWait(200);
        });
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));

        const auto stripesOf = [&](Qt::GlobalColor color) {
            const QImage image = view.grabWindow();
            int count = 0;
            for (int i = 0; i < rig.joints.size(); ++i)
                count +=
                    image.pixelColor(int((i + 0.5) * image.width() / double(rig.joints.size())), 10)
                    == color;
            return count;
        };
        QTRY_VERIFY_WITH_TIMEOUT(stripesOf(Qt::red) > 0, 10'000);
        const auto *skeleton = view.rootObject()->property("skeleton").value<QObject *>();
        QTRY_COMPARE_WITH_TIMEOUT(skeleton->property("jointCount").toInt(), rig.joints.size(),
                                  10'000);
        view.rootObject()->setProperty("phase", Phase);
        QTRY_COMPARE_WITH_TIMEOUT(stripesOf(Qt::green), rig.joints.size(), 10'000);
    }

private slots:
    void initTestCase()
    {
        if (QGuiApplication::platformName() == "offscreen")
            QSKIP("Scene3D needs a window system.");
        JointTree::registerSkeleton();
        // Only this renderer supplies the palette.
        qputenv("QT3D_RENDERER", "opengl");
        QQuickWindow::setGraphicsApi(QSGRendererInterface::OpenGL);
    }

    void aClipWithJointIndicesPlays()
    {
        verifyPlays({{{"hip"}, {"knee", 0, {0, 1, 0}}}}, dataPath("qt3d.json"), "Bend", 0.001);
    }

    void theFoxPlays()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QString path = sharedPath("data/gltf/Fox.glb");
        verifyPlays(JointTree::ofModel(path), path, "Run", 0.01); // it is about 150 long
    }
};

CLIPKIT_TEST(SkeletonMappingTest)
#include "skeletonmapping_test.moc"
