#pragma once

#include "curve/rotation.h"
#include "playback/graph/binder.h"
#include "playback/mixes/rootmotion.h"
#include "playback/steps/roottrack.h"

namespace ClipKit::Internal {

/// Plays a RootMotion: it knows where the root is in a frame, and moves the target by its steps.
class RootMover
{
public:
    /// Once the clips are bound. Null, with a warning, if there is no such node.
    static std::unique_ptr<RootMover> bind(RootMotion &part, Binder &binder);

    const RootTrack &track() const { return m_track; }
    void add(const Stride &stride) { m_due = m_due.then(stride); }
    /// By all that has been added. It stops as soon as the watch is not current.
    void move(const Lifeline::Watch &watch);

private:
    bool findRoot(Binder &binder);
    void findTarget(Binder &binder);
    void shiftBy(QVector3D step, const Lifeline::Watch &watch);
    void turnTo(const Rotation &heading, const Lifeline::Watch &watch);

    QPointer<RootMotion> m_part;
    RootTrack m_track;
    Stride m_due;
    TargetProperty m_location;
    TargetProperty m_rotation;
    TargetProperty m_scale;
    /// What the target rounded away, or ignored as too small. It goes into the next step. A larger
    /// difference is somebody else's doing, such as a wall's, and stays.
    QVector3D m_unshownShift;
    Rotation m_unshownTurn;
};

} // namespace ClipKit::Internal
