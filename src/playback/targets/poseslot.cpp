#include "playback/targets/poseslot.h"

namespace ClipKit::Internal {

QList<std::shared_ptr<const PoseSlot>> PoseSlot::allOf(const PoseBinding &binding,
                                                       PoseHolder &holder)
{
    const auto shared =
        std::make_shared<Shared>(Shared{&holder, holder.animatedPose().rig(), binding.turns()});
    QList<std::shared_ptr<PoseSlot>> all(binding.clip().channels().size());
    for (const PoseBinding::Drive &drive : binding.drives()) {
        all[drive.channel] = std::make_shared<PoseSlot>();
        all[drive.channel]->m_shared = shared;
        all[drive.channel]->m_channel = drive.channel;
    }
    for (const PoseBinding::Move &move : binding.moves())
        all[move.channel]->m_moves.append(move);
    for (const PoseBinding::Turn &turn : binding.turns()) {
        for (const PoseBinding::Move &angle : turn.angles) {
            if (angle.channel >= 0)
                all[angle.channel]->m_turn = shared->angles.size();
        }
        shared->angles.append(turn.rest);
    }
    return {all.cbegin(), all.cend()};
}

void PoseSlot::write(std::span<const float> numbers) const
{
    PoseHolder *holder = m_shared->holder;
    Pose &pose = holder->animatedPose();
    if (!pose.rig().isSharedWith(m_shared->rig))
        return;
    if (!std::exchange(m_shared->hasRested, true))
        pose.reset();
    for (const PoseBinding::Move &move : m_moves) {
        if (size_t(move.component) < numbers.size())
            pose.numbers()[move.to] = numbers[size_t(move.component)] * move.factor;
    }
    if (m_turn >= 0) {
        const PoseBinding::Turn &turn = m_shared->turns.at(m_turn);
        QVector3D &angles = m_shared->angles[m_turn];
        for (int axis = 0; axis < 3; ++axis) {
            if (const PoseBinding::Move &angle = turn.angles[size_t(axis)];
                angle.channel == m_channel)
                angles[axis] = numbers[size_t(angle.component)];
        }
        storeEulerAngles(angles, &pose.numbers()[turn.to]);
    }
    holder->poseWritten();
}

ChannelValue PoseSlot::read(ChannelType type) const
{
    const Pose &pose = m_shared->holder->animatedPose();
    if (m_moves.isEmpty() || !pose.rig().isSharedWith(m_shared->rig))
        return {};
    ChannelValue::Numbers numbers(m_moves.last().component + 1);
    for (const PoseBinding::Move &move : m_moves)
        numbers[move.component] = pose.numbers()[move.to] / move.factor;
    return {type, numbers};
}

} // namespace ClipKit::Internal
