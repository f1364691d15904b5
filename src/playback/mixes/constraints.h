#pragma once

#include <ClipKit/Mix>
#include <ClipKit/Pose>

namespace ClipKit {

namespace Internal {
class ObjectTree;
class PoseHolder;
} // namespace Internal

/// Changes a pose after it has been animated. Goals are in the model's or the target's own space.
class CLIPKIT_CORE_EXPORT PoseConstraint : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QVector3D goal READ goal WRITE setGoal NOTIFY goalChanged)
    Q_PROPERTY(double weight READ weight WRITE setWeight NOTIFY weightChanged)

public:
    /// For one that is not among a model's constraints: a model, or any object that has entities,
    /// joints or Qt Quick 3D nodes below it.
    QObject *target() const { return m_target; }
    void setTarget(QObject *target);

    /// A name, a path or an index, or one of the objects below the target.
    QVariant node() const;
    void setNode(const QVariant &node);
    QVector3D goal() const { return m_goal; }
    void setGoal(QVector3D goal);
    /// From 0 to 1.
    double weight() const { return m_weight; }
    void setWeight(double weight);

    /// `seconds` is how long it is since the last time. If the node will not do, it warns once and
    /// leaves the pose alone.
    void applyTo(Pose &pose, double seconds = 0);

Q_SIGNALS:
    void targetChanged();
    void nodeChanged();
    void goalChanged();
    void weightChanged();

protected:
    explicit PoseConstraint(QObject *parent);

private:
    friend class Internal::ObjectTree;
    friend class Internal::PoseHolder;

    /// -1 if it will not do.
    int nodeIn(const Rig &rig);
    /// Null if there is none.
    virtual QString faultOf(const Rig &rig, int node) const;
    virtual void solve(Pose &pose, int node, double seconds) = 0;

    /// Counts the constraints that have been made.
    quint64 m_serial;
    QPointer<QObject> m_target;
    /// The PoseHolder that applies it to that.
    QPointer<QObject> m_holder;
    QVariant m_node;
    /// Whether the object is still there, if the node is one.
    QPointer<QObject> m_nodeObject;
    QVector3D m_goal;
    double m_weight = 1;
    /// What m_index is for.
    Rig m_rig;
    int m_index = -1;
};

/// Brings a hand or a foot to the goal, by turning its parent and its grandparent.
class CLIPKIT_CORE_EXPORT TwoBoneIK : public ClipKit::PoseConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVector3D pole READ pole WRITE setPole RESET resetPole NOTIFY poleChanged)

public:
    explicit TwoBoneIK(QObject *parent = nullptr) : PoseConstraint(parent) { }

    /// The point that the elbow or knee turns to. Until it is set, the limb bends as it is
    /// animated.
    QVector3D pole() const { return m_pole.value_or(QVector3D()); }
    void setPole(QVector3D pole);
    void resetPole();

Q_SIGNALS:
    void poleChanged();

private:
    QString faultOf(const Rig &rig, int node) const override;
    void solve(Pose &pose, int node, double seconds) override;

    std::optional<QVector3D> m_pole;
};

/// Turns a node towards the goal.
class CLIPKIT_CORE_EXPORT LookAt : public ClipKit::PoseConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVector3D forward READ forward WRITE setForward NOTIFY forwardChanged)
    Q_PROPERTY(
        double maximumAngle READ maximumAngle WRITE setMaximumAngle NOTIFY maximumAngleChanged)

public:
    explicit LookAt(QObject *parent = nullptr) : PoseConstraint(parent) { }

    /// Where the node looks in the rest pose, in the model's space.
    QVector3D forward() const { return m_forward; }
    void setForward(QVector3D forward);
    /// In degrees, from where it is animated to look.
    double maximumAngle() const { return m_maximumAngle; }
    void setMaximumAngle(double degrees);

Q_SIGNALS:
    void forwardChanged();
    void maximumAngleChanged();

private:
    void solve(Pose &pose, int node, double seconds) override;

    QVector3D m_forward = {0, 0, 1};
    double m_maximumAngle = 180;
};

} // namespace ClipKit
