#include "formats/files.h"
#include "formats/program.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QXmlStreamReader>
#include <QtGui/QImage>

using namespace ClipKit;
using namespace Testing;

class CommandLineTest : public QObject, ProgramUser
{
    Q_OBJECT

private slots:
    void helpAndVersionAreDone()
    {
        VERIFY_CONTAINS(run({"convert", "--help"}).output, "clipkit convert IN OUT");
        const Outcome version = run({"--version"});
        QCOMPARE(version.status, 0);
        QVERIFY(version.output.startsWith("clipkit 1."));
    }

    void badUsageExitsWith2()
    {
        for (const QString line :
             {"", "smaple a.glb", "info", "info a.glb b.glb", "info a.glb --rate 1", "sample a.glb",
              "sample a.glb --rate 0", "sample a.glb --rate 2,5", "sample a.glb --times=1,,2",
              "sample a.glb --times=nan", "sample a.glb --rate 1 --times=1",
              "sample a.glb --rate 1 --format xml", "convert a.glb b.anim",
              "convert a.glb b.json --tolerance -1", "plot a.glb b.pdf",
              "convert a.glb b.json --trim 2,1", "convert a.glb b.json --in-place"}) {
            const Outcome outcome = run(line.split(' ', Qt::SkipEmptyParts));
            QVERIFY2(outcome.status == 2 && outcome.output.isEmpty(), qPrintable(line));
            VERIFY_CONTAINS(outcome.errors, "--help");
        }
    }

    void badInputExitsWith1AndLeavesTheOldOutput()
    {
        writeFile(m_folder.filePath("cut.glb"), readFile(dataPath("model.glb")).first(500));
        const QString old = writeFile(m_folder.filePath("old.json"), "old");
        const Outcome outcome = run({"convert", "cut.glb", "old.json"});
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "cut.glb: byte 500: the file ends too early");
        QCOMPARE(readFile(old), "old");
        QCOMPARE(run({"info", dataPath("model.glb"), "--animation", "2"}).status, 1);
    }

    void infoListsAnimationsChannelsAndMarkers()
    {
        const QString summary = run({"info", dataPath("model.glb")}).output.simplified();
        VERIFY_CONTAINS(summary, "2 animations, 4 nodes, 2 joints");
        VERIFY_CONTAINS(summary, "1 \"Slide\" 2 1 6 0");
        QVERIFY(!summary.contains("Location"));
        const QString output =
            run({"info", dataPath("wave.anim"), "--channels"}).output.simplified();
        VERIFY_CONTAINS(output, "animation 0 \"Wave\": 2.5 s, 6 channels");
        VERIFY_CONTAINS(output, "Arm - Rotation quaternion 2 0 1 Bezier");
        VERIFY_CONTAINS(output, "marker \"Footstep\" at 0.5 s");
    }

    void sampleGivesJsonWithTheFilesOwnNodes()
    {
        const Outcome outcome = run({"sample", dataPath("model.glb"), "--animation", "All",
                                     "--times=-1,1", "--format", "json"});
        const QJsonDocument json = QJsonDocument::fromJson(outcome.output.toUtf8());
        QCOMPARE(json["times"], (QJsonArray{-1, 1}));
        QCOMPARE(json["channels"][1]["node"], "Arm");
        QCOMPARE(json["channels"][1]["nodeIndex"], 1);
        QCOMPARE(json["channels"][1]["values"][0], (QJsonArray{1, 0, 0, 0}));
        QCOMPARE(json["channels"][2],
                 (QJsonObject{{"name", "Scale"},
                              {"node", QJsonValue()},
                              {"nodeIndex", 2},
                              {"values", QJsonArray{QJsonArray{1, 1, 1}, QJsonArray{3, 0.5, 1}}}}));
    }

    void sampleGivesCsvAtARate()
    {
        QCOMPARE(run({"sample", dataPath("model.glb"), "--animation", "1", "--rate", "1"}).output,
                 "time,Face/Location.x,Face/Location.y,Face/"
                 "Location.z\n0,1,2,3\n1,2.5,3.5,4.5\n2,4,5,6\n");
    }

    void sampleGivesWorldPositions()
    {
        QCOMPARE(
            run({"sample", dataPath("arm.bvh"), "--world", "--times=0"}).output.section('\n', 1),
            "0,0,1,0,1,1,0,1,1,0,3,1,0\n");
        const Outcome outcome = run({"sample", dataPath("model.glb"), "--animation=1", "--world",
                                     "--times=0,2", "--format=json"});
        const QJsonDocument json = QJsonDocument::fromJson(outcome.output.toUtf8());
        QVERIFY(json["nodes"][2]["name"].isNull());
        QCOMPARE(json["nodes"][3]["positions"],
                 (QJsonArray{QJsonArray{1, 2, 3}, QJsonArray{4, 5, 6}}));
        VERIFY_CONTAINS(run({"sample", dataPath("wave.anim"), "--world", "--times=0"}).errors,
                        "needs a rig");
    }

    void namesStayTextInCsvAndSvg()
    {
        const QString markup = "</text><b a=\"&\">\x1b";
        AnimationClip clip{NumberChannel("=1+1").key(0, -1), NumberChannel(" @a,\"b\"").key(0, 2),
                           NumberChannel(markup).key(0, 3)};
        clip.setName(markup);
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("names.clipkit"), {{clip}})));
        const QString csv = run({"sample", "names.clipkit", "--times=0"}).output;
        QVERIFY2(csv.startsWith("time,'=1+1,\"' @a,\"\"b\"\"\",") && csv.endsWith("\n0,-1,2,3\n"),
                 qPrintable(csv));
        QVERIFY(!run({"info", "names.clipkit", "--channels"}).output.contains('\x1b'));

        QCOMPARE(run({"plot", "names.clipkit", "names.svg"}).status, 0);
        QXmlStreamReader svg(readFile(m_folder.filePath("names.svg")));
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters)
                texts.append(svg.text().toString());
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QCOMPARE(texts.filter(markup.chopped(1)).size(), 2);
        QVERIFY(texts.contains("time (s)"));
    }

    void plotDrawsXRedYGreenZBlue()
    {
        // At the end z is highest, then y, then x.
        QCOMPARE(run({"plot", dataPath("qt3d-old.json"), "scale.PNG"}).status, 0);
        const QImage image(m_folder.filePath("scale.PNG"), "PNG");
        QString order;
        for (int y = image.height() / 6; y < image.height(); ++y) {
            const QColor color = image.pixelColor(image.width() * 9 / 10, y);
            const QChar name = QStringView(u"rgbr")[(color.hue() + 60) / 120];
            if (color.saturation() > 128 && !order.endsWith(name))
                order += name;
        }
        QCOMPARE(order, "bgr");
    }

    void convertSaysWhatItApproximatedOrDropped()
    {
        const Outcome outcome = run({"convert", dataPath("hop.qml"), "hop.glb"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "morph weights: channel \"color\"");
        VERIFY_CONTAINS(outcome.errors, "within the tolerance: channel \"Location\"");
        const double bounce = QEasingCurve(QEasingCurve::OutBounce).valueForProgress(0.5);
        const AnimationClip clip = readClipFile(m_folder.filePath("hop.glb"))->clips.value(0);
        VERIFY_NEAR(clip.valueAt("Location", 0.8)[0], 1 + bounce, 2e-4);
    }

    void convertBakesAQtQuickAnimationToGltf()
    {
        writeFile(m_folder.filePath("quick.qml"), R"(import QtQuick
            import ClipKit
            Clip {
                property Item box: Item {}
                QuickChannels {
                    ParallelAnimation {
                        NumberAnimation { target: box; property: "x"; from: 0; to: 8; duration: 1000 }
                        NumberAnimation { target: box; property: "y"; from: 0; to: 4; duration: 500 }
                        RotationAnimation { target: box; from: 0; to: 360; duration: 1000 }
                    }
                }
            })");
        const Outcome outcome = run({"convert", "quick.qml", "quick.glb"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const AnimationClip clip = readClipFile(m_folder.filePath("quick.glb"))->clips.value(0);
        VERIFY_VALUE(clip.valueAt("Location", 0.25), QVector3D(2, 2, 0));
        VERIFY_NEAR(
            distance(clip.valueAt("Rotation", 0.25), QQuaternion::fromEulerAngles(0, 0, 90)), 0,
            0.01);
    }

    void qmlThatImportsOnlyClipKitMaySetPartOfAVector()
    {
        writeFile(m_folder.filePath("part.qml"), R"(import ClipKit
            Clip { Vector3DChannel { name: "Location"; Vector3DKeyFrame { value.y: 2 } } })");
        const Outcome outcome = run({"convert", "part.qml", "part.clipkit"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const AnimationClip clip = readClipFile(m_folder.filePath("part.clipkit"))->clips.value(0);
        VERIFY_VALUE(clip.valueAt("Location", 0), QVector3D(0, 2, 0));
    }

    void convertSimplifiesWithinTheTolerance()
    {
        NumberChannel dense("x");
        for (int i = 0; i <= 200; ++i)
            dense.key(i / 100.0, std::sin(i / 50.0), Interpolation::Linear);
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("dense.clipkit"), {{{dense}}})));
        const Outcome outcome =
            run({"convert", "dense.clipkit", "few.clipkit", "--simplify", "--tolerance", "0.01"});
        VERIFY_CONTAINS(outcome.errors, "simplified 201 keys to");
        const Channel few =
            readClipFile(m_folder.filePath("few.clipkit"))->clips.value(0).channels().value(0);
        QVERIFY(few.keyFrameCount() < 10);
        QVERIFY(Accuracy(dense, 2, {0.01}).worstErrorOf(few) <= 1);
    }

    void convertTrimsAndLoops()
    {
        NumberChannel wave("x");
        for (int i = 0; i <= 300; ++i)
            wave.key(i / 100.0, std::sin(i / 20.0) + i / 1000.0, Interpolation::Linear);
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("wave.clipkit"), {{{wave}}})));
        const auto converted = [this](const QStringList &options) {
            run(QStringList{"convert", "wave.clipkit", "cut.clipkit", "--force"} + options);
            return readClipFile(m_folder.filePath("cut.clipkit"))->clips.value(0);
        };
        VERIFY_NEAR(converted({"--trim", "1,2.5"}).valueAt("x", 1.5).toNumber(),
                    std::sin(12.5) + 0.25, 1e-5);
        const AnimationClip loop = converted({"--loop"});
        VERIFY_NEAR(loop.length(), 1.257, 0.03); // 2π / 5
        VERIFY_NEAR(loop.valueAt("x", loop.length()).toNumber(), loop.valueAt("x", 0).toNumber(),
                    1e-5);
        QCOMPARE(run({"convert", "wave.clipkit", "late.clipkit", "--trim", "5,6"}).status, 1);
    }

    void convertAddsAClipToAModel()
    {
        AnimationClip nod{Vector3DChannel("Location").node("Face").key(0, {})};
        nod.setName("Nod");
        QVERIFY(!hasErrors(writeClipFile(m_folder.filePath("nod.qml"), {{nod}})));
        QCOMPARE(run({"convert", "nod.qml", "nod.glb", "--model", dataPath("model.gltf")}).status,
                 0);
        const auto file = readClipFile(m_folder.filePath("nod.glb"));
        QCOMPARE(file->clips.size(), 3);
        QCOMPARE(file->clips.last().name(), "Nod");
        QCOMPARE(file->nodes.size(), 4);
    }

    void qmlThatIsNoGoodClipIsBadInput()
    {
        for (const auto &[source, cause] :
             {std::pair{"import QtQml\nQtObject {}", "it has no Clip"},
              {"import ClipKit\nClip {", "bad.qml:2"},
              {"import ClipKit\nClip {\nlength: -1 }", "is negative"}}) {
            writeFile(m_folder.filePath("bad.qml"), source);
            const Outcome outcome = run({"info", "bad.qml"});
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.errors, cause);
        }
    }

    void checkReportsTheWorstErrorOnTheRealAnimator()
    {
        if (!CLIPKIT_HAS_CHECK)
            QSKIP("This build has no Qt 3D.");
        QCOMPARE(run({"convert", dataPath("hop.qml"), "hop3d.qml", "--qt3d"}).status, 0);
        const Outcome outcome = run({"check", "hop3d.qml"});
        QCOMPARE(outcome.status, 0);
        // The bounce is fitted, so it is off by a little; its range of 2 allows 0.0002.
        const QStringList cells = outcome.output.section('\n', 1, 1).split(' ', Qt::SkipEmptyParts);
        QVERIFY2(cells.value(2).toDouble() > 1e-6 && cells.value(3) == "0.0002",
                 qPrintable(outcome.output));
    }
};

CLIPKIT_TEST(CommandLineTest)
#include "commandline_test.moc"
