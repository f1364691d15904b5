#pragma once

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

    QPointer<RootMotion> m_part;
    RootTrack m_track;
    Stride m_due;
    TargetProperty m_location;
    TargetProperty m_rotation;
    TargetProperty m_scale;
};

} // namespace ClipKit::Internal
