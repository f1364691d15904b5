#pragma once

#include <ClipKit/AnimationClip>

#include <QtGui/QMatrix4x4>

namespace Testing {

/// The joints of a skeleton at rest, depth first.
struct JointTree
{
    struct Joint
    {
        QString name;
        int parent = -1;
        QVector3D translation = {};
        QQuaternion rotation = {};
    };

    QList<Joint> joints;

    /// Qt 3D gives QSkeleton no QML name, so this makes it the Skeleton of `import Rigs`.
    static void registerSkeleton();

    /// The first skin of a glTF file.
    static JointTree ofModel(const QString &path);

    /// A Joint and all below it. Their ids are "joint0" and so on.
    QString qml(int index = 0) const;
    /// Each joint's transform in the skeleton's space.
    QList<QMatrix4x4> pose(const ClipKit::AnimationClip &clip, double time) const;
};

} // namespace Testing
