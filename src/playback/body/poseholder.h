#pragma once

#include <ClipKit/Pose>

#include <QtCore/QObject>

#include <memory>

namespace ClipKit {
class Model;
class PoseConstraint;
} // namespace ClipKit

namespace ClipKit::Internal {

class PoseBody;
class Writer;

/// A target that has a pose, and constraints on that. Players and mappers find it by of().
///
/// If its rig may change, the object also has the properties `status`, as a Clip's, and
/// `nodeNames`, which says that it has changed whenever the pose has a new rig.
class CLIPKIT_CORE_EXPORT PoseHolder
{
public:
    PoseHolder();
    virtual ~PoseHolder();
    Q_DISABLE_COPY_MOVE(PoseHolder)

    /// The dynamic property by which an object that cannot be a holder names the one that it has.
    static constexpr const char *StandIn = "_clipkitHolder";
    /// The holder that the object is or has, or null.
    static PoseHolder *of(QObject *object);

    /// What animation writes to, before any constraint. It has a null rig until there is a model.
    Pose &animatedPose() { return m_animated; }
    /// Follows a change to that by anything but a player.
    void poseWasSet();

    /// The object and property for a channel that is about the model's look, such as a pointer to
    /// a material; or null. They last as long as the rig. `node` is -1 if the channel finds none.
    virtual std::pair<QObject *, QString> lookOf(const QString & /*channel*/, int /*node*/,
                                                 ChannelType /*type*/)
    {
        return {};
    }
    /// The same for the weight of an expression, or for the gaze.
    virtual std::pair<QObject *, QString> expressionOf(const QString & /*name*/) { return {}; }

    /// For a constraint that names this as its target. Those come after the holder's own.
    void addVisitor(PoseConstraint *constraint);
    void removeVisitor(PoseConstraint *constraint);

protected:
    /// It starts at rest.
    void setRig(const Rig &rig);
    /// Gives some of the pose's numbers another rest, which shows where no running player writes.
    void setRest(size_t first, std::span<const float> numbers);
    /// The constraints are applied when this is asked for.
    const Pose &shownPose() const { return m_constraints ? constrainedPose() : m_animated; }

    QList<PoseConstraint *> ownConstraints() const;
    void setOwnConstraints(const QList<PoseConstraint *> &constraints);
    /// For a destructor, after which it must hear no more of them.
    void dropConstraints();
    /// One that comes after all the others, or null.
    void setLastConstraint(PoseConstraint *constraint);
    QList<PoseConstraint *> allConstraints() const;
    /// Whether any of them cares where in the scene the model is.
    bool feelsScene() const;
    /// Follows a change to that.
    void placeHasChanged();
    /// A frame of that length has passed for `timekeeper`, which is only compared.
    void noteFrame(const void *timekeeper, double seconds);

    /// Follows the players' writes, once a frame. Qt 3D's own animators write channel by channel,
    /// so it must cost little.
    virtual void poseWritten() = 0;
    /// A constraint has changed, is being deleted, or moves on by itself.
    virtual void constraintsChanged() { }
    /// From the pose's space into the scene's.
    virtual Affine placeInScene() { return {}; }
    virtual const Model *drawnModel() const { return nullptr; }

private:
    friend class PoseBody;
    friend class Writer;
    struct Constraints;

    const Pose &constrainedPose() const;
    void watchConstraints();

    Pose m_animated;
    /// Null until there has been one.
    std::unique_ptr<Constraints> m_constraints;
    mutable bool m_isConstrained = false;
    std::shared_ptr<PoseBody> m_body;
};

} // namespace ClipKit::Internal
