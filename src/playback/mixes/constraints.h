#pragma once

#include <ClipKit/Mix>
#include <ClipKit/Pose>

#include <limits>

namespace ClipKit {

class Model;

namespace Internal {
class ChainSolver;
class FootPlanter;
class ObjectTree;
class PoseHolder;
class Springs;

/// A node as a user gives it: a name, a path, an index or an object, which may be deleted.
class CLIPKIT_CORE_EXPORT GivenNode
{
public:
    GivenNode() = default;
    explicit GivenNode(const QVariant &node) : m_node(node), m_object(node.value<QObject *>()) { }

    QVariant value() const;
    bool operator==(const GivenNode &other) const { return value() == other.value(); }

private:
    QVariant m_node;
    QPointer<QObject> m_object;
};
} // namespace Internal

/// Changes a pose after it has been animated. One that goes on from its last frame serves one
/// model.
class CLIPKIT_CORE_EXPORT PoseConstraint : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(double weight READ weight WRITE setWeight NOTIFY weightChanged)

public:
    /// For one that is not among a model's constraints: a model, or any object that has entities,
    /// joints or Qt Quick 3D nodes below it.
    QObject *target() const { return m_target; }
    void setTarget(QObject *target);

    /// A name, a path or an index, or one of the objects below the target.
    QVariant node() const { return m_node.value(); }
    void setNode(const QVariant &node);
    /// From 0 to 1.
    double weight() const { return m_weight; }
    void setWeight(double weight);

    /// `seconds` is how long it is since the last time, and `scene` is where the model is. It
    /// returns whether more time would change the result. If the node will not do, it warns once
    /// and leaves the pose alone.
    bool applyTo(Pose &pose, double seconds = 0, const Affine &scene = {});

Q_SIGNALS:
    void targetChanged();
    void nodeChanged();
    void weightChanged();

protected:
    explicit PoseConstraint(QObject *parent);

    /// The error names the node.
    Result<int> find(const Rig &rig, const QVariant &node) const;
    /// For bind(). It is null unless the pose is that of a model.
    const Model &drawnModel() const;
    /// Has bind() called again before the next frame.
    void unbind() { m_rig = {}; }
    /// Gets ready for a rig, and gives the node that solve() is to get.
    virtual Result<int> bind(const Rig &rig) { return find(rig, node()); }

private:
    friend class Internal::ObjectTree;
    friend class Internal::PoseHolder;

    /// -1 if it will not do.
    int nodeIn(const Rig &rig, const Model *model = nullptr);
    /// It reads and turns no others than these and their ancestors.
    virtual QList<int> endsFrom(int node) const { return {node}; }
    virtual bool usesScene() const { return false; }
    virtual bool solve(Pose &pose, int node, double seconds, const Affine &scene) = 0;
    /// Forgets its last frame.
    virtual void restart() { }

    double m_weight = 1;
    /// What m_index is for.
    Rig m_rig;
    int m_index = -1;
    QString m_fault;
    /// Only during bind().
    const Model *m_model = nullptr;
    /// Counts the constraints that have been made.
    quint64 m_serial;
    QPointer<QObject> m_target;
    /// The PoseHolder that applies it to that.
    QPointer<QObject> m_holder;
    Internal::GivenNode m_node;
};

/// One that has a goal, which is in the model's or the target's own space.
class CLIPKIT_CORE_EXPORT GoalConstraint : public ClipKit::PoseConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVector3D goal READ goal WRITE setGoal NOTIFY goalChanged)

public:
    QVector3D goal() const { return m_goal; }
    void setGoal(QVector3D goal);

Q_SIGNALS:
    void goalChanged();

protected:
    using PoseConstraint::PoseConstraint;

private:
    QVector3D m_goal;
};

/// One that brings its node to the goal.
class CLIPKIT_CORE_EXPORT IKConstraint : public ClipKit::GoalConstraint
{
    Q_OBJECT
    Q_PROPERTY(QQuaternion goalRotation READ goalRotation WRITE setGoalRotation RESET
                   resetGoalRotation NOTIFY goalRotationChanged)

public:
    /// What the node's rotation is to be, in the goal's space. Until it is set, any will do.
    QQuaternion goalRotation() const { return m_goalRotation.value_or(QQuaternion()); }
    void setGoalRotation(const QQuaternion &rotation);
    void resetGoalRotation();

Q_SIGNALS:
    void goalRotationChanged();

protected:
    using GoalConstraint::GoalConstraint;
    const std::optional<QQuaternion> &wantedRotation() const { return m_goalRotation; }

private:
    std::optional<QQuaternion> m_goalRotation;
};

/// Brings a hand or a foot to the goal, by turning the two bones above it.
class CLIPKIT_CORE_EXPORT TwoBoneIK : public ClipKit::IKConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVector3D pole READ pole WRITE setPole RESET resetPole NOTIFY poleChanged)

public:
    explicit TwoBoneIK(QObject *parent = nullptr) : IKConstraint(parent) { }

    /// The point that the elbow or knee turns to. Until it is set, the limb bends as it is
    /// animated.
    QVector3D pole() const { return m_pole.value_or(QVector3D()); }
    void setPole(QVector3D pole);
    void resetPole();

Q_SIGNALS:
    void poleChanged();

private:
    Result<int> bind(const Rig &rig) override;
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;

    std::optional<QVector3D> m_pole;
};

/// Turns a node towards the goal.
class CLIPKIT_CORE_EXPORT LookAt : public ClipKit::GoalConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVector3D forward READ forward WRITE setForward NOTIFY forwardChanged)
    Q_PROPERTY(QVector3D up READ up WRITE setUp NOTIFY upChanged)
    Q_PROPERTY(
        double maximumAngle READ maximumAngle WRITE setMaximumAngle NOTIFY maximumAngleChanged)

public:
    explicit LookAt(QObject *parent = nullptr) : GoalConstraint(parent) { }

    /// Where the node looks in the rest pose, in the model's space. Null for the way that the rig
    /// faces.
    QVector3D forward() const { return m_forward; }
    void setForward(QVector3D forward);
    /// What it turns about before it nods. Until it is set, that is the rig's up. With a null one
    /// it takes the shortest way, and so may roll.
    QVector3D up() const { return m_up.value_or(QVector3D(0, 1, 0)); }
    void setUp(QVector3D up);
    /// In degrees, from where it is animated to look.
    double maximumAngle() const { return m_maximumAngle; }
    void setMaximumAngle(double degrees);

Q_SIGNALS:
    void forwardChanged();
    void upChanged();
    void maximumAngleChanged();

private:
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;

    QVector3D m_forward;
    std::optional<QVector3D> m_up;
    double m_maximumAngle = 180;
};

/// Makes one node of a ChainIK a hinge.
class CLIPKIT_CORE_EXPORT JointLimit : public ClipKit::MixPart
{
    Q_OBJECT
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QVector3D axis READ axis WRITE setAxis NOTIFY axisChanged)
    Q_PROPERTY(double minimum READ minimum WRITE setMinimum NOTIFY minimumChanged)
    Q_PROPERTY(double maximum READ maximum WRITE setMaximum NOTIFY maximumChanged)

public:
    explicit JointLimit(QObject *parent = nullptr) : MixPart(parent) { }

    QVariant node() const { return m_node.value(); }
    void setNode(const QVariant &node);
    /// In the node's own space.
    QVector3D axis() const { return m_axis; }
    void setAxis(QVector3D axis);
    /// In degrees from rest. Until they are set, it turns without end.
    double minimum() const { return m_minimum; }
    void setMinimum(double degrees);
    double maximum() const { return m_maximum; }
    void setMaximum(double degrees);

Q_SIGNALS:
    void nodeChanged();
    void axisChanged();
    void minimumChanged();
    void maximumChanged();

private:
    friend class ChainIK;

    Internal::GivenNode m_node;
    QVector3D m_axis;
    double m_minimum = -std::numeric_limits<double>::infinity();
    double m_maximum = std::numeric_limits<double>::infinity();
    bool m_isFaulty = false;
};

/// Brings the tip of a chain of any length to the goal, or as near as its limits allow.
class CLIPKIT_CORE_EXPORT ChainIK : public ClipKit::IKConstraint
{
    Q_OBJECT
    Q_PROPERTY(QVariant root READ root WRITE setRoot NOTIFY rootChanged)

public:
    explicit ChainIK(QObject *parent = nullptr);
    ~ChainIK() override;

    /// The highest node that turns. Until it is set, that is the highest one that has a limit.
    QVariant root() const { return m_root.value(); }
    void setRoot(const QVariant &root);
    /// A node that has none turns any way. It does not own them.
    QList<JointLimit *> limits() const { return living(m_limits); }
    void setLimits(const QList<JointLimit *> &limits);

Q_SIGNALS:
    void rootChanged();
    void limitsChanged();

private:
    Result<int> bind(const Rig &rig) override;
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;
    void restart() override;
    /// By node. One that will not do gives a null one.
    QHash<int, const JointLimit *> limitsOn(const Rig &rig, const QList<int> &chain) const;

    Internal::GivenNode m_root;
    QList<QPointer<JointLimit>> m_limits;
    std::shared_ptr<Internal::PartWatch> m_watch;
    std::unique_ptr<Internal::ChainSolver> m_solver;
};

/// Fits a humanoid's steps to the ground. Its node is the pelvis, which it finds by itself.
class CLIPKIT_CORE_EXPORT FootPlacement : public ClipKit::PoseConstraint
{
    Q_OBJECT
    Q_PROPERTY(bool lock READ locks WRITE setLock NOTIFY lockChanged)

public:
    /// From a point in the scene to the height of the ground under it.
    using Ground = std::function<double(QVector3D)>;

    explicit FootPlacement(QObject *parent = nullptr);
    ~FootPlacement() override;

    /// Without one, the ground is the model's own floor.
    void setGround(Ground ground);
    /// Whether a planted foot is held still until it lifts.
    bool locks() const { return m_locks; }
    void setLock(bool lock) { assign(m_locks, lock, &FootPlacement::lockChanged, Change::Value); }

Q_SIGNALS:
    void groundChanged();
    void lockChanged();

protected:
    /// Only the first for each ground is told.
    void warnOfGround(const QString &message);

private:
    Result<int> bind(const Rig &rig) override;
    QList<int> endsFrom(int node) const override;
    bool usesScene() const override { return true; }
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;
    void restart() override;

    std::unique_ptr<Internal::FootPlanter> m_planter;
    Ground m_ground;
    bool m_locks = true;
    bool m_hasWarned = false;
};

/// Lets a node, and all that are below it, swing after the motion. The settings are VRM's, in the
/// model's units.
class CLIPKIT_CORE_EXPORT SpringChain : public ClipKit::PoseConstraint
{
    Q_OBJECT
    Q_PROPERTY(double stiffness READ stiffness WRITE setStiffness NOTIFY stiffnessChanged)
    Q_PROPERTY(double drag READ drag WRITE setDrag NOTIFY dragChanged)
    Q_PROPERTY(QVector3D gravity READ gravity WRITE setGravity NOTIFY gravityChanged)
    Q_PROPERTY(double radius READ radius WRITE setRadius NOTIFY radiusChanged)

public:
    explicit SpringChain(QObject *parent = nullptr);
    ~SpringChain() override;

    /// How hard each end is pulled to where it is animated.
    double stiffness() const { return m_stiffness; }
    void setStiffness(double stiffness);
    /// The share of its speed that it loses in a sixtieth of a second, from 0 to 1.
    double drag() const { return m_drag; }
    void setDrag(double drag);
    /// A pull like the stiffness, along the scene's axes.
    QVector3D gravity() const { return m_gravity; }
    void setGravity(QVector3D gravity);
    /// How far it keeps from the colliders of an avatar.
    double radius() const { return m_radius; }
    void setRadius(double radius);

Q_SIGNALS:
    void stiffnessChanged();
    void dragChanged();
    void gravityChanged();
    void radiusChanged();

private:
    Result<int> bind(const Rig &rig) override;
    QList<int> endsFrom(int node) const override;
    bool usesScene() const override { return true; }
    bool solve(Pose &pose, int node, double seconds, const Affine &scene) override;
    void restart() override;
    void setAmount(const char *what, double &field, double value, void (SpringChain::*notify)());

    std::unique_ptr<Internal::Springs> m_springs;
    QList<int> m_nodes;
    double m_stiffness = 1;
    double m_drag = 0.4;
    QVector3D m_gravity;
    double m_radius = 0;
};

} // namespace ClipKit
