#include "model/fixtures.h"

#include <QtCore/QDir>
#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>

using namespace ClipKit;

namespace Testing {

QString urlOf(const QString &path)
{
    return '"' + QUrl::fromLocalFile(path).toString() + '"';
}

QString sceneOf(const QString &body)
{
    QString text = QString(body).replace("PIP", urlOf(PipPath)).replace("CAR", urlOf(CarPath));
    // put() places an object of either kind, and show() hides it or not.
    text.replace("HELPERS",
                 usesQuick3D ? R"(
        function put(it, at, turn, size) { it.position = at; it.rotation = turn; it.scale = size }
        function show(it, shown) { it.visible = shown })"
                             : R"(
        property Component aTransform: Transform {}
        function put(it, at, turn, size) {
            let place = Array.from(it.components).find(part => part.scale3D)
            if (!place) it.components.push(place = aTransform.createObject(it))
            place.translation = at; place.rotation = turn; place.scale3D = size
        }
        function show(it, shown) { it.enabled = shown })");
    if (usesQuick3D) {
        return "import QtQuick; import QtQuick3D; import ClipKit.Quick3D\n"
            + text.replace("ModelEntity", "AnimatedModel").replace("Entity", "Node");
    }
    return "import QtQuick; import QtQuick.Scene3D; import Qt3D.Core; import Qt3D.Render; "
           "import Qt3D.Extras; import Qt3D.Input; import ClipKit.Qt3D\n"
        + text;
}

void addModelsWithPoses()
{
    QTest::addColumn<QString>("path");
    QTest::newRow("pip") << PipPath;
    for (const char *name : {"data/gltf", "data/characters"}) {
        const QDir folder(sharedPath(name));
        for (const QString &poses : folder.entryList({"*.poses.json"})) {
            const QString file = posesOf(folder.filePath(poses))["file"].toString();
            QTest::newRow(qPrintable(file)) << folder.filePath(file);
        }
    }
}

QJsonValue posesOf(const QString &modelPath)
{
    const QFileInfo file(modelPath);
    return QJsonDocument::fromJson(readFile(file.dir().filePath(file.baseName() + ".poses.json")))
        .object();
}

QVector3D vectorOf(const QJsonValue &list)
{
    return {float(list[0].toDouble()), float(list[1].toDouble()), float(list[2].toDouble())};
}

float sizeOf(const QJsonValue &pose)
{
    float size = (vectorOf(pose["vertices"]["max"]) - vectorOf(pose["vertices"]["min"])).length();
    for (const auto &position : size > 0 ? QJsonArray() : pose["positions"].toArray())
        size = std::max(size, vectorOf(position).length());
    return size;
}

Model::Primitive square(int material)
{
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .normals = QList<QVector3D>(4, QVector3D(0, 0, 1)),
            .textureCoordinates = {QList<QVector2D>{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
            .material = material};
}

Model modelOf(const Model::Mesh &mesh, const QList<Model::Material> &materials,
              const Placement &placement)
{
    const auto model = Model::create(
        {*Rig::create({{{"node", {}, placement}}}), {mesh}, materials, {Model::Attachment()}});
    if (!model)
        QTest::qFail(qPrintable(model.errorString()), __FILE__, __LINE__);
    return *model;
}

} // namespace Testing
