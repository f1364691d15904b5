#include "formats/files.h"
#include "formats/program.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>

using namespace ClipKit;
using namespace Testing;

/// What `clipkit convert` does to files that are there, and to the models that clips go into.
class ConvertingTest : public QObject, ProgramUser
{
    Q_OBJECT

    QString copy(const QString &from, const QString &name) const
    {
        return writeFile(m_folder.filePath(name), readFile(from));
    }

    QList<AnimationClip> clipsOf(const QString &name) const
    {
        return readClipFile(m_folder.filePath(name))->clips;
    }

    void writeLift(const QString &name, const QString &clipName, float height) const
    {
        AnimationClip clip{
            Vector3DChannel("Location").node("Face").key(0, {}).key(1, {0, height, 0})};
        clip.setName(clipName);
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath(name), {{clip}})));
    }

private slots:
    void nothingIsDestroyedWithoutForce_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("loss");
        const auto row = [](const char *name, const char *loss) {
            QTest::newRow(name) << name << readFile(dataPath(name)) << loss;
        };
        row("model.glb", "would lose its mesh 0, node \"Arm\"");
        row("version1.clipkit", "would lose its animation \"Caf");
        row("qt3d.json", "would lose its animation");
        row("hop.qml", "by hand");
        row("arm.bvh", "another motion");
        QTest::newRow("foreign") << "package.json" << QByteArray("{\"name\": 1}")
                                 << "cannot be read";
    }
    void nothingIsDestroyedWithoutForce()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, loss);
        const QString path = writeFile(m_folder.filePath(name), content);
        const Outcome outcome = run({"convert", dataPath("wave.anim"), name});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, loss);
        VERIFY_CONTAINS(outcome.errors, "--force");
        QCOMPARE(readFile(path), content);
        QCOMPARE(run({"convert", dataPath("wave.anim"), name, "--force"}).status, 0);
        QVERIFY(readFile(path) != content);
    }

    void aClipKeepsItsOwnAbsoluteTolerance()
    {
        AnimationClip clip{NumberChannel("x").key(0, 0).key(1, 1)};
        clip.setTolerance({.absolute = 0.25});
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("own.clipkit"), {{clip}})));
        QCOMPARE(run({"convert", "own.clipkit", "kept.clipkit"}).status, 0);
        QVERIFY(clipsOf("kept.clipkit").value(0).tolerance() == clip.tolerance());
        QCOMPARE(run({"convert", "own.clipkit", "told.clipkit", "--tolerance", "0.5"}).status, 0);
        QVERIFY(clipsOf("told.clipkit").value(0).tolerance() == Tolerance{0.5});
    }

    void anEditedClipReplacesItsOwnEarlierExport()
    {
        for (const float height : {1.F, 2.F}) {
            writeLift("lift.clipkit", "Lift", height);
            for (const char *out : {"again.glb", "again.json", "again.clipkit", "Again.qml"})
                QCOMPARE(run({"convert", "lift.clipkit", out}).status, 0);
            QCOMPARE(run({"convert", "lift.clipkit", "with.glb", "--model", dataPath("model.glb")})
                         .status,
                     0);
        }
        VERIFY_VALUE(clipsOf("with.glb").value(2).valueAt("Location", 1), QVector3D(0, 2, 0));
    }

    void anAnimationGoesBackIntoItsModelBesideTheOthers()
    {
        copy(dataPath("model.glb"), "own.glb");
        const QList<AnimationClip> before = clipsOf("own.glb");
        QCOMPARE(run({"convert", "own.glb", "slide.clipkit", "--animation", "Slide"}).status, 0);
        ClipFile slide = *readClipFile(m_folder.filePath("slide.clipkit"));
        slide.clips[0].setLength(5);
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("slide.clipkit"), slide)));
        QCOMPARE(run({"convert", "slide.clipkit", "own.glb"}).status, 0);
        QCOMPARE(clipsOf("own.glb").value(0), before[0]);
        QCOMPARE(clipsOf("own.glb").value(1).length(), 5);

        QCOMPARE(run({"convert", "own.glb", "own.glb", "--animation", "1", "--simplify"}).status,
                 0);
        QCOMPARE(clipsOf("own.glb").size(), 2);
        QCOMPARE(run({"convert", "slide.clipkit", "own.glb", "--force"}).status, 0);
        QCOMPARE(clipsOf("own.glb").size(), 1);
    }

    void animationsOfOneNameKeepTheirPlaces()
    {
        writeFile(m_folder.filePath("twins.gltf"), edited("model.gltf", "Slide", "All"));
        const QList<AnimationClip> twins = clipsOf("twins.gltf");
        QCOMPARE(
            run({"convert", "twins.gltf", "a.glb", "--animation", "1", "--model", "twins.gltf"})
                .status,
            0);
        QCOMPARE(clipsOf("a.glb"), twins);
        QCOMPARE(run({"convert", "twins.gltf", "twin.clipkit", "--animation", "1"}).status, 0);
        QCOMPARE(run({"convert", "twin.clipkit", "b.glb", "--model", "twins.gltf"}).status, 0);
        QCOMPARE(clipsOf("b.glb"), twins);
        writeLift("third.clipkit", "All", 9);
        VERIFY_CONTAINS(run({"convert", "third.clipkit", "c.glb", "--model", "twins.gltf"}).errors,
                        "not clear which");
        QCOMPARE(clipsOf("c.glb").mid(0, 2), twins);
    }

    void aSpoiltAnimationStaysInItsModel()
    {
        writeFile(m_folder.filePath("spoilt.gltf"), edited("model.gltf", "STEP", "CATMULL"));
        writeLift("slide2.clipkit", "Slide", 3);
        QCOMPARE(run({"convert", "slide2.clipkit", "kept.glb", "--model", "spoilt.gltf"}).status,
                 0);
        const QJsonValue animation =
            gltfJsonOf(readFile(m_folder.filePath("kept.glb"))).value("animations")[0];
        QCOMPARE(animation["samplers"][0]["interpolation"], "CATMULL");
    }

    void whatSampleWritesIsReadBack()
    {
        const QString csv = run({"sample", dataPath("model.glb"), "--rate", "7"}).output;
        writeFile(m_folder.filePath("table.csv"), csv.toUtf8());
        QCOMPARE(run({"convert", "table.csv", "table.clipkit"}).status, 0);
        QCOMPARE(run({"sample", "table.clipkit", "--times=2"}).output,
                 run({"sample", dataPath("model.glb"), "--times=2"}).output);
    }

    void referenceModelsDoNotGrow()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const QString line : {"gltf/Fox.glb", "characters/Mannequin.glb",
                                   "characters/RobotExpressive.glb --simplify",
                                   "characters/Robot_meshopt.glb --simplify"}) {
            const QStringList words = line.split(' ');
            const QString in = sharedPath("data/" + words[0]);
            QCOMPARE(run(QStringList{"convert", in, "size.glb", "--force"} + words.mid(1)).status,
                     0);
            const qint64 size = QFileInfo(m_folder.filePath("size.glb")).size();
            qInfo() << line << QFileInfo(in).size() << "bytes became" << size;
            QVERIFY(size <= QFileInfo(in).size());
        }
    }

    void worldPositionsMatchEveryReferencePose()
    {
        SKIP_WITHOUT_SHARED_DATA();
        QStringList paths;
        for (const char *folder : {"gltf", "bvh", "characters", "pointer"})
            paths += sharedFiles(folder, {"*.poses.json"});
        paths.append(sharedPath("data/characters/Robot_gltfpack.poses.json")); // for Robot_meshopt
        double worst = 0;
        for (const QString &path : std::as_const(paths)) {
            const bool isMeshopt = &path == &std::as_const(paths).last();
            const QJsonDocument expected = QJsonDocument::fromJson(readFile(path));
            const QString file = QFileInfo(path).dir().filePath(
                isMeshopt ? "Robot_meshopt.glb" : expected["file"].toString());
            for (const QJsonValue pose : expected["poses"].toArray()) {
                const Outcome outcome =
                    run({"sample", file, "--world", "--format=json", "--animation",
                         QString::number(pose["animation"].toInt()), "--times",
                         QString::number(pose["time"].toDouble(), 'g', 17)});
                const QJsonArray nodes =
                    QJsonDocument::fromJson(outcome.output.toUtf8())["nodes"].toArray();
                QVERIFY2(nodes.size() == expected["nodes"].toArray().size(),
                         qPrintable(file + outcome.errors));
                double size = 1e-3;
                double error = 0;
                for (qsizetype node = 0; node < nodes.size(); ++node) {
                    QCOMPARE(nodes[node]["name"], expected["nodes"][node]);
                    for (int axis = 0; axis < 3; ++axis) {
                        const double wanted = pose["positions"][node][axis].toDouble();
                        size = std::max({size,
                                         std::abs(wanted - pose["positions"][0][axis].toDouble()),
                                         pose["vertices"]["max"][axis].toDouble()
                                             - pose["vertices"]["min"][axis].toDouble()});
                        error = std::max(
                            error, std::abs(nodes[node]["positions"][0][axis].toDouble() - wanted));
                    }
                }
                QVERIFY2(error <= size * (isMeshopt ? 2e-3 : 1e-4),
                         qPrintable(QString("%1: %2 of %3").arg(file).arg(error).arg(size)));
                worst = std::max(worst, isMeshopt ? 0 : error / size);
            }
        }
        qInfo() << paths.size() << "files; worst error, in model sizes:" << worst;
    }
};

CLIPKIT_TEST(ConvertingTest)
#include "converting_test.moc"
