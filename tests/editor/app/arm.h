#pragma once

#include <QtCore/QJsonObject>
#include <QtGui/QMatrix4x4>
#include <QtGui/QQuaternion>

namespace Testing {

/// A small rigged model: a square tube along the bones Shoulder, Elbow and Wrist, each one unit
/// up its parent's y axis. Its texture is red below the elbow and blue above, and its one morph
/// target doubles the width at the elbow.
///
/// "Lift" raises the shoulder from the origin to y = 1 in a second. "Swell" takes the morph weight
/// from 0 to 1 in the same time. Nothing animates the elbow.
struct Arm
{
    enum Node : quint8 { Shoulder, Elbow, Wrist, Sleeve };
    static constexpr float HalfWidth = 0.2F;

    QQuaternion shoulderRotation = QQuaternion::fromAxisAndAngle(1, 2, 3, 40);
    QVector3D shoulderScale = {2, 2, 2};
    QQuaternion elbowRotation = QQuaternion::fromAxisAndAngle(0, 0, 1, -30);

    QMatrix4x4 worldOf(Node joint, float lift = 0) const;
    /// Writes a GLB file, and returns its path.
    QString write(const QString &path) const;
};

/// The bytes behind each accessor and image of a GLB's first mesh and skin, by what they are for.
QMap<QString, QByteArray> meshBytesOf(const QString &glbPath);

} // namespace Testing

#define VERIFY_POINT(actual, expected, tolerance)                                                  \
    VERIFY_NEAR(QVector3D(actual).distanceToPoint(expected), 0, tolerance)
