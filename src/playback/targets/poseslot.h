#pragma once

#include "rig/posebinding.h"
#include "rig/poseholder.h"

namespace ClipKit::Internal {

/// Takes one channel's values to a holder's pose, for as long as that has the same rig.
class PoseSlot
{
public:
    /// One for each channel of the binding's clip; null for those that move no node.
    static QList<std::shared_ptr<const PoseSlot>> allOf(const PoseBinding &binding,
                                                        PoseHolder &holder);

    /// The holder must be alive.
    void write(std::span<const float> numbers) const;
    ChannelValue read(ChannelType type) const;
    /// Empty for Euler angles.
    const QList<PoseBinding::Move> &moves() const { return m_moves; }

private:
    /// What the channels of one clip have in common.
    struct Shared
    {
        PoseHolder *holder;
        Rig rig;
        QList<PoseBinding::Turn> turns;
        /// The latest angles of each turn.
        QList<QVector3D> angles = {};
        /// Until the first write, the pose may be another clip's.
        bool hasRested = false;
    };

    std::shared_ptr<Shared> m_shared;
    qsizetype m_channel = 0;
    QList<PoseBinding::Move> m_moves;
    qsizetype m_turn = -1;
};

} // namespace ClipKit::Internal
