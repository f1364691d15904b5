#include "rig/posebinding.h"
#include "rig/rigdata.h"

#include <algorithm>

namespace ClipKit {

Pose::Pose(const Rig &rig)
    : m_rig(rig), m_nodeCount(size_t(rig.nodeCount())), m_numbers(Internal::RigData::of(rig).rest)
{
}

void Pose::reset()
{
    m_numbers = Internal::RigData::of(m_rig).rest;
}

size_t Pose::numberCount(const Rig &rig)
{
    return 10 * size_t(rig.nodeCount()) + size_t(Internal::RigData::of(rig).firstWeights.last());
}

size_t Pose::weightsIndex(int node) const
{
    return 10 * m_nodeCount + size_t(Internal::RigData::of(m_rig).firstWeights[node]);
}

Placement Pose::placement(int node) const
{
    const float *at = &m_numbers[translationIndex(node)];
    const float *turn = &m_numbers[rotationIndex(node)];
    const float *size = &m_numbers[scaleIndex(node)];
    return {
        {at[0], at[1], at[2]}, {turn[0], turn[1], turn[2], turn[3]}, {size[0], size[1], size[2]}};
}

void Pose::setPlacement(int node, const Placement &placement)
{
    const auto &[at, turn, size] = placement;
    std::ranges::copy(std::array{at.x(), at.y(), at.z()}, &m_numbers[translationIndex(node)]);
    std::ranges::copy(std::array{turn.scalar(), turn.x(), turn.y(), turn.z()},
                      &m_numbers[rotationIndex(node)]);
    std::ranges::copy(std::array{size.x(), size.y(), size.z()}, &m_numbers[scaleIndex(node)]);
}

std::span<float> Pose::weights(int node)
{
    return numbers().subspan(weightsIndex(node), weightsIndex(node + 1) - weightsIndex(node));
}

std::span<const float> Pose::weights(int node) const
{
    return numbers().subspan(weightsIndex(node), weightsIndex(node + 1) - weightsIndex(node));
}

Result<Pose> poseAt(const AnimationClip &clip, const Rig &rig, double seconds)
{
    const Diagnostics faults = clip.validate();
    if (hasErrors(faults))
        return faults;
    const Internal::PoseBinding binding(clip, rig);
    return {binding.poseAt(seconds), binding.warnings()};
}

} // namespace ClipKit
