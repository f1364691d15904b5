#pragma once

#include "playback/targets/targetproperty.h"

#include <Qt3DCore/QNode>

namespace ClipKit::Internal {

/// Whether a plain mapping would write it correctly, if its object is a node.
bool isWritableByQt3D(const TargetProperty &property);

/// Receives a channel on a property that Qt 3D can write, and passes it on to one that it cannot.
class PropertyProxy : public Qt3DCore::QNode
{
    Q_OBJECT
    // Qt 3D reads these only to learn their type and size. No NOTIFY, or it would sync each write.
    Q_PROPERTY(float number READ blank WRITE setNumber)
    Q_PROPERTY(QVector2D vector2d READ blankVector2D WRITE setVector2D)
    Q_PROPERTY(QVector3D vector3d READ blankVector3D WRITE setVector3D)
    Q_PROPERTY(QVector4D vector4d READ blankVector4D WRITE setVector4D)
    Q_PROPERTY(QQuaternion quaternion READ blankQuaternion WRITE setQuaternion)
    Q_PROPERTY(QColor color MEMBER m_color WRITE setColor)
    Q_PROPERTY(float alpha READ blank WRITE setAlpha)
    Q_PROPERTY(QVariantList list READ blankList WRITE setList)

public:
    /// Map the channel to the property called typeName(target.type). If a colour `awaitsAlpha`,
    /// map that to "alpha" next.
    PropertyProxy(TargetProperty target, qsizetype componentCount, bool awaitsAlpha);

private:
    static float blank() { return 0; }
    static QVector2D blankVector2D() { return {}; }
    static QVector3D blankVector3D() { return {}; }
    static QVector4D blankVector4D() { return {}; }
    static QQuaternion blankQuaternion() { return {}; }
    QVariantList blankList() const { return QVariantList(m_componentCount, 0.0F); }

    void setNumber(float number) const;
    void setVector2D(QVector2D vector) const;
    void setVector3D(QVector3D vector) const;
    void setVector4D(QVector4D vector) const;
    void setQuaternion(const QQuaternion &rotation) const;
    void setColor(const QColor &color);
    void setAlpha(float alpha) const;
    void setList(const QVariantList &list) const;

    TargetProperty m_target;
    qsizetype m_componentCount;
    bool m_awaitsAlpha;
    QColor m_color;
};

} // namespace ClipKit::Internal
