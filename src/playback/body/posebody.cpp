#include "playback/body/posebody.h"

#include "playback/body/writer.h"
#include "rig/rigdata.h"

#include <algorithm>

namespace ClipKit::Internal {

PoseBody::PoseBody(PoseHolder &holder)
    : Body(Kind::Pose, holder.animatedPose().numbers()),
      m_holder(&holder),
      m_rig(holder.animatedPose().rig())
{
}

std::shared_ptr<PoseBody> PoseBody::of(PoseHolder &holder)
{
    if (!holder.m_body)
        holder.m_body = std::make_shared<PoseBody>(holder);
    return holder.m_body;
}

void PoseBody::detach()
{
    m_holder = nullptr;
    outdateWriters();
}

void PoseBody::noteOutsideWrite()
{
    if (!std::exchange(m_hasOutsideWrite, true))
        outdateWriters();
}

std::span<const float> PoseBody::shown() const
{
    return m_holder ? m_holder->animatedPose().numbers() : rest();
}

std::span<const float> PoseBody::rest() const
{
    return m_rest.empty() ? std::span<const float>(RigData::of(m_rig).rest) : m_rest;
}

void PoseBody::setRest(uint32_t first, std::span<const float> numbers)
{
    if (m_rest.empty())
        m_rest.assign(rest().begin(), rest().end());
    for (uint32_t i = first; i < first + numbers.size(); ++i) {
        m_rest[i] = ground()[i] = numbers[i - first];
        if (!isPlayed(i))
            m_holder->animatedPose().numbers()[i] = m_rest[i];
    }
    outdateWriters();
}

bool PoseBody::isPlayed(uint32_t index)
{
    return std::ranges::any_of(claims(), [index](const Claim &claim) {
        return claim.writer->isRunning() && claim.writer->animates(claim.first + index);
    });
}

void PoseBody::notice()
{
    if (std::exchange(m_hasOutsideWrite, false))
        leave(runsWhere(size(), [this](uint32_t i) { return !isPlayed(i); }));
}

void PoseBody::leave(const Runs &runs)
{
    for (const auto [first, count] : runs)
        std::ranges::copy(shown().subspan(first, count), &ground()[first]);
}

void PoseBody::write(const float *values, const Runs &runs)
{
    if (!m_holder)
        return;
    for (const auto [first, count] : runs)
        std::copy_n(values + first, count, &m_holder->animatedPose().numbers()[first]);
    m_holder->m_isConstrained = false;
    if (claims().size() == 1 || !waitForFrameEnd())
        frameHasEnded();
}

void PoseBody::frameHasEnded()
{
    if (m_holder)
        m_holder->poseWritten();
}

} // namespace ClipKit::Internal
