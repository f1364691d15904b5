#include "formats/files.h"

#include <ClipKit/ModelFile>

#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class GltfInstancingTest : public QObject
{
    Q_OBJECT

    /// A triangle that faces +z, shown by a node at y = 10 that has instances, and by a plain one.
    Result<Model> modelWith(const QJsonObject &attributes, int zeros = 1) const
    {
        const float half = std::sqrt(0.5F);
        const QList<std::pair<int, QList<float>>> lists{{3, {0, 0, 0, 1, 0, 0, 0, 1, 0}},
                                                        {3, {0, 0, 1, 0, 0, 1, 0, 0, 1}},
                                                        {3, {5, 0, 0, 0, 0, 7}},
                                                        {4, {0, half, 0, half, 0, 0, 0, 1}},
                                                        {3, {2, 2, 2, -1, 1, 1}}};
        QByteArray bytes;
        QJsonArray accessors;
        for (const auto &[width, numbers] : lists) {
            accessors.append(QJsonObject{{"bufferView", 0},
                                         {"byteOffset", bytes.size()},
                                         {"componentType", 5126},
                                         {"count", numbers.size() / width},
                                         {"type", QString("VEC%1").arg(width)}});
            bytes.append(reinterpret_cast<const char *>(numbers.constData()), 4 * numbers.size());
        }
        accessors.append(QJsonObject{{"componentType", 5126}, {"count", zeros}, {"type", "VEC3"}});
        const QString text =
            QString(R"({"asset": {"version": "2.0"}, "accessors": %1,
            "bufferViews": [{"buffer": 0, "byteLength": %2}],
            "buffers": [{"byteLength": %2, "uri": "data:application/octet-stream;base64,%3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "targets": [{"POSITION": 1}]}]}],
            "nodes": [{"mesh": 0, "translation": [0, 10, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": %4}}}, {"mesh": 0}]})")
                .arg(QJsonDocument(accessors).toJson(), QString::number(bytes.size()),
                     bytes.toBase64(), QJsonDocument(attributes).toJson());
        return readModelFile(writeFile(m_folder.filePath("posts.gltf"), text.toUtf8()));
    }

    QTemporaryDir m_folder;

private slots:
    void eachInstanceIsScaledTurnedAndMovedInsideItsNode()
    {
        const auto model = modelWith({{"TRANSLATION", 2}, {"ROTATION", 3}, {"SCALE", 4}});
        QCOMPARE(model.diagnostics(), Diagnostics());
        Pose pose(model->rig());
        const QList<QVector3D> expected{{5, 10, 0}, {5, 10, -2}, {5, 12, 0},
                                        {0, 10, 7}, {-1, 10, 7}, {0, 11, 7},
                                        {0, 0, 0},  {1, 0, 0},   {0, 1, 0}};
        QCOMPARE(model->verticesAt(pose).size(), expected.size());
        for (qsizetype i = 0; i < expected.size(); ++i)
            VERIFY_VALUE(model->verticesAt(pose)[i], expected[i]);
        pose.weights(0)[0] = 1;
        VERIFY_VALUE(model->verticesAt(pose)[0], QVector3D(7, 10, 0));

        // Also the mirror image has its front where its normals point.
        const Model::Primitive &posts =
            model->parts().meshes[model->parts().attachments[0].mesh][0];
        for (const auto &[first, front] :
             {std::pair{0, QVector3D(1, 0, 0)}, {3, QVector3D(0, 0, 1)}}) {
            const auto corner = [&, first = first](int i) {
                return posts.positions[posts.indices[first + i]];
            };
            VERIFY_VALUE(QVector3D::normal(corner(0), corner(1), corner(2)), front);
            VERIFY_VALUE(posts.normals[first], front);
        }
    }

    void badInstancesAreNamed()
    {
        VERIFY_CONTAINS(messagesOf(modelWith({{"TRANSLATION", 2}, {"SCALE", 0}}).diagnostics()),
                        "the same count");
        VERIFY_CONTAINS(messagesOf(modelWith({{"ROTATION", 2}}).diagnostics()), "must be a VEC4");
        VERIFY_CONTAINS(modelWith({{"TRANSLATION", 5}}, 2'000'000'000).errorString(),
                        "vertices in all instances are more than the limit");
    }
};

CLIPKIT_TEST(GltfInstancingTest)
#include "gltfinstancing_test.moc"
