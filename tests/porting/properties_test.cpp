#include "clip/nearestname.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/testing.h"

using namespace Testing;

/// Whatever property Qt Quick can animate, beside Qt Quick.
class PropertiesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachMovesAsInQtQuick_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<double>("to");
        for (const char *path :
             {"font.pixelSize", "font.letterSpacing", "font.weight", "Layout.preferredWidth",
              "anchors.leftMargin", "icon.width", "image.sourceSize.width", "grid.m14"})
            QTest::newRow(path) << path << 30.0;
        QTest::newRow("tint.hsvValue") << "tint.hsvValue" << 0.2;
    }
    void eachMovesAsInQtQuick()
    {
        QFETCH(QString, path);
        QFETCH(double, to);
        HandDriver driver;
        WarningLog warnings;
        QmlScene scene(
            QString(
                R"(import QtQuick; import QtQuick.Layouts; import QtQuick.Templates; import ClipKit
            Item {
                id: root
                property int size: 10
                component Subject: Button { font.pixelSize: root.size; font.weight: 10; Layout.preferredWidth: 10
                    property Image image: Image { sourceSize.width: 10 }
                    property matrix4x4 grid; property color tint: "red" }
                component Move: NumberAnimation { property: "%1"; to: %2; duration: 100 }
                Subject { id: real } Subject { id: ported } Subject { id: baked } Subject { id: keyed }
                Move { target: real; running: true }
                QuickClipAnimator { Move { target: ported; running: true } }
                ClipPlayer { running: true; Clip { QuickChannels { Move { target: baked } } } }
                ClipPlayer { id: byName; target: keyed
                    Clip { NumberChannel { id: keys; name: "%1"; times: [0, 0.1]; values: [1, 1]; interpolation: KeyFrame.Linear } } }
                Component.onCompleted: { keys.values = [keyed.%1, %2]; byName.start() }
            })")
                .arg(path)
                .arg(to));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const double from = scene.run("keys.values[0]").toDouble();
        driver.step(0);
        for (int step = 1; step <= 2; ++step) {
            driver.step(50);
            const double expected = scene.run("real." + path).toDouble();
            VERIFY_NEAR(expected, std::lerp(from, to, step / 2.0), 0.5 + 1e-9);
            for (const char *side : {"ported.", "baked.", "keyed."})
                VERIFY_NEAR(scene.run(side + path).toDouble(), expected, 1e-4);
        }
        // Its binding stays, as it does there.
        QCOMPARE(
            scene.run("size = 12; [real, ported, baked, keyed].map(s => s.font.pixelSize).join()"),
            "12,12,12,12");
        QCOMPARE(warnings.take(), QStringList());
    }

    void aSizeOfWholeNumbersMovesWhole()
    {
        QmlScene scene(R"(import QtQuick; import ClipKit
            Image { id: image; ClipPlayer { id: player; target: image
                Clip { Vector2DChannel { name: "sourceSize"; times: [0, 1]; values: [10, 20, 30, 60] } } } })");
        QCOMPARE(scene.run("player.seek(0.5); sourceSize").toSize(), QSize(20, 40));
    }

#ifdef CLIPKIT_HAS_QT3D
    void anOrbitLeavesTheNextShotLevel()
    {
        QmlScene scene(R"(import QtQuick; import Qt3D.Render; import ClipKit.Qt3D
            Entity { Camera { id: camera }
                ClipPlayer { id: player; target: camera; Clip { FollowPath { closed: true; lookAt: Qt.vector3d(0, 0, 0)
                    points: [[8, 3, 0], [0, 3, 8], [-8, 3, 0], [0, 3, -8]] } } } })");
        for (int i = 0; i <= 20; ++i) {
            scene.run(QString("player.seek(player.length * %1 / 20)").arg(i));
            QCOMPARE(scene.run("camera.upVector").value<QVector3D>(), QVector3D(0, 1, 0));
        }
    }
#endif

    void onlyANearNameIsSuggested_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("nearest");
        for (const auto &[name, nearest] : {std::pair{"text", ""},
                                            {"volume", ""},
                                            {"opactiy", "opacity"},
                                            {"WIDTH", "width"},
                                            {"widht", "width"},
                                            {"Hips", "mixamorig:Hips"}})
            QTest::newRow(name) << name << nearest;
    }
    void onlyANearNameIsSuggested()
    {
        QFETCH(QString, name);
        QFETCH(QString, nearest);
        QCOMPARE(ClipKit::Internal::suggestion(name, {"x", "opacity", "width", "mixamorig:Hips"})
                     .section('"', 1, 1),
                 nearest);
    }
};

CLIPKIT_TEST(PropertiesTest)
#include "properties_test.moc"
