#include "formats/files.h"

#include <Qt3DCore/QJoint>
#include <QtCore/QTemporaryDir>
#include <QtGui/QGuiApplication>
#include <QtGui/QMatrix4x4>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>
#include <QtQuick/QQuickView>

using namespace Testing;

/// Qt 3D's loaders work only in a scene that is rendered.
class LoadersTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Shows a scene in which `player` plays `bend` on the entity `body`, until the knee is bent.
    QStringList warningsOfPlaying(const QString &player)
    {
        const QString source = QString(R"(import QtQuick
            import QtQuick.Scene3D
            import Qt3D.Core
            import Qt3D.Render
            import ClipKit.Qt3D
            Scene3D {
                width: 50; height: 50
                aspects: ["animation"]
                readonly property QtObject hip: bones.rootJoint
                Entity {
                    components: RenderSettings { activeFrameGraph: RenderSurfaceSelector { ClearBuffers {} } }
                    AnimationClip {
                        id: bend
                        Vector3DChannel { name: "Location"; node: "knee"; times: [0, 1]; values: [7, 0, 0, 7, 1, 0] }
                        Vector3DChannel { name: "Location"; node: "nose"; times: [0]; values: [0, 0, 0] }
                    }
                    Entity {
                        id: body
                        components: Armature {
                            skeleton: SkeletonLoader { id: bones; source: Qt.resolvedUrl("leg.gltf"); createJointsEnabled: true }
                        }
                    }
                    %1
                }
            })")
                                   .arg(player);
        WarningLog log;
        QQuickView view;
        view.engine()->addImportPath(CLIPKIT_QML_PATH);
        view.setSource(
            QUrl::fromLocalFile(writeFile(m_folder.filePath("scene.qml"), source.toUtf8())));
        view.show();
        const auto isBent = [&view] {
            const auto *hip = qobject_cast<Qt3DCore::QJoint *>(
                view.rootObject()->property("hip").value<QObject *>());
            return hip && qFuzzyCompare(hip->childJoints().first()->translation().x(), 7);
        };
        QStringList warnings;
        if (!QTest::qWaitFor(isBent, 30'000))
            warnings = log.take() << "the knee did not move";
        // Qt 3D crashes if its frame graph, which is deleted late, outlives the window.
        view.setSource({});
        QTest::qWait(200);
        return warnings + log.take().filter("scene.qml");
    }

private slots:
    void initTestCase()
    {
        if (QGuiApplication::platformName() == "offscreen")
            QSKIP("Scene3D needs a window system.");
        const QByteArray identity(reinterpret_cast<const char *>(QMatrix4x4().constData()), 64);
        writeFile(m_folder.filePath("leg.bin"), identity + identity);
        writeFile(m_folder.filePath("leg.gltf"), R"({"asset": {"version": "2.0"},
            "nodes": [{"name": "hip", "children": [1]}, {"name": "knee"}],
            "skins": [{"joints": [0, 1], "inverseBindMatrices": 0}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "MAT4"}],
            "bufferViews": [{"buffer": 0, "byteLength": 128}],
            "buffers": [{"uri": "leg.bin", "byteLength": 128}]})");
    }

    void jointsArePlayedOnceTheyHaveLoaded_data()
    {
        QTest::addColumn<QString>("player");
        QTest::newRow("AutoChannelMapper") << R"(Entity { components: ClipAnimator {
            clip: bend; loops: ClipAnimator.Infinite
            channelMapper: AutoChannelMapper { target: body }
            Component.onCompleted: start()
        } })";
        QTest::newRow("ClipPlayer")
            << "ClipPlayer { clip: bend; target: body; loops: -1; running: true }";
    }
    void jointsArePlayedOnceTheyHaveLoaded()
    {
        QFETCH(QString, player);
        const QStringList warnings = warningsOfPlaying(player);
        // Only of the joint that is still missing then.
        QVERIFY2(warnings.size() == 1, qPrintable(warnings.join('\n')));
        VERIFY_CONTAINS(warnings[0], "node \"nose\" is not played");
    }
};

CLIPKIT_TEST(LoadersTest)
#include "loaders_test.moc"
