#include "formats/files.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ModelFile>

#include <QtCore/QJsonArray>
#include <QtCore/QRegularExpression>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

/// Reading the model of a glTF file.
class ModelTest : public QObject
{
    Q_OBJECT

    static constexpr int Face = 3;
    QTemporaryDir m_folder;

    Result<Model> modelWith(const QByteArray &before, const QByteArray &after) const
    {
        return readModelFile(
            writeFile(m_folder.filePath("model.gltf"), edited("model.gltf", before, after)));
    }

private slots:
    void nodesMeshesAndSkinsAreRead()
    {
        const auto model = readModelFile(dataPath("model.gltf"));
        VERIFY_OK(model);
        QCOMPARE(model->rig().order(), QList<int>({0, 1, 2, 3}));
        QCOMPARE(model->rig().skins()[0].joints, QList<int>({1, 0}));
        QCOMPARE(model->parts().attachments.first().node, Face);
        const Model::Primitive &triangle = model->parts().meshes[0][0];
        QCOMPARE(triangle.positions, QList<QVector3D>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
        QCOMPARE(triangle.indices, QList<quint32>({0, 1, 2}));
        QCOMPARE(triangle.morphTargets.size(), 2);
        VERIFY_CONTAINS(messagesOf(model.diagnostics()), "a texture is not shown");
    }

    void aTextureBesideTheModelIsFound()
    {
        QImage picture(2, 2, QImage::Format_RGB32);
        picture.fill(Qt::green);
        QVERIFY(picture.save(m_folder.filePath("green é.png")));
        const auto model = modelWith("missing%20texture", "green%20%C3%A9");
        QVERIFY(!messagesOf(model.diagnostics()).contains("texture"));
        QCOMPARE(model->parts().materials[0].textures[0].image.pixelColor(0, 0), Qt::green);
    }

    void aLoopOfLinesIsClosed()
    {
        const auto model = modelWith("\"material\": 0", "\"mode\": 2");
        VERIFY_OK(model);
        QCOMPARE(model->parts().meshes[0][0].indices, QList<quint32>({0, 1, 1, 2, 2, 0}));
    }

    void whatCannotBeDrawnIsLeftOutWithAWarning_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *before, const char *after, const char *warning) {
            QTest::newRow(warning) << QByteArray(before) << QByteArray(after) << warning;
        };
        row(R"("primitives": [)", R"("primitives": [{"attributes": {"POSITION": 70}},)",
            "there is no accessor 70");
        row(R"("primitives": [)", R"("primitives": [{"attributes": {"POSITION": 0, "NORMAL": 4}},)",
            "there are 3 vertices");
        row(R"({"name": "Arm"})", R"({"name": "Arm", "children": [0]})", "do not form a tree");
        row("missing%20texture.png", "model.gltf", "no picture that Qt can read");
    }
    void whatCannotBeDrawnIsLeftOutWithAWarning()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, warning);
        const auto model = modelWith(before, after);
        VERIFY_OK(model);
        VERIFY_CONTAINS(messagesOf(model.diagnostics()), warning);
        QCOMPARE(model->rig().nodeCount(), 4);
    }

    void materialsAreRead()
    {
        QImage picture(1, 1, QImage::Format_RGB32);
        picture.fill(Qt::green);
        QVERIFY(picture.save(m_folder.filePath("missing texture.png")));
        const auto model =
            modelWith(R"("extensions": {"EXT_example": {"sheen": [0.25, "kept"]}})", R"(
            "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
            "normalTexture": {"index": 0, "scale": 2, "texCoord": 1, "extensions":
                {"KHR_texture_transform": {"offset": [1, 2], "rotation": 3, "scale": [4, 5]}}},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}})");
        VERIFY_OK(model);
        const Model::Material &material = model->parts().materials[0];
        QCOMPARE(material.emissive * material.emissiveStrength, QVector3D(3, 1.5, 0));
        QVERIFY(material.alpha == Model::Alpha::Mask && material.alphaCutoff == 0.25F);
        QVERIFY(material.doubleSided && material.normalScale == 2);
        const Model::Texture &map = material.textures[Model::NormalMap];
        QVERIFY(map.coordinates == 1 && map.rotation == 3);
        QCOMPARE(map.offset * map.scale, QVector2D(4, 10));
    }

    void aBrokenOrOversizedModelIsRefused_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("error");
        const auto row = [](const char *before, const QByteArray &after, const char *error) {
            QTest::newRow(error) << QByteArray(before) << after << error;
        };
        QVERIFY(QImage(8193, 1, QImage::Format_Mono).save(m_folder.filePath("wide.png")));
        row("missing%20texture", "wide",
            "8193 pixels along a side are more than the limit of 8192");
        row(R"({"POSITION": 0}, "m)", R"({"POSITION": 70}, "m)", "there is no accessor 70");
        row(R"("count": 3, "min": [0, 0, 0], "max": [1, 1, 0], "bufferView": 0)",
            R"("count": 9000000)", "9000000 vertices are more than the limit");
        row(R"("count": 3, "min": [0, 0, 0], "max": [1, 1, 0], "bufferView": 0)",
            R"("count": 5000000)", "10000000 morphed vertices are more than the limit");
        row(R"("joints": [)", R"("joints": [)" + QByteArray("1,").repeated(65535),
            "65537 joints are more than the limit");
    }
    void aBrokenOrOversizedModelIsRefused()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QFETCH(QString, error);
        VERIFY_CONTAINS(modelWith(before, after).errorString(), error);
    }

    void noWrongNumberLeavesAnIndexOutOfRange()
    {
        const QString text = readFile(dataPath("model.gltf"));
        const QRegularExpression number(R"((?<=[ \[])\d+(?=[,\]}]))");
        int read = 0;
        for (const QRegularExpressionMatch &match : number.globalMatch(text)) {
            for (const char *wrong : {"-1", "1", "3", "4000000000", "null"}) {
                const QString changed =
                    QString(text).replace(match.capturedStart(), match.capturedLength(), wrong);
                const auto model =
                    readModelFile(writeFile(m_folder.filePath("wrong.gltf"), changed.toUtf8()));
                read += model ? 1 : 0;
                for (const QVector3D vertex : model->verticesAt(Pose(model->rig())))
                    QVERIFY(!std::isnan(vertex.x()));
                for (const Model::Mesh &mesh : model->parts().meshes) {
                    for (const Model::Primitive &primitive : mesh) {
                        for (const quint32 index : primitive.indices)
                            QVERIFY(index < primitive.positions.size());
                    }
                }
            }
        }
        QVERIFY(read > 50);
    }

    void aNodeWithAMatrixIsTakenApartWhenItIsAnimated()
    {
        // Twice the size, a quarter turn about z, and moved to 1, 2, 3.
        const Placement wanted{{1, 2, 3}, QQuaternion::fromAxisAndAngle(0, 0, 1, 90), {2, 2, 2}};
        QVERIFY(
            modelWith(R"("Face")", R"("Face", "matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 1,2,3,1])"));
        Channel slide = Vector3DChannel("Location").key(0, {}).key(1, {1, 0, 0});
        slide.setNode("Face");
        const QString path = m_folder.filePath("written.gltf");
        QVERIFY(!hasErrors(writeClipFile(path, {{{slide}}, m_folder.filePath("model.gltf")})));

        QVERIFY(!gltfJsonOf(readFile(path))["nodes"][Face].toObject().contains("matrix"));
        const Placement rest = readModelFile(path)->rig().nodes().value(Face).rest;
        QCOMPARE(rest.translation, wanted.translation);
        QCOMPARE(rest.scale, wanted.scale);
        VERIFY_VALUE(rest.rotation, wanted.rotation);
    }

    void everyReferenceModelIsRead()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const QString &path : sharedFiles("gltf", {"*.gltf", "*.glb"})) {
            const auto model = readModelFile(path);
            VERIFY_OK(model);
            QVERIFY2(!messagesOf(model.diagnostics()).contains("a mesh is not shown"),
                     qPrintable(path));
            QCOMPARE(model->rig().nodeCount(),
                     gltfJsonOf(readFile(path))["nodes"].toArray().size());
        }
    }
};

CLIPKIT_TEST(ModelTest)
#include "model_test.moc"
