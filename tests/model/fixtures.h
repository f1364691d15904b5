#pragma once

#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ModelFile>
#include <ClipKit/ModelInstance>

#include <QtCore/QJsonValue>

namespace Testing {

inline const QString PipPath = CLIPKIT_SOURCE_DIR "/examples/models/pip.glb";
inline const QString CarPath = CLIPKIT_SOURCE_DIR "/examples/models/car.glb";

/// In quotes, for QML.
QString urlOf(const QString &path);
/// Whether the test in hand is to use Qt Quick 3D.
inline bool usesQuick3D = false;
/// With the imports before it, and URLs for PIP and CAR. On Qt Quick 3D, each ModelEntity is an
/// AnimatedModel and each Entity a Node.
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
