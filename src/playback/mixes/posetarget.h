#pragma once

#include <ClipKit/Constraints>
#include <ClipKit/PoseHolder>

#include <atomic>

namespace ClipKit {

/// A target for a ClipPlayer that is nothing but a pose, for those who draw by themselves.
class CLIPKIT_CORE_EXPORT PoseTarget : public QObject, public Internal::PoseHolder
{
    Q_OBJECT

public:
    explicit PoseTarget(const Rig &rig, QObject *parent = nullptr);

    /// As the players have written it, and the constraints have changed it.
    const Pose &pose() const { return shownPose(); }
    /// They are applied in this order. It does not own them.
    QList<PoseConstraint *> constraints() const { return ownConstraints(); }
    void setConstraints(const QList<PoseConstraint *> &list) { setOwnConstraints(list); }

    /// Where the model is, for planted feet and springs.
    void setSceneTransform(const Affine &transform);

Q_SIGNALS:
    /// The players have written.
    void animated();

protected:
    /// Emits animated(). An override, which must call this first, finds the pose still in the
    /// cache.
    void poseWritten() override;
    void connectNotify(const QMetaMethod &signal) override;

private:
    Affine placeInScene() override { return m_scene; }

    /// Finding that nobody listens costs a tenth of a frame.
    std::atomic<bool> m_hasListener = false;
    Affine m_scene;
};

} // namespace ClipKit
