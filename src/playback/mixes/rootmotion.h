#pragma once

#include <ClipKit/Mix>

namespace ClipKit {

/// Takes a node's way over the ground out of the pose, and moves an object along it instead.
class CLIPKIT_CORE_EXPORT RootMotion : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(bool vertical READ isVertical WRITE setVertical NOTIFY verticalChanged)
    Q_PROPERTY(bool turning READ isTurning WRITE setTurning NOTIFY turningChanged)

public:
    explicit RootMotion(QObject *parent = nullptr) : MixPart(parent) { }

    QString node() const { return m_node; }
    void setNode(const QString &node)
    {
        assign(m_node, node, &RootMotion::nodeChanged, Change::Structure);
    }
    /// Anything with a location and a rotation. Without one there is only moved().
    QObject *target() const { return m_target; }
    void setTarget(QObject *target)
    {
        assign(m_target, QPointer(target), &RootMotion::targetChanged, Change::Structure);
    }
    /// Whether the height goes with it.
    bool isVertical() const { return m_vertical; }
    void setVertical(bool vertical)
    {
        assign(m_vertical, vertical, &RootMotion::verticalChanged, Change::Structure);
    }

    /// Whether the heading goes with it. If not, that stays in the pose.
    bool isTurning() const { return m_turning; }
    void setTurning(bool turning)
    {
        assign(m_turning, turning, &RootMotion::turningChanged, Change::Structure);
    }

Q_SIGNALS:
    /// One frame's step, in the axes and units that the model had before it.
    void moved(const QVector3D &translation, const QQuaternion &rotation);
    void nodeChanged();
    void targetChanged();
    void verticalChanged();
    void turningChanged();

private:
    QString m_node;
    QPointer<QObject> m_target;
    bool m_vertical = false;
    bool m_turning = true;
};

} // namespace ClipKit
