#pragma once

#include "clip/channelvalue.h"

#include <Qt3DCore/QNode>

namespace ClipKit::Internal {

/// Keeps what an animator last gave one channel, on the property that typeName() names.
class CLIPKIT_QT3D_EXPORT ValueRecorder : public Qt3DCore::QNode
{
    Q_OBJECT
    Q_PROPERTY(float number MEMBER m_number WRITE record)
    Q_PROPERTY(QVector2D vector2d MEMBER m_vector2d WRITE record)
    Q_PROPERTY(QVector3D vector3d MEMBER m_vector3d WRITE record)
    Q_PROPERTY(QVector4D vector4d MEMBER m_vector4d WRITE record)
    Q_PROPERTY(QQuaternion quaternion MEMBER m_quaternion WRITE record)
    Q_PROPERTY(QColor color MEMBER m_color WRITE record)
    Q_PROPERTY(QList<double> list MEMBER m_list WRITE record)

public:
    using QNode::QNode;

    void record(const ChannelValue &value) { m_latest = value; }

    const ChannelValue &latest() const { return m_latest; }

private:
    ChannelValue m_latest;
    // Qt 3D reads these to learn their types.
    float m_number = 0;
    QVector2D m_vector2d;
    QVector3D m_vector3d;
    QVector4D m_vector4d;
    QQuaternion m_quaternion;
    QColor m_color;
    QList<double> m_list;
};

} // namespace ClipKit::Internal
