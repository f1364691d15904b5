#pragma once

#include <ClipKit/Constraints>
#include <ClipKit/PoseHolder>

#include <atomic>

namespace ClipKit {

namespace Internal {

/// An animated pose, and the one that its constraints make of it when that is asked for.
class CLIPKIT_CORE_EXPORT ConstrainedPose
{
public:
    /// `changed` hears of a change in a constraint, maybe while that is being deleted.
    explicit ConstrainedPose(std::function<void()> changed = {}) : m_changed(std::move(changed)) { }
    ~ConstrainedPose() = default;
    Q_DISABLE_COPY_MOVE(ConstrainedPose)

    Pose &animated() { return m_animated; }
    const Rig &rig() const { return m_animated.rig(); }
    void invalidate() { m_isCurrent = false; }
    const Pose &shown() const;

    QList<PoseConstraint *> constraints() const;
    void setConstraints(const QList<PoseConstraint *> &constraints);

private:
    Pose m_animated;
    QList<QPointer<PoseConstraint>> m_constraints;
    mutable bool m_isCurrent = false;
    mutable Pose m_shown;
    std::function<void()> m_changed;
    std::shared_ptr<PartWatch> m_watch;
};

} // namespace Internal

/// A target for a ClipPlayer that is nothing but a pose, for those who draw by themselves.
class CLIPKIT_CORE_EXPORT PoseTarget : public QObject, public Internal::PoseHolder
{
    Q_OBJECT

public:
    explicit PoseTarget(const Rig &rig, QObject *parent = nullptr);

    /// As the player has written it, and the constraints have changed it.
    const Pose &pose() const { return m_pose.shown(); }
    /// They are applied in this order. It does not own them.
    QList<PoseConstraint *> constraints() const { return m_pose.constraints(); }
    void setConstraints(const QList<PoseConstraint *> &list) { m_pose.setConstraints(list); }

Q_SIGNALS:
    /// A player has written.
    void animated();

protected:
    /// Emits animated(). An override, which must call this first, finds the pose still in the
    /// cache.
    void poseWritten() override;
    void connectNotify(const QMetaMethod &signal) override;

private:
    Pose &animatedPose() override { return m_pose.animated(); }

    /// Finding that nobody listens costs a tenth of a frame.
    std::atomic<bool> m_hasListener = false;
    Internal::ConstrainedPose m_pose;
};

} // namespace ClipKit
