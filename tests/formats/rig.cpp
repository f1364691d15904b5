#include "formats/rig.h"

#include "formats/files.h"

#include <Qt3DCore/QSkeleton>
#include <QtCore/QJsonArray>
#include <QtQml/qqml.h>

using namespace ClipKit;

namespace Testing {

void JointTree::registerSkeleton()
{
    qmlRegisterType<Qt3DCore::QSkeleton>("Rigs", 1, 0, "Skeleton");
}

JointTree JointTree::ofModel(const QString &path)
{
    const QJsonObject json = gltfJsonOf(readFile(path));
    const auto vectorOf = [](const QJsonValue &list, double w) {
        return QVector4D(float(list[0].toDouble()), float(list[1].toDouble()),
                         float(list[2].toDouble()), float(list[3].toDouble(w)));
    };
    JointTree rig;
    QHash<int, int> parents;
    for (const QJsonValue index : json["skins"][0]["joints"].toArray()) {
        const QJsonValue node = json["nodes"][index.toInt()];
        for (const QJsonValue child : node["children"].toArray())
            parents.insert(child.toInt(), int(rig.joints.size()));
        rig.joints.append({node["name"].toString(), parents.value(index.toInt(), -1),
                           vectorOf(node["translation"], 0).toVector3D(),
                           QQuaternion(vectorOf(node["rotation"], 1))});
    }
    return rig;
}

QString JointTree::qml(int index) const
{
    QStringList children;
    for (int i = 0; i < joints.size(); ++i) {
        if (joints[i].parent == index)
            children.append(qml(i));
    }
    const auto &[name, parent, at, turn] = joints[index];
    return QString::asprintf(
        "Joint { id: joint%d; name: '%s'; translation: Qt.vector3d(%.9g, %.9g, %.9g)\n"
        "rotation: Qt.quaternion(%.9g, %.9g, %.9g, %.9g); childJoints: [%s] }",
        index, qPrintable(name), at.x(), at.y(), at.z(), turn.scalar(), turn.x(), turn.y(),
        turn.z(), qPrintable(children.join(',')));
}

QList<QMatrix4x4> JointTree::pose(const AnimationClip &clip, double time) const
{
    QList<Joint> moved = joints;
    for (const Channel &channel : clip.channels()) {
        if (channel.name() == "Location")
            moved[channel.jointIndex()].translation = channel.valueAt(time).toVector3D();
        else if (channel.name() == "Rotation")
            moved[channel.jointIndex()].rotation = channel.valueAt(time).toQuaternion();
    }
    QList<QMatrix4x4> matrices;
    for (const Joint &joint : std::as_const(moved)) {
        QMatrix4x4 matrix = matrices.value(joint.parent);
        matrix.translate(joint.translation);
        matrix.rotate(joint.rotation);
        matrices.append(matrix);
    }
    return matrices;
}

} // namespace Testing
