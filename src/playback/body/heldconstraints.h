#pragma once

#include "curve/smalllist.h"
#include "playback/body/poseholder.h"
#include "playback/mixes/constraints.h"
#include "playback/player/clock.h"

namespace ClipKit::Internal {

/// Players give the constraints their time. While none does, such as for hair that is still
/// swinging when a clip has ended, this takes it from the clock.
struct PoseHolder::Constraints final : Ticking
{
    explicit Constraints(PoseHolder &holder) : holder(holder) { }
    using Ticking::setTicking;

    void tick(double frame) override
    {
        constexpr double LongestUnseen = 0.5;

        // A player may go by a slower clock than this one.
        if (const double left = std::exchange(patience, patience - frame); left > 0)
            return;
        if (!isRestless || ownSeconds > LongestUnseen)
            return setTicking(false);
        ownSeconds += frame;
        holder.m_isConstrained = false;
        holder.constraintsChanged();
    }

    void addTo(Footprint &footprint) const
    {
        footprint.add(isRestless, ownSeconds, patience, shown, seconds, ordered);
        for (const PoseConstraint *constraint : own + visitors)
            footprint.addBytes(constraint, constraint ? sizeof(LookAt) : 0);
        footprint.addItems(shown.numbers());
    }

    PoseHolder &holder;
    bool isRestless = false;
    bool feelsScene = false;
    double ownSeconds = 0;
    /// How long the next frame of a player may take to come.
    double patience = 0;
    Pose shown;
    /// How long each player has played since they were last applied.
    SmallList<std::pair<const void *, double>, 2> seconds;
    /// All of those below, in order. It is emptied whenever one may be going.
    SmallList<PoseConstraint *, 4> ordered;

    QList<QPointer<PoseConstraint>> own;
    /// In the order in which they were made, which for QML is the order in the file.
    QList<QPointer<PoseConstraint>> visitors;
    QPointer<PoseConstraint> last;
    std::shared_ptr<PartWatch> watch;
};

} // namespace ClipKit::Internal
