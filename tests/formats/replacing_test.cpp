#include "formats/files.h"
#include "formats/program.h"

#include <ClipKit/ChannelBuilder>

#include <QtGui/QImage>

using namespace ClipKit;
using namespace Testing;

/// Which files are written over without being asked.
class ReplacingTest : public QObject, ProgramUser
{
    Q_OBJECT

    static AnimationClip lift(float height, const QString &name = {})
    {
        AnimationClip clip{
            Vector3DChannel("Location").node("Face").key(0, {}).key(1, {0, height, 0})};
        clip.setName(name);
        return clip;
    }

    QString path(const QString &name) const { return m_folder.filePath(name); }

    void write(const QString &name, const AnimationClip &clip) const
    {
        writeFile(path(name), *writeClipData({{clip}}, ClipFormat::Native));
    }

    void verifyRefused(const QStringList &arguments, const QString &cause) const
    {
        const QByteArray before = readFile(path(arguments[2]));
        const Outcome outcome = run(arguments);
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, cause);
        VERIFY_CONTAINS(outcome.errors, "--force");
        QCOMPARE(readFile(path(arguments[2])), before);
    }

private slots:
    void anAnimationWithoutANameGoesByWhereItCameFrom()
    {
        for (const auto &[out, name] :
             {std::pair{"out.glb", ""}, {"out.json", "mixamo.com"}, {"out.clipkit", ""}}) {
            for (const float height : {1.F, 2.F}) {
                write("one.clipkit", lift(height, name));
                QCOMPARE(run({"convert", "one.clipkit", out}).status, 0);
            }
            write("other.clipkit", lift(3, name));
            verifyRefused({"convert", "other.clipkit", out}, "would lose its animation");
            QCOMPARE(run({"convert", out, out, "--simplify"}).status, 0);
        }
    }

    void aModelThatWasEditedIsNotReplaced_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("loss");
        const auto row = [](const char *before, const char *after, const char *loss) {
            QTest::newRow(loss) << QByteArray(before) << QByteArray(after) << loss;
        };
        row(R"("pbrMetallicRoughness")", R"("doubleSided": true, "pbrMetallicRoughness")",
            "material");
        row("missing%20texture", "painted", "image 0");
        row(R"("name": "Face")", R"("name": "Face", "extras": {"hp": 3})", "node \"Face\"");
        row(R"("material": 0)", R"("material": 0, "mode": 1)", "mesh 0");
        row(R"("scene")", R"("cameras": [{"type": "perspective"}], "scene")", "camera 0");
        row(R"("scene":)", R"("extensions": {"ACME_sound": {"x": 1}}, "scene":)", "ACME_sound");
    }
    void aModelThatWasEditedIsNotReplaced()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, loss);
        writeFile(path("source.gltf"), readFile(dataPath("model.gltf")));
        writeFile(path("edited.gltf"), edited("model.gltf", before, after));
        verifyRefused({"convert", "source.gltf", "edited.gltf"}, loss);
    }

    void whatAnAnimationDoesToItsModelIsNoEdit()
    {
        const QString glow = "/materials/0/extensions/KHR_materials_ior/ior";
        AnimationClip clip{NumberChannel(glow).key(0, 1),
                           NumberChannel("Visible").node("Face").key(0, 1)};
        clip.setName("Lift");
        for (const char *out : {"lit.glb", "lit.gltf"}) {
            for (const AnimationClip &each : {clip, lift(1, "Lift"), clip})
                QCOMPARE(errorString(writeClipFile(path(out), {{each}, dataPath("model.glb")})),
                         "");
        }
    }

    void onlyAnEmptyFileIsKnownToHoldNothing()
    {
        for (const char *content : {"[1, 2]", "some notes", R"({"animations": [], "level": 3})"}) {
            writeFile(path("data.json"), content);
            verifyRefused({"convert", dataPath("wave.anim"), "data.json"}, "would lose");
        }
        writeFile(path("data.json"), "\n");
        QCOMPARE(run({"convert", dataPath("wave.anim"), "data.json"}).status, 0);
    }

    void cppHasTheSameGuard()
    {
        const QByteArray model = readFile(dataPath("model.glb"));
        const QString own = writeFile(path("own.glb"), model);
        VERIFY_CONTAINS(errorString(writeClipFile(own, {{lift(1)}})), "would lose its mesh");
        QCOMPARE(readFile(own), model);
        VERIFY_CONTAINS(messagesOf(writeClipFile(own, {{lift(1, "Lift")}, own})), "kept the other");
        QCOMPARE(readClipFile(own)->clips.size(), 3);
        for (const float height : {1.F, 2.F})
            QVERIFY(!hasErrors(writeClipFile(path("made.clipkit"), {{lift(height)}})));
        const ClipFile another{{{NumberChannel("x").key(0, 1)}}};
        VERIFY_CONTAINS(errorString(writeClipFile(path("made.clipkit"), another)),
                        "Replacing::Always");
        QVERIFY(!hasErrors(writeClipFile(own, another, {.replacing = Replacing::Always})));
        QCOMPARE(readClipFile(own)->clips.size(), 1);
    }

    void plotReplacesOnlyItsOwnUnchangedPictures()
    {
        for (const char *out : {"plot.png", "plot.svg"}) {
            for (const char *in : {"qt3d.json", "qt3d-old.json"})
                QCOMPARE(run({"plot", dataPath(in), out}).status, 0);
        }
        QImage picture(path("plot.png"));
        picture.setPixel(5, 5, 0);
        QVERIFY(picture.save(path("plot.png")));
        writeFile(path("plot.svg"), readFile(path("plot.svg")).replace("time (s)", "Zeit"));
        for (const char *out : {"plot.png", "plot.svg"}) {
            verifyRefused({"plot", dataPath("qt3d.json"), out}, "has been changed");
            QCOMPARE(run({"plot", dataPath("qt3d.json"), out, "--force"}).status, 0);
        }
    }

    void theCommandPacksAndReplacesOnlyItsOwn()
    {
        const QStringList pack{"convert", dataPath("model.glb"), "out.clippack",
                               "--absolute-tolerance"};
        QCOMPARE(run(pack + QStringList{"0.00001"}).status, 0);
        const qsizetype fine = readFile(m_folder.filePath("out.clippack")).size();
        const Outcome coarse = run(pack + QStringList{"0.01", "--simplify"});
        QCOMPARE(coarse.status, 0);
        VERIFY_CONTAINS(coarse.errors, "--simplify is left out");
        QVERIFY(readFile(m_folder.filePath("out.clippack")).size() < fine);
        VERIFY_CONTAINS(run({"info", "out.clippack"}).output, "Slide");
        VERIFY_CONTAINS(run({"convert", dataPath("arm.bvh"), "out.clippack"}).errors,
                        "it would lose its animation \"All\"");
        QCOMPARE(run({"convert", "out.clippack", "back.glb"}).status, 0);
    }
};

CLIPKIT_TEST(ReplacingTest)
#include "replacing_test.moc"
