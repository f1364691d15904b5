#include "formats/files.h"
#include "formats/sharedfile.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class GltfExtensionsTest : public QObject
{
    Q_OBJECT

    static Result<ClipFile> modelWith(const QByteArray &before, const QByteArray &after)
    {
        return readClipData(edited("model.gltf", before, after), ClipFormat::Gltf);
    }

    const QString m_roughness = "/materials/0/pbrMetallicRoughness/roughnessFactor";

private slots:
    /// A sail of 3 × 3 vertices at z = xy/4, which moves to (t², t, 0) and turns by t² about y.
    /// gltfpack 0.18 and gltf-pipeline 4 compressed it.
    void compressedFilesAreRead()
    {
        for (const char *name : {"sail-meshopt.glb", "sail-draco.glb"}) {
            const auto file = Internal::SharedFile::open(dataPath(name));
            VERIFY_OK(file);
            const AnimationClip clip = *(*file)->clip(0);
            VERIFY_NEAR(distance(clip.valueAt("Location", 0.5), QVector3D(0.25, 0.5, 0)), 0, 1e-3);
            VERIFY_NEAR(distance(clip.valueAt("Rotation", 1),
                                 QQuaternion(std::cos(0.5F), 0, std::sin(0.5F), 0)),
                        0, 0.1);

            const auto model = (*file)->model();
            QCOMPARE(model.diagnostics(), Diagnostics());
            const auto &sail = model->parts().meshes.value(0).value(0);
            QCOMPARE(sail.indices.size(), 24);
            QCOMPARE(sail.positions.size(), 9);
            for (qsizetype i = 0; i < 9; ++i) {
                const QVector3D at = sail.positions[i];
                VERIFY_NEAR(at.z(), at.x() * at.y() / 4, 3e-3);
                VERIFY_NEAR(sail.colors[i].x(), at.x() * 100 / 255, 0.01);
            }
        }
    }

    void aCompressedModelTakesAnEditedAnimation()
    {
        for (const char *name : {"sail-meshopt.glb", "sail-draco.glb"}) {
            ClipFile file = *readClipFile(dataPath(name));
            const Channel kept = file.clips[0].channels()[0];
            file.clips[0].setChannels(
                {kept, Vector3DChannel("Scale").key(0, {}).key(1, {2, 2, 2})});
            const QTemporaryDir folder;
            QVERIFY(!hasErrors(writeClipFile(folder.filePath("out.glb"), file)));
            const auto back = *Internal::SharedFile::open(folder.filePath("out.glb"));
            QCOMPARE(back->clip(0)->channels().value(0), kept);
            VERIFY_VALUE(back->clip(0)->valueAt("Scale", 1), QVector3D(2, 2, 2));
            QCOMPARE(back->model().diagnostics(), Diagnostics());
        }
    }

    void sizesAreCheckedBeforeDecoding()
    {
        const QTemporaryDir folder;
        const auto text =
            writeClipData(*readClipFile(dataPath("sail-meshopt.glb")), ClipFormat::Gltf);
        VERIFY_CONTAINS(
            readClipData(QByteArray(*text).replace("\"count\": 31", "\"count\": 90000000"),
                         ClipFormat::Gltf)
                .errorString(),
            "bytes cannot hold");

        // After the header and the kind of traversal comes the number of vertices.
        QByteArray draco = readFile(dataPath("sail-draco.glb"));
        draco.replace(draco.indexOf("DRACO") + 12, 4, "\xff\xff\xff\x7f");
        const auto file = Internal::SharedFile::open(writeFile(folder.filePath("a.glb"), draco));
        VERIFY_CONTAINS(messagesOf((*file)->model().diagnostics()), "than the limit");
    }

    void anUnknownRequiredExtensionIsRefusedByName()
    {
        const auto requiring = [](const QByteArray &name) {
            return modelWith("\"scene\"", R"("extensionsRequired": [")" + name + R"("], "scene")");
        };
        VERIFY_CONTAINS(requiring("EXT_example").errorString(),
                        "requires the extension EXT_example");
        for (const char *name :
             {"ACME_materials_rig", "KHR_physics_rigid_bodies", "EXT_lights_moving"})
            VERIFY_CONTAINS(requiring(name).errorString(), name);
        VERIFY_CONTAINS(requiring("KHR_meshopt_compression").errorString(), "-ce ext");
        for (const char *name :
             {"KHR_texture_basisu", "KHR_materials_unlit", "KHR_mesh_quantization"})
            VERIFY_OK(requiring(name));
    }

    void pointersBecomeChannels()
    {
        QCOMPARE(readClipFile(dataPath("model.gltf"))->clips[0].valueAt(m_roughness, 1), 0.5);
        const auto visible =
            modelWith(m_roughness.toUtf8(), "/nodes/3/extensions/KHR_node_visibility/visible");
        QCOMPARE(visible->clips[0].valueAt("Visible", 2, "Face"), 1.0);
        const auto plain = modelWith(
            R"({"node": 0, "path": "translation"})",
            R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}}})");
        QCOMPARE(plain->clips, readClipFile(dataPath("model.gltf"))->clips);
    }

    void pointersAndMarkersAreWrittenBack()
    {
        const QString color = "/materials/0/pbrMetallicRoughness/baseColorFactor";
        AnimationClip clip{
            Vector4DChannel(color).key(0, {1, 0, 0, 1}).key(1, {0, 1, 0, 1}),
            NumberChannel("Visible").node("Face").key(0, 1, Interpolation::Constant).key(1, 0),
            NumberChannel("/materials/7/alphaCutoff").key(0, 1)};
        clip.setMarkers({{"step", 0.25, QVariantMap{{"foot", "left"}}}, {"end", 1}});
        const auto data = writeClipData({{clip}, dataPath("model.glb")}, ClipFormat::Glb);
        VERIFY_CONTAINS(messagesOf(data.diagnostics()), "does not have: channel \"/materials/7");
        const AnimationClip back = readClipData(*data, ClipFormat::Glb)->clips.value(0);
        QCOMPARE(back.markers(), clip.markers());
        VERIFY_VALUE(back.valueAt(color, 1), QVector4D(0, 1, 0, 1));
        QCOMPARE(back.valueAt("Visible", 0.9, "Face"), 1.0);
        QCOMPARE(back.valueAt("Visible", 1, "Face"), 0.0);
        QVERIFY(gltfJsonOf(*data)["extensionsUsed"].toArray().contains("KHR_node_visibility"));
    }

    void aNodeIsVisibleInAnExportWhenItIsInTheClip()
    {
        const AnimationClip clip{NumberChannel("Visible")
                                     .node("Face")
                                     .key(0, 0, Interpolation::Linear)
                                     .key(1, 1, QEasingCurve::InQuad)
                                     .key(2, 0.2, Interpolation::Constant)
                                     .key(3, 0.7)};
        for (const bool cubic : {false, true}) {
            const AnimationClip back =
                roundTrip({{clip}}, ClipFormat::Glb, {.cubic = cubic})->clips.value(0);
            QCOMPARE(back.length(), 3);
            for (const auto &[time, shows] : {std::pair{0.499, 0.0},
                                              {0.501, 1.0},
                                              {1.79, 1.0},
                                              {1.792, 0.0},
                                              {2.999, 0.0},
                                              {3.0, 1.0}})
                QCOMPARE(back.valueAt("Visible", time), shows);
        }
    }

    void noPointerDangles()
    {
        const QString glow =
            "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength";
        const auto written = [&glow](const QString &other) {
            return writeClipData(
                {{{NumberChannel(glow).key(0, 1).key(1, 5), NumberChannel(other).key(0, 1)}},
                 dataPath("model.glb")},
                ClipFormat::Glb);
        };
        for (const char *other : {"/materials/0/normalTexture/scale", "/materials/0/shine",
                                  "/materials/0/emissiveFactor", "/nodes/3/weights/2",
                                  "/nodes/0/mesh", "/cameras/0/perspective/yfov"}) {
            const auto data = written(other);
            VERIFY_CONTAINS(messagesOf(data.diagnostics()), other);
            const QJsonObject json = gltfJsonOf(*data);
            QCOMPARE(json["animations"][0]["channels"].toArray().size(), 1);
            QVERIFY(
                json["materials"][0]["extensions"]["KHR_materials_emissive_strength"].isObject());
            QVERIFY(json["extensionsUsed"].toArray().contains("KHR_materials_emissive_strength"));
        }
        QCOMPARE(gltfJsonOf(*written("/nodes/3/weights/1"))
                     .value("animations")[0]["channels"]
                     .toArray()
                     .size(),
                 2);
    }

    void everyReferencePointerComesBack()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const QString &path : sharedFiles("pointer", {"*.gltf", "*.glb"})) {
            ClipFile file = *readClipFile(path);
            QSet<QByteArray> targets; // one file has a target twice
            for (const QJsonValue channel :
                 gltfJsonOf(readFile(path)).value("animations")[0]["channels"].toArray())
                targets.insert(QJsonDocument(channel["target"].toObject()).toJson());
            QCOMPARE(file.clips[0].channels().size(), targets.size());
            file.clips[0].setName("new");
            QList<Channel> channels = file.clips[0].channels();
            channels.removeIf([](const Channel &channel) { // which is no property of glTF's
                return channel.name().endsWith("/normalTexture/offset");
            });
            file.clips[0].setChannels(channels);
            const auto back = roundTrip(file, ClipFormat::Glb);
            QVERIFY2(worstErrorBetween(file.clips[0], back->clips.value(0)) <= 1, qPrintable(path));
        }
    }

    void vrmGivesTheHumanoidsBones()
    {
        const QMap<QString, int> bones{{"hips", 0}, {"leftThumbMetacarpal", 1}};
        for (
            const QByteArray table :
            {R"("VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 0}, {"bone": "leftThumbProximal", "node": 1}]}})",
             R"("VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 0}, "leftThumbMetacarpal": {"node": 1}}}})"}) {
            const QTemporaryDir folder;
            const auto file = readClipFile(writeFile(
                folder.filePath("a.vrm"),
                edited("model.gltf", "\"scene\"", "\"extensions\": {" + table + "}, \"scene\"")));
            QCOMPARE(file->clips.value(0).rig().parts().humanoid, bones);
            for (const auto format : {ClipFormat::Native, ClipFormat::Glb})
                QCOMPARE(roundTrip({file->clips}, format)->clips.value(0).rig().parts().humanoid,
                         bones);
        }
    }
};

CLIPKIT_TEST(GltfExtensionsTest)
#include "gltfextensions_test.moc"
