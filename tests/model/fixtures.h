#pragma once

#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ModelEntity>
#include <ClipKit/ModelFile>

#include <QtCore/QJsonValue>

namespace Testing {

inline const QString PipPath = CLIPKIT_SOURCE_DIR "/examples/models/pip.glb";

/// In quotes, for QML.
QString urlOf(const QString &path);
/// With the imports of a Qt 3D scene before it, and Pip's URL for each PIP.
QString sceneOf(const QString &body);

/// A column "path" with each glTF file that has a poses.json: Pip, and the reference data if any.
void addModelsWithPoses();
QJsonValue posesOf(const QString &modelPath);
QVector3D vectorOf(const QJsonValue &list);
/// The diagonal of the box round a pose's vertices, or else its nodes.
float sizeOf(const QJsonValue &pose);

/// From -1 to 1, facing +z, with the texture's top left corner at its own.
ClipKit::Model::Primitive square(int material = 0);
/// Of one node.
ClipKit::Model modelOf(const ClipKit::Model::Mesh &mesh,
                       const QList<ClipKit::Model::Material> &materials,
                       const ClipKit::Placement &placement = {});

} // namespace Testing

#define VERIFY_CLOSE(actual, expected, tolerance)                                                  \
    VERIFY_NEAR((actual).distanceToPoint(expected), 0, tolerance)
