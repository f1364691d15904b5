#include "playback/targets/poseslot.h"

#include "rig/rigdata.h"

#include <algorithm>

namespace ClipKit::Internal {

QList<std::shared_ptr<const PoseSlot>> PoseSlot::allOf(const PoseBinding &binding,
                                                       PoseHolder &holder)
{
    const auto shared = std::make_shared<Shared>(Shared{&holder, binding});
    QList<std::shared_ptr<PoseSlot>> all(binding.clip().channels().size());
    for (const PoseBinding::Drive &drive : binding.drives()) {
        all[drive.channel] = std::make_shared<PoseSlot>();
        all[drive.channel]->m_shared = shared;
        all[drive.channel]->m_channel = size_t(drive.channel);
    }
    binding.addTo([&all](qsizetype channel) { return &all[channel]->m_route; }, shared->firsts);
    return {all.cbegin(), all.cend()};
}

Pose *PoseSlot::pose() const
{
    Pose &pose = holder().animatedPose();
    return pose.rig().isSharedWith(binding().rig()) ? &pose : nullptr;
}

void PoseSlot::write(std::span<const float> numbers) const
{
    if (!pose())
        return;
    const size_t first = m_shared->firsts[m_channel];
    std::copy_n(numbers.begin(), std::min(numbers.size(), m_shared->firsts[m_channel + 1] - first),
                &m_shared->values[first]);
    m_route.apply(m_shared->values.data(), pose()->numbers().data());
    holder().poseWasSet();
}

void PoseSlot::putAtRest() const
{
    if (!pose())
        return;
    for (const Route::Reach &place : m_route.reach()) {
        std::copy_n(&RigData::of(binding().rig()).rest[place.first], place.count(),
                    &pose()->numbers()[place.first]);
    }
    holder().poseWasSet();
}

} // namespace ClipKit::Internal
