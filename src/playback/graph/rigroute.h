#pragma once

#include "playback/sampling/program.h"
#include "playback/targets/channeltarget.h"
#include "rig/route.h"

namespace ClipKit::Internal {

/// A clip bound to a rig. All the players of that pair share one.
struct RigRoute
{
    /// The rest pose, with the clip's constants.
    Floats start;
    Route route;
    /// By channel.
    QList<bool> takes;

    /// It leaves out the channels that are about the target or have one of their own.
    static std::shared_ptr<const RigRoute> of(const std::shared_ptr<const Program> &program,
                                              const QList<ChannelTarget> &ownTargets,
                                              const Rig &rig);

private:
    // They keep the addresses that the route is known by from being used again.
    std::shared_ptr<const Program> m_program;
    Rig m_rig;
};

} // namespace ClipKit::Internal
