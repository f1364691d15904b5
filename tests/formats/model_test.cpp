#include "formats/files.h"
#include "formats/model.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QJsonArray>
#include <QtCore/QRegularExpression>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;
using Internal::Model;

/// Reading what the editor draws of a glTF file.
class ModelTest : public QObject
{
    Q_OBJECT

    static constexpr int Face = 3;
    QTemporaryDir m_folder;

    Result<Model> modelWith(const QByteArray &before, const QByteArray &after) const
    {
        return Internal::readModel(
            writeFile(m_folder.filePath("model.gltf"), edited("model.gltf", before, after)));
    }

private slots:
    void nodesMeshesAndSkinsAreRead()
    {
        const auto model = Internal::readModel(dataPath("model.gltf"));
        VERIFY_OK(model);
        QCOMPARE(model->order, QList<int>({0, 1, 2, 3}));
        QCOMPARE(model->nodes[1].parent, 0);
        QCOMPARE(model->skins[0].joints, QList<int>({1, 0}));
        QCOMPARE(model->nodes[Face].weights, QList<double>({0, 0}));
        const Model::Primitive &triangle = model->nodes[Face].primitives.first();
        QCOMPARE(triangle.positions, QList<QVector3D>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
        QCOMPARE(triangle.indices, QList<quint32>({0, 1, 2}));
        QCOMPARE(triangle.targets.size(), 2);
        VERIFY_CONTAINS(messagesOf(model.diagnostics()), "a texture is not shown");
    }

    void aTextureBesideTheModelIsFound()
    {
        QImage picture(2, 2, QImage::Format_RGB32);
        picture.fill(Qt::green);
        QVERIFY(picture.save(m_folder.filePath("green é.png")));
        const auto model = modelWith("missing%20texture", "green%20%C3%A9");
        QVERIFY(!messagesOf(model.diagnostics()).contains("texture"));
        QCOMPARE(model->nodes[Face].primitives[0].material.texture.pixelColor(0, 0), Qt::green);
    }

    void aLoopOfLinesIsClosed()
    {
        const auto model = modelWith("\"material\": 0", "\"mode\": 2");
        VERIFY_OK(model);
        QCOMPARE(model->nodes[Face].primitives[0].indices, QList<quint32>({0, 1, 1, 2, 2, 0}));
    }

    void whatCannotBeDrawnIsLeftOutWithAWarning_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *before, const char *after, const char *warning) {
            QTest::newRow(warning) << QByteArray(before) << QByteArray(after) << warning;
        };
        row(R"({"POSITION": 0}, "m)", R"({"POSITION": 70}, "m)", "there is no accessor 70");
        row(R"({"POSITION": 0}, "m)", R"({"POSITION": 0, "NORMAL": 4}, "m)",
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
        QCOMPARE(model->order.size(), 4);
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
                const auto model = Internal::readModel(
                    writeFile(m_folder.filePath("wrong.gltf"), changed.toUtf8()));
                read += model ? 1 : 0;
                for (const Model::Skin &skin : model->skins) {
                    for (const int joint : skin.joints)
                        QVERIFY(joint >= 0 && joint < model->nodes.size());
                }
                for (const Model::Node &node : model->nodes) {
                    QVERIFY(node.parent < model->nodes.size() && node.skin < model->skins.size());
                    for (const Model::Primitive &primitive : node.primitives) {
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
        const Placement rest = Internal::readModel(path)->nodes.value(Face).rest;
        QCOMPARE(rest.translation, wanted.translation);
        QCOMPARE(rest.scale, wanted.scale);
        VERIFY_VALUE(rest.rotation, wanted.rotation);
    }

    void everyReferenceModelIsRead()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const QString &path : sharedFiles("gltf", {"*.gltf", "*.glb"})) {
            const auto model = Internal::readModel(path);
            VERIFY_OK(model);
            QVERIFY2(!messagesOf(model.diagnostics()).contains("a mesh is not shown"),
                     qPrintable(path));
            QCOMPARE(model->nodes.size(), gltfJsonOf(readFile(path))["nodes"].toArray().size());
        }
    }
};

CLIPKIT_TEST(ModelTest)
#include "model_test.moc"
