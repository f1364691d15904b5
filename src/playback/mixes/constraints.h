#pragma once

#include <ClipKit/Mix>
#include <ClipKit/Pose>

namespace ClipKit {

/// Changes a model's pose after it has been animated. Goals are in the model's own space.
class CLIPKIT_CORE_EXPORT PoseConstraint : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QVector3D goal READ goal WRITE setGoal NOTIFY goalChanged)
    Q_PROPERTY(double weight READ weight WRITE setWeight NOTIFY weightChanged)

public:
    /// A name, a path or an index.
    QVariant node() const { return m_node; }
    void setNode(const QVariant &node);
    QVector3D goal() const { return m_goal; }
    void setGoal(QVector3D goal);
    /// From 0 to 1.
    double weight() const { return m_weight; }
    void setWeight(double weight);

    /// If the node will not do, it warns once and leaves the pose alone.
    void applyTo(Pose &pose);

Q_SIGNALS:
    void nodeChanged();
    void goalChanged();
    void weightChanged();

protected:
    using MixPart::MixPart;

private:
    /// Null if there is none.
    virtual QString faultOf(const Rig &rig, int node) const;
    virtual void solve(Pose &pose, int node) const = 0;

    QVariant m_node;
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
    void solve(Pose &pose, int node) const override;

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
    void solve(Pose &pose, int node) const override;

    QVector3D m_forward = {0, 0, 1};
    double m_maximumAngle = 180;
};

} // namespace ClipKit
