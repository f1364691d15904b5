#include "formats/files.h"
#include "support/heap.h"
#include "support/randomclips.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/CompiledClip>
#include <ClipKit/Pose>
#include <ClipKit/TypedKeys>

#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class NativeTest : public QObject
{
    Q_OBJECT

private slots:
    void theVersion1FixtureKeepsItsMeaning()
    {
        const auto file = readClipFile(dataPath("version1.clipkit"));
        VERIFY_OK(file);
        QCOMPARE(file.diagnostics(), Diagnostics());
        QCOMPARE(file->modelPath, dataPath("model.gltf"));
        QCOMPARE(file->clips.size(), 2);

        QEasingCurve elastic(QEasingCurve::OutElastic);
        elastic.setAmplitude(1.5);
        elastic.setPeriod(0.4);
        QEasingCurve back(QEasingCurve::InBack);
        back.setOvershoot(3);
        QEasingCurve spline(QEasingCurve::BezierSpline);
        spline.addCubicBezierSegment({0.25, 0.1}, {0.25, 1}, {1, 1});
        AnimationClip expected{NumberChannel("opacity")
                                   .node("Arm")
                                   .jointIndex(1)
                                   .interpolation(Interpolation::Linear)
                                   .extrapolation(Extrapolation::Extend, Extrapolation::PingPong)
                                   .key(0.1, 0)
                                   .key(0.5, 1, Interpolation::Bezier)
                                   .handleMode(HandleMode::Auto)
                                   .rightHandle(0.75, 2)
                                   .key(1, 2, Interpolation::Bezier)
                                   .leftHandle(0.9, 2)
                                   .outTangent(-1)
                                   .outWeight(0.5)
                                   .key(1.5, 3, Interpolation::Bezier)
                                   .inTangent(2)
                                   .inWeight(0.25)
                                   .outTangent(qInf())
                                   .key(2, 4, elastic)
                                   .key(2.5, 5, back)
                                   .key(3, 6, spline)
                                   .key(3.5, 7)};
        expected.setName(QString("Café"));
        expected.setLength(4);
        expected.setTolerance({0.001, 0.5});
        expected.setMarkers({{"step", 0.25}});
        expected.setRig(readClipFile(dataPath("model.gltf"))->clips[0].rig());
        QCOMPARE(file->clips[0], expected);
        VERIFY_VALUE(file->clips[1].valueAt("Rotation", 1), QQuaternion(0.6F, 0.8F, 0, 0));
    }

    void theChannelsOfVersion1ReachTheNodesThatTheyDid()
    {
        const auto file = readClipFile(dataPath("version1-model.clipkit"));
        QCOMPARE(file->clips.value(0), readClipFile(dataPath("model.gltf"))->clips[0]);
        for (const ClipFile &saved : {*file, *roundTrip(*file, ClipFormat::Native)}) {
            const QJsonValue channels = gltfJsonOf(*writeClipData(saved, ClipFormat::Glb))
                                            .value("animations")[0]["channels"];
            for (int node = 0; node < 4; ++node)
                QCOMPARE(channels[node]["target"]["node"], node);
        }
    }

    void rigsAndMarkerValuesComeBackExactly()
    {
        ClipFile file{readClipFile(dataPath("arm.bvh"))->clips
                      + readClipFile(dataPath("model.glb"))->clips};
        file.clips[0].setMarkers(
            {{"a", 0, "left"}, {"b", 1, QVariantMap{{"n", QVariantList{1, 0.1, false}}}}});
        const auto back = roundTrip(file, ClipFormat::Native);
        QCOMPARE(back->clips, file.clips);
        QVERIFY(back->clips[1].rig().isSharedWith(back->clips[2].rig()));
        file.clips[0].setMarkers({{"odd", 0, QVector3D(1, 2, 3)}});
        VERIFY_CONTAINS(messagesOf(writeClipData(file, ClipFormat::Native).diagnostics()),
                        "cannot hold: \"odd\"");
    }

    void savingAnUnchangedFileChangesNoByte()
    {
        const QString path = dataPath("version3.clipkit");
        QCOMPARE(*writeClipData(*readClipFile(path), ClipFormat::Native, path), readFile(path));
    }

    void version2IsSavedAsVersion3WithTheSameClips()
    {
        const QString path = dataPath("version2.clipkit");
        const auto old = readClipFile(path);
        VERIFY_OK(old);
        QCOMPARE(*writeClipData(*old, ClipFormat::Native, path),
                 readFile(dataPath("version3.clipkit")));
        QCOMPARE(readClipFile(dataPath("version3.clipkit"))->clips, old->clips);
    }

    void plainChannelsAreArrays()
    {
        const auto read = [](const QByteArray &members) {
            return readClipData(
                R"({"format": "clipkit", "version": 3, "clips": [{"times": [[0, 2]], "channels": [{"name": "at", "type": "Vector2D", )"
                    + members + "}]}]}",
                ClipFormat::Native);
        };
        const auto channelOf = [&read](const QByteArray &members) {
            return read(members)->clips.value(0).channels().value(0);
        };
        const Channel moving = Vector2DChannel("at").key(0, {1, 2}).key(2, {3, 4});
        const Channel still = Vector2DChannel("at").key(0, {1, 2}).key(2, {1, 2});
        QCOMPARE(channelOf(R"("times": 0, "values": [1, 2, 3, 4])"), moving);
        QCOMPARE(channelOf(R"("times": [2, 0], "values": [3, 4, 1, 2])"), moving);
        QCOMPARE(channelOf(R"("times": 0, "value": [1, 2])"), still);
        const QByteArray written = *writeClipData({{{moving}, {still}}}, ClipFormat::Native);
        VERIFY_CONTAINS(written, "\"times\": [0,2], \"values\": [1,2,3,4]}");
        VERIFY_CONTAINS(written, "\"times\": [0,2], \"value\": [1,2]}");

        VERIFY_CONTAINS(read(R"("times": 0, "values": [1, 2, 3])").errorString(),
                        "values: it must be 4 numbers");
        VERIFY_CONTAINS(read(R"("times": 1, "value": [1, 2])").errorString(), "there are only 1");
        VERIFY_CONTAINS(read(R"("times": [], "values": [])").errorString(), "at least one time");
        VERIFY_CONTAINS(read(R"("times": [-1], "value": [1, 2])").errorString(), "is negative");
        VERIFY_CONTAINS(read(R"("times": 0, "value": [1, 1e31])").errorString(), "is too large");
        VERIFY_CONTAINS(read(R"("times": 0, "value": [1, 2], "components": [])").errorString(),
                        "only one of");
    }

    void arraysMeanWhatTheirKeysDo()
    {
        for (quint32 seed = 0; seed < 200; ++seed) {
            RandomClips random(seed);
            const auto type = ChannelType(random.below(7));
            QList<double> times;
            QList<double> numbers;
            for (int key = random.below(7); key >= 0; --key) {
                times.append(times.value(times.size() - 1) + random.below(3) / 4.0);
                for (qsizetype i = type == ChannelType::List ? 5 : componentCount(type); i > 0; --i)
                    numbers.append(random.between(-2, 2));
            }
            Channel plain = channelFromArrays("x", type, times, numbers);
            plain.setInterpolation(Interpolation(random.below(3)));
            plain.setPostExtrapolation(Extrapolation(random.chance(0.8) ? 0 : random.below(5)));
            Channel keyed = plain;
            keyed.setComponents(plain.components());
            QCOMPARE(plain, keyed);
            QCOMPARE(plain.keyFrameCount(), keyed.keyFrameCount());
            QCOMPARE(plain.startTime(), keyed.startTime());
            QCOMPARE(plain.endTime(), keyed.endTime());
            for (const double time :
                 times + QList<double>{-1, 0.1, 0.6, 1.3, 2.2, 9, qInf(), qQNaN()})
                VERIFY_NEAR(distance(plain.valueAt(time), keyed.valueAt(time)), 0, 1e-12);
        }
    }

    void aCharactersClipsAreLight()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const std::optional<qint64> before = heapBytesInUse();
        const ClipFile file = *readClipFile(sharedPath("data/characters/Mannequin.glb"));
        QCOMPARE(file.clips.size(), 46);
        for (const AnimationClip &clip : file.clips)
            QVERIFY(CompiledClip::compile(clip) && poseAt(clip, clip.rig(), 0.1));
        VERIFY_NEAR(double(writeClipData(file, ClipFormat::Native)->size()), 0, 4e6);
        if (before)
            VERIFY_NEAR(double(*heapBytesInUse() - *before), 0, 3e6);
    }

    void randomClipsComeBackExactly()
    {
        for (quint32 seed = 0; seed < 300; ++seed) {
            RandomClips random(seed);
            ClipFile file{{random.clip(3), random.clip(), AnimationClip()}};
            file.clips[0].setName(QString("\"\\\n\u2028 é 🦊"));
            file.clips[0].setMarkers({{"a", random.between(0, 1)}, {"", 0}});
            file.clips[1].setTolerance({random.between(0, 1), random.between(0, 1)});
            const auto back = roundTrip(file, ClipFormat::Native);
            VERIFY_OK(back);
            QCOMPARE(back->clips, file.clips);
        }
    }

    void floatsThatAreHardToPrintComeBackExactly()
    {
        const ClipFile file{
            {{NumberChannel("x").key(0, 7.038531e-26F).key(1e-44, -1e30F).key(1e9, 0.1F)}}};
        QCOMPARE(roundTrip(file, ClipFormat::Native)->clips, file.clips);
    }

    void aTcbEasingComesBackExactly()
    {
        QEasingCurve easing(QEasingCurve::TCBSpline);
        easing.addTCBSegment({0, 0}, 0, 0, 0);
        easing.addTCBSegment({0.4, 0.7}, 0.2, 0.1, -0.2);
        easing.addTCBSegment({1, 1}, 0, 0, 0);
        const ClipFile file{{{NumberChannel("x").key(0, 0, easing).key(1, 1)}}};
        QCOMPARE(roundTrip(file, ClipFormat::Native)->clips, file.clips);
    }

    void anEasingThatIsAFunctionIsFittedWithAWarning()
    {
        QEasingCurve easing;
        easing.setCustomType([](qreal progress) { return progress * progress; });
        const auto data =
            writeClipData({{{NumberChannel("x").key(0, 0, easing).key(1, 1)}}}, ClipFormat::Native);
        VERIFY_CONTAINS(messagesOf(data.diagnostics()), "C++ functions");
        VERIFY_VALUE(readClipData(*data, ClipFormat::Native)->clips.value(0).valueAt("x", 0.3),
                     0.09);
    }

    void theModelIsRememberedByARelativePath()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkpath("old/clips"));
        const ClipFile file{{}, folder.filePath("old/fox.glb")};
        QCOMPARE(writeClipFile(folder.filePath("old/clips/a.clipkit"), file), Diagnostics());
        QVERIFY(QDir(folder.path()).rename("old", "new"));
        QCOMPARE(readClipFile(folder.filePath("new/clips/a.clipkit"))->modelPath,
                 folder.filePath("new/fox.glb"));
    }

    void aPeriodBelowTheLimitIsRaisedInVersion1Alone()
    {
        const auto read = [](const char *name) {
            return readClipData(edited(name, R"("period": 0.4)", R"("period": 1e-5)"),
                                ClipFormat::Native);
        };
        const auto old = read("version1.clipkit");
        VERIFY_OK(old);
        VERIFY_CONTAINS(messagesOf(old.diagnostics()), "keys[4].easing: the period is raised");
        QCOMPARE(old->clips[0].channels()[0].components()[0].keyFrames()[4].easing()->period(),
                 0.001);
        VERIFY_CONTAINS(read("version2.clipkit").errorString(), "it must be at least 0.001");
    }

    void aMisspeltMemberIsWarnedOf()
    {
        const auto file =
            readClipData(edited("version1.clipkit", "inWeight", "inWieght"), ClipFormat::Native);
        VERIFY_OK(file);
        VERIFY_CONTAINS(
            messagesOf(file.diagnostics()),
            "keys[3]: \"inWieght\" is unknown, and is ignored; did you mean \"inWeight\"?");
    }

    void aFailedWriteLeavesTheOldFileWhole()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("a.clipkit"), "old");
        VERIFY_CONTAINS(errorString(writeClipFile(path, {{{NumberChannel("x").key(-1, 0)}}})),
                        "is negative");
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
        VERIFY_CONTAINS(errorString(writeClipFile(folder.filePath("no/a.clipkit"), {})),
                        "no such folder");
    }

    void progressRisesToOne()
    {
        for (const char *name :
             {"version1.clipkit", "model.glb", "qt3d.json", "wave.anim", "arm.bvh", "log.csv"}) {
            QList<double> seen;
            QVERIFY(readClipFile(dataPath(name), {.progress = [&](double f) { seen.append(f); }}));
            QVERIFY2(std::ranges::is_sorted(seen) && seen.value(seen.size() - 1) == 1, name);
        }
    }
};

CLIPKIT_TEST(NativeTest)
#include "native_test.moc"
