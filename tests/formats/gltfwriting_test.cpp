#include "formats/files.h"
#include "support/randomclips.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class GltfWritingTest : public QObject
{
    Q_OBJECT

    static AnimationClip randomClip(quint32 seed)
    {
        RandomClips random(seed);
        const std::array<std::pair<const char *, ChannelType>, 3> kinds{
            {{"Location", ChannelType::Vector3D},
             {"Rotation", ChannelType::Quaternion},
             {"Weights", ChannelType::List}}};
        const auto [name, type] = kinds[seed % kinds.size()];
        AnimationClip clip{random.channel(name, type)};
        const Channel &channel = clip.channels().first();
        if (random.chance(0.4))
            clip.setLength(
                float(std::lerp(channel.startTime(), channel.endTime(), random.between(0.3, 4))));
        return clip;
    }

private slots:
    void randomClipsComeBackWithinTolerance()
    {
        double worst = 0;
        for (quint32 seed = 0; seed < 240; ++seed) {
            const AnimationClip clip = randomClip(seed);
            const auto back = roundTrip({{clip}}, seed % 2 ? ClipFormat::Gltf : ClipFormat::Glb,
                                        {.cubic = seed % 5 != 0});
            VERIFY_OK(back);
            const Channel channel = back->clips[0].channels().value(0);
            QCOMPARE(channel.node(), QString());
            QCOMPARE(float(back->clips[0].length()), float(clip.length()));
            QVERIFY(seed % 5 != 0 || channel.interpolation() != Interpolation::Bezier);
            const QList<KeyFrame> keys = channel.components().first().keyFrames();
            QVERIFY(std::ranges::adjacent_find(keys, {}, &KeyFrame::time) == keys.end());
            worst = std::max(worst, worstErrorBetween(clip, back->clips[0]));
            QVERIFY2(worst <= 1, qPrintable(QString("seed %1: %2").arg(seed).arg(worst)));
        }
        qInfo() << "worst error, in tolerances:" << worst;
    }

    void whatGltfCanSayIsWrittenKeyForKey()
    {
        const ClipFile file = *readClipFile(dataPath("model.gltf"));
        const auto back = roundTrip(file, ClipFormat::Glb, {.includeModel = false, .cubic = true});
        VERIFY_OK(back);
        for (qsizetype i = 0; i < 4; ++i) {
            const Channel &original = file.clips[0].channels()[i];
            QCOMPARE(back->clips[0].channels()[i].interpolation(), original.interpolation());
            QCOMPARE(back->clips[0].channels()[i].keyFrameCount(), original.keyFrameCount());
        }
        const AnimationClip automatic{
            Vector3DChannel("Location").key(0, {}).key(1, {1, 2, 3}).key(3, {4, 0, 5})};
        const auto data = writeClipData({{automatic}}, ClipFormat::Gltf, {}, {.cubic = true});
        QCOMPARE(data.diagnostics(), Diagnostics());
        QCOMPARE(gltfJsonOf(*data).value("accessors")[0]["count"], 3);
        QCOMPARE(gltfJsonOf(*data).value("accessors")[0]["max"], QJsonArray{3});
    }

    void everyReferenceModelComesBackWithinTolerance()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const QString &path : sharedFiles("gltf", {"*.gltf", "*.glb"})) {
            ClipFile file = *readClipFile(path);
            QCOMPARE(roundTrip(file, ClipFormat::Glb)->clips, file.clips);
            for (AnimationClip &clip : file.clips)
                clip.setName("renamed");
            const auto back = roundTrip(file, ClipFormat::Gltf);
            VERIFY_OK(back);
            QVERIFY2(worstErrorBetween(file.clips.last(), back->clips.last()) <= 1,
                     qPrintable(path));
        }
    }

    void qtsPropertiesBecomeTransforms()
    {
        const auto ramp = [](const char *name, double to) {
            return NumberChannel(name).key(0, 0, Interpolation::Linear).key(1, to).build();
        };
        const AnimationClip clip{ramp("x", 2),          ramp("translation.y", 4),
                                 ramp("rotation", 720), ramp("rotationX", 100),
                                 ramp("scale", 10),     ramp("opacity", 1)};
        const auto data = writeClipData({{clip}}, ClipFormat::Glb);
        VERIFY_CONTAINS(messagesOf(data.diagnostics()), "morph weights: channel \"opacity\"");
        const AnimationClip back = readClipData(*data, ClipFormat::Glb)->clips.value(0);
        VERIFY_VALUE(back.valueAt("Location", 0.3), QVector3D(0.6F, 1.2F, 0));
        VERIFY_VALUE(back.valueAt("Scale", 0.3), QVector3D(3, 3, 3));
        VERIFY_NEAR(
            distance(back.valueAt("Rotation", 0.3), QQuaternion::fromEulerAngles(30, 0, 216)), 0,
            0.01);
        VERIFY_CONTAINS(writeClipData({{{ramp("opacity", 1)}}}, ClipFormat::Glb).errorString(),
                        "nothing would be left");
    }

    void theModelStaysIntactAroundAnEditedAnimation()
    {
        const QTemporaryDir folder;
        const QString original =
            writeFile(folder.filePath("in/model.gltf"), readFile(dataPath("model.gltf")));
        ClipFile file = *readClipFile(original);
        file.clips[0].setChannels({Vector3DChannel("Location")
                                       .node("Arm_1")
                                       .key(0, {}, Interpolation::Linear)
                                       .key(1, {1, 2, 3})});
        QCOMPARE(writeClipFile(folder.filePath("out.gltf"), file), Diagnostics());

        const QJsonObject before = gltfJsonOf(readFile(original));
        const QJsonObject after = gltfJsonOf(readFile(folder.filePath("out.gltf")));
        for (const char *part : {"asset", "extensionsUsed", "scenes", "nodes", "skins", "meshes",
                                 "materials", "textures"})
            QCOMPARE(after[part], before[part]);
        QCOMPARE(after["images"][0]["uri"], "in/missing%20texture.png");
        // The triangle is the first accessor, and the first 36 bytes.
        QCOMPARE(after["accessors"][0], before["accessors"][0]);
        QCOMPARE(after["bufferViews"][0], before["bufferViews"][0]);
        QCOMPARE(after["buffers"][0]["uri"].toString().left(85),
                 before["buffers"][0]["uri"].toString().left(85));

        const QJsonValue animation = after["animations"][0];
        QCOMPARE(animation["extras"], before["animations"][0]["extras"]);
        QCOMPARE(animation["channels"][0]["target"]["node"], 1);
        const auto back = readClipFile(folder.filePath("out.gltf"));
        VERIFY_VALUE(back->clips.value(0).valueAt("Location", 0.5), QVector3D(0.5, 1, 1.5));
        QCOMPARE(back->clips.value(1), file.clips[1]);
    }

    void theDefaultIsRightWithoutTangentsOrSlerp()
    {
        const AnimationClip clip{
            QuaternionChannel("Rotation")
                .key(0, QQuaternion(), Interpolation::Linear)
                .key(1, QQuaternion::fromEulerAngles(0, 170, 0), Interpolation::Bezier)
                .key(2, QQuaternion::fromEulerAngles(60, 90, 0))
                .key(3, QQuaternion())};
        const Channel written =
            roundTrip({{clip}}, ClipFormat::Glb)->clips.value(0).channels().value(0);
        QCOMPARE(written.interpolation(), Interpolation::Linear);
        const QList<KeyFrame> keys = written.components()[0].keyFrames();
        QVERIFY2(keys.size() < 200, QByteArray::number(keys.size()));
        for (qsizetype i = 0; i + 1 < keys.size(); ++i) {
            for (const float share : {0.2F, 0.5F}) {
                const QQuaternion blended =
                    QQuaternion::nlerp(written.valueAt(keys[i].time()).toQuaternion(),
                                       written.valueAt(keys[i + 1].time()).toQuaternion(), share);
                VERIFY_NEAR(
                    distance(blended,
                             clip.valueAt("Rotation",
                                          std::lerp(keys[i].time(), keys[i + 1].time(), share))),
                    0, 0.01);
            }
        }
    }

    void onlyLinearOnlyRewritesTheModelsOwnCubicCurves()
    {
        const ClipFile file = *readClipFile(dataPath("model.gltf"));
        const QJsonObject before = gltfJsonOf(readFile(dataPath("model.gltf")));
        const QJsonObject after = gltfJsonOf(*writeClipData(file, ClipFormat::Gltf));
        for (const char *part : {"animations", "accessors", "bufferViews", "buffers"})
            QCOMPARE(after[part], before[part]);
        const QByteArray linear = *writeClipData(file, ClipFormat::Gltf, {}, {.linearOnly = true});
        QVERIFY(!linear.contains("CUBICSPLINE"));
        QVERIFY(
            worstErrorBetween(file.clips[0], readClipData(linear, ClipFormat::Gltf)->clips.value(0))
            <= 1);
    }

    void whatNoChannelAnimatesStaysAtTheNodesRest()
    {
        const QTemporaryDir folder;
        const QString model = writeFile(
            folder.filePath("model.gltf"),
            edited("model.gltf", R"("Face")",
                   R"("Face", "translation": [7, 8, 9], "weights": [0.25, 0])")
                .replace(R"("primitives")",
                         R"("extras": {"targetNames": ["Blink", "Smile"]}, "primitives")"));
        const AnimationClip clip{
            NumberChannel("translation.y").node("Face").key(0, 0).key(1, 1),
            NumberChannel("blendShape.Smile").node("Face").key(0, 0).key(1, 100)};
        const AnimationClip back = roundTrip({{clip}, model}, ClipFormat::Glb)->clips.value(0);
        VERIFY_VALUE(back.valueAt("Location", 1), QVector3D(7, 1, 9));
        VERIFY_VALUE(back.valueAt("Weights", 1), (QList{0.25, 1.0}));
    }

    void aGlbHasNoDataUris()
    {
        const QTemporaryDir folder;
        const QString model = writeFile(
            folder.filePath("model.gltf"),
            edited("model.gltf", "missing%20texture.png", "data:image/png;base64,iVBORw0KGgo=")
                .replace(R"("buffers": [)",
                         R"("buffers": [{"byteLength": 3, "uri": "data:;base64,AAAA"},)")
                .replace(R"("buffer": 0)", R"("buffer": 1)"));
        const QByteArray data = *writeClipData(*readClipFile(model), ClipFormat::Glb);
        QVERIFY(!data.contains("data:") && data.contains("\x89PNG"));
        QCOMPARE(gltfJsonOf(data).value("images")[0]["mimeType"], "image/png");
        QCOMPARE(readClipData(data, ClipFormat::Glb)->clips, readClipFile(model)->clips);
    }

    void savingOverAModelAgainAndAgainDoesNotGrowIt()
    {
        const QTemporaryDir folder;
        const QString path =
            writeFile(folder.filePath("model.glb"), readFile(dataPath("model.glb")));
        QList<int> sizes;
        for (int i = 0; i < 6; ++i) {
            ClipFile file = *readClipFile(path);
            file.clips[i % 2].setChannels(
                {Vector3DChannel("Scale").node("Face").key(0, {}).key(1, {1, 2, float(i)})});
            QVERIFY(!hasErrors(writeClipFile(path, file)));
            sizes.append(gltfJsonOf(readFile(path)).value("buffers")[0]["byteLength"].toInt());
        }
        QCOMPARE(sizes[5], sizes[1]);
        VERIFY_VALUE(readClipFile(path)->clips.value(0).valueAt("Scale", 1), QVector3D(1, 2, 4));
    }

    void channelsFindTheModelsNodesOrAreRefused()
    {
        const auto into = [](const Channel &channel) {
            return writeClipData({{{channel}}, dataPath("model.glb")}, ClipFormat::Glb);
        };
        const auto nodeOf = [&](const Channel &channel) {
            return gltfJsonOf(*into(channel))
                .value("animations")[0]["channels"][0]["target"]["node"];
        };
        const auto location = [] { return Vector3DChannel("Location").key(0, {}); };
        QCOMPARE(nodeOf(location().jointIndex(0)), 1);
        QCOMPARE(nodeOf(location().node("Arm/Arm")), 1);
        VERIFY_CONTAINS(messagesOf(into(location().node("Face")).diagnostics()),
                        "dropped animations of the model: animation \"All\"");
        VERIFY_CONTAINS(into(location().node("Fase")).errorString(), "did you mean \"Face\"?");
        VERIFY_CONTAINS(into(location()).errorString(), "a node must be named");
        VERIFY_CONTAINS(
            into(ListChannel("Weights").node("Face").key(0, {1.0, 2.0, 3.0})).errorString(),
            "has 3 weights, but the model has 2");
    }
};

CLIPKIT_TEST(GltfWritingTest)
#include "gltfwriting_test.moc"
