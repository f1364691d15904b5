#include "support/accuracy.h"
#include "support/qmlscene.h"
#include "support/testing.h"

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>
#include <QtCore/QLibraryInfo>
#include <QtCore/QProcess>

using namespace Testing;

/// Clips on what Qt Quick 3D imports, whose nodes have no names.
class Quick3DTest : public QObject
{
    Q_OBJECT

    static QString sceneFor(const QString &model, const QString &file)
    {
        return QStringLiteral(R"(import QtQuick
            import QtQuick3D
            import QtQuick3D.AssetUtils
            import ClipKit as Kit
            Node {
                property url file: "%2"
                %1
                Kit.ClipPlayer { id: player; target: model; Kit.Clip { id: clip; source: file } }
                function all(node) {
                    return [node].concat(...Array.from(node.children).filter(n => n instanceof Node).map(all))
                }
                function positions() { return all(model).map(node => node.scenePosition) }
                function weights() {
                    return [].concat(...all(model).map(n => Array.from(n.morphTargets ?? []))).map(t => t.weight)
                }
            })")
            .arg(model, QUrl::fromLocalFile(file).toString());
    }

    /// Empty without balsam.
    static QString modelFor(const QString &file, bool balsam, const QTemporaryDir &folder)
    {
        if (!balsam)
            return "RuntimeLoader { id: model; source: file }";
        QProcess tool;
        tool.start(QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/balsam",
                   {"-o", folder.path(), file});
        if (!tool.waitForFinished())
            return {};
        return QStringLiteral("Loader3D { id: model; source: 'file://%1' }")
            .arg(folder.filePath(QDir(folder.path()).entryList({"*.qml"}).value(0)));
    }

    /// Hips that have a triangle and two children. One key takes a node to (1, 5, 0).
    static QString rigFile(const QTemporaryDir &folder, const QString &name,
                           const QString &children, int moved = 0)
    {
        const std::array<float, 10> numbers{0, 1, 5, 0, 0, 1, 0, 0, 0, 1};
        QFile file(folder.filePath(name));
        if (file.open(QIODevice::WriteOnly)) {
            file.write(
                QString(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                "nodes": [{"name": "Hips", "mesh": 0, "children": [1, 2]}, %1],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 2}}]}],
                "buffers": [{"byteLength": 40, "uri": "data:application/octet-stream;base64,%3"}],
                "bufferViews": [{"buffer": 0, "byteLength": 4}, {"buffer": 0, "byteOffset": 4, "byteLength": 36}],
                "accessors": [
                    {"bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR", "min": [0], "max": [0]},
                    {"bufferView": 1, "componentType": 5126, "count": 1, "type": "VEC3"},
                    {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"}],
                "animations": [{"samplers": [{"input": 0, "output": 1}],
                    "channels": [{"sampler": 0, "target": {"node": %2, "path": "translation"}}]}]})")
                    .arg(children, QString::number(moved),
                         QByteArray(reinterpret_cast<const char *>(numbers.data()), sizeof numbers)
                             .toBase64())
                    .toUtf8());
        }
        return file.fileName();
    }

    static void addRows(const QString &file)
    {
        for (const bool balsam : {false, true})
            QTest::addRow("%s, %s", qPrintable(QFileInfo(file).fileName()),
                          balsam ? "balsam" : "loader")
                << file << balsam;
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (!QmlScene("import QtQuick3D.AssetUtils\nRuntimeLoader {}").root())
            QSKIP("This Qt has no Qt Quick 3D.");
        if (!QFile::exists(QLibraryInfo::path(QLibraryInfo::PluginsPath) + "/assetimporters"))
            QSKIP("This Qt Quick 3D has no importers.");
    }

    void everyNodeIsWhereItShouldBe_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("balsam");
        addRows(fixturePath("../examples/models/pip.glb"));
        for (const char *name :
             {"gltf/Fox.glb", "gltf/RiggedFigure.gltf", "characters/RobotExpressive.glb"})
            addRows(sharedPath(QStringLiteral("data/") + name));
    }
    void everyNodeIsWhereItShouldBe()
    {
        QFETCH(QString, file);
        QFETCH(bool, balsam);
        if (!file.endsWith("pip.glb"))
            SKIP_WITHOUT_SHARED_DATA();
        const QTemporaryDir folder;
        const QString model = modelFor(file, balsam, folder);
        if (model.isEmpty())
            QSKIP("This Qt has no balsam.");
        QmlScene scene(sceneFor(model, file));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QTest::qWait(50); // the imported timelines have moved it
        WarningLog log;

        const QJsonArray poses =
            QJsonDocument::fromJson(readFile(file.section('.', 0, -2) + ".poses.json"))["poses"]
                .toArray();
        QVERIFY(!poses.isEmpty());
        for (const auto &entry : poses) {
            const QJsonObject pose = entry.toObject();
            scene.run(QStringLiteral("clip.animationIndex = %1").arg(pose["animation"].toInt()));
            QCoreApplication::processEvents();
            scene.run(QStringLiteral("player.seek(%1)").arg(pose["time"].toDouble(), 0, 'g', 12));
            QTest::qWait(20);
            const QVariantList actual = scene.run("positions()").toList();
            double size = 0;
            double worst = 0;
            for (const auto &position : pose["positions"].toArray()) {
                const QJsonArray point = position.toArray();
                const QVector3D expected(point[0].toDouble(), point[1].toDouble(),
                                         point[2].toDouble());
                double nearest = qInf();
                for (const QVariant &shown : actual)
                    nearest = std::min(nearest, distance(shown.value<QVector3D>(), expected));
                worst = std::max(worst, nearest);
                size = std::max(size, double(expected.length()));
            }
            // A node ignores a turn of under 0.04°, or 7e-4, and a limb is several nodes.
            VERIFY_NEAR(worst / size, 0, 3e-3);
        }
        QCOMPARE(log.take().join(" "), "");
    }

    void clipsOfOtherFilesFindNodesByName_data()
    {
        QTest::addColumn<bool>("balsam");
        QTest::newRow("loader") << false;
        QTest::newRow("balsam") << true;
    }
    void clipsOfOtherFilesFindNodesByName()
    {
        QFETCH(bool, balsam);
        const QTemporaryDir folder;
        const QString left = R"({"name": "Arm.L", "translation": [1, 0, 0]})";
        const QString right = R"({"name": "Arm.R", "translation": [-1, 0, 0]})";
        const QString file = rigFile(folder, "model.gltf", left + ',' + right);
        const QString model = modelFor(file, balsam, folder);
        if (model.isEmpty())
            QSKIP("This Qt has no balsam.");
        // In this file the left arm is the second, and rises by 5.
        const QString motion = "file://" + rigFile(folder, "motion.gltf", right + ',' + left, 2);
        QmlScene scene(
            sceneFor(model + "\nproperty Kit.Clip other: Kit.Clip { source: '" + motion + R"(' }
            property Kit.Clip written: Kit.Clip {
                Kit.NumberChannel { node: "Arm.R"; name: "y"; times: [0]; values: [7] }
            }
            function heightAt(x) { return all(model).find(node => node.x === x).y })",
                     file));
        WarningLog log;
        scene.run("player.clip = other; player.seek(0)");
        QCOMPARE(scene.run("[heightAt(1), heightAt(-1)].join()"), "5,0");
        scene.run("player.clip = written; player.seek(0)");
        QCOMPARE(scene.run("heightAt(-1)"), 7);
        QCOMPARE(log.take(), QStringList());
    }

    void aMatchByPositionAloneIsToldOf()
    {
        const QTemporaryDir folder;
        const QString file = rigFile(folder, "model.gltf", "{}, {}");
        const QString motion = rigFile(folder, "motion.gltf", R"({"name": "A"}, {"name": "B"})", 2);
        WarningLog log;
        QmlScene scene(
            sceneFor("RuntimeLoader { id: model; source: 'file://" + file + "' }", motion));
        scene.run("player.seek(0)");
        VERIFY_CONTAINS(log.take().join(' '), "\"B\" is found in RuntimeLoader only by its place");
    }

    void aMirroredNodeHasTheFilesNumbers()
    {
        const QTemporaryDir folder;
        // The file's own timeline moves it.
        const QString file =
            rigFile(folder, "model.gltf", R"({"name": "Door", "scale": [-1, 1, 1]}, {})", 1);
        QmlScene scene(sceneFor(R"(RuntimeLoader { id: model; source: file }
            property Kit.Clip unturned: Kit.Clip {
                Kit.QuaternionChannel { node: "Door"; name: "Rotation"; times: [0]; values: [Qt.quaternion(1, 0, 0, 0)] }
            })",
                                file));
        QTest::qWait(50);
        scene.run("player.clip = unturned; player.seek(0)");
        QCOMPARE(scene
                     .run("all(model).find(node => node.scale.x < "
                          "0).mapDirectionToScene(Qt.vector3d(1, 2, 3))")
                     .value<QVector3D>()
                     .normalized(),
                 QVector3D(-1, 2, 3).normalized());
    }

    void morphTargetsPlay()
    {
        SKIP_WITHOUT_SHARED_DATA();
        QmlScene scene(sceneFor("RuntimeLoader { id: model; source: file }",
                                sharedPath("data/gltf/AnimatedMorphCube.gltf")));
        const QJsonValue channel = QJsonDocument::fromJson(
            readFile(sharedPath("data/gltf/AnimatedMorphCube.expected.json")))["channels"][0];
        for (qsizetype i = 0; i < channel["times"].toArray().size(); ++i) {
            scene.run(
                QStringLiteral("player.seek(%1)").arg(channel["times"][i].toDouble(), 0, 'g', 12));
            const QVariantList weights = scene.run("weights()").toList();
            QCOMPARE(weights.size(), 2);
            for (qsizetype target = 0; target < 2; ++target)
                VERIFY_NEAR(weights[target].toDouble(), channel["values"][i][target].toDouble(),
                            1e-5);
        }
    }

    void aNewSourceIsFollowed()
    {
        QmlScene scene(
            sceneFor("RuntimeLoader { id: model }", fixturePath("../examples/models/pip.glb")));
        WarningLog log;
        scene.run("clip.animationName = 'Wave'; player.seek(0.6)");
        QCoreApplication::processEvents();
        scene.run("model.source = file");
        QTRY_VERIFY(scene.run("Math.max(...weights())").toDouble() > 0.5);
        QCOMPARE(log.take(), QStringList());
    }
};

CLIPKIT_TEST(Quick3DTest)
#include "quick3d_test.moc"
