#include "playback/body/writer.h"

#include "playback/body/heldconstraints.h"
#include "playback/body/posebody.h"
#include "playback/body/propertybody.h"

#include <algorithm>
#include <atomic>

// The part of Writer that shares bodies with other players, and writes them.

namespace ClipKit::Internal {

namespace {

PropertyBody *asProperty(Body &body)
{
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast)
    return body.kind() == Body::Kind::Pose ? nullptr : static_cast<PropertyBody *>(&body);
}

PoseHolder *holderOf(Body &body)
{
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast)
    return body.kind() == Body::Kind::Pose ? static_cast<PoseBody &>(body).holder() : nullptr;
}

} // namespace

quint64 Writer::nextOrder()
{
    static std::atomic<quint64> latest = 0;
    return ++latest;
}

void Writer::setOrder(quint64 order)
{
    if (std::exchange(m_order, order) == order)
        return;
    if (!isRunning())
        leave();
    for (const Output &output : m_outputs)
        output.body->reorder();
    outdate();
}

bool Writer::takesOver() const
{
    for (const Output *output : m_active) {
        for (const Body::Claim &claim : output->body->claims()) {
            const Writer &other = *claim.writer;
            const bool isLater = &other != this && (other.isRunning() || other.m_leftAt > m_leftAt);
            for (uint32_t i = 0; isLater && i < output->body->size(); ++i) {
                if (animates(output->first + i) && other.animates(claim.first + i))
                    return true;
            }
        }
    }
    return false;
}

void Writer::arrange()
{
    for (const Output *output : m_active)
        output->body->notice();

    if (!std::exchange(m_isArranged, true)) {
        m_isShared = false;
        for (Output *output : m_active)
            findVisible(*output);
        m_followsBase =
            m_isShared || (m_needsBase && !m_active.empty() && asProperty(*m_active.back()->body));

        // All else in a frame is at rest, so it must be in the pose too.
        const bool isOnlyPose = m_outputs.size() == 1 && writesPose() && !m_isShared;
        m_holder = isOnlyPose ? holderOf(*m_outputs[0].body) : nullptr;
        m_poseAsFrame = m_holder ? m_holder->animatedPose().numbers().data() : nullptr;
        for (uint32_t i = 0; m_poseAsFrame && i < m_layout.size(); ++i) {
            if (!animates(i) && std::abs(m_poseAsFrame[i] - (*m_rest)[i]) > 1e-6F)
                m_poseAsFrame = nullptr;
        }
    }
    for (const Output *output : m_active)
        updateBase(*output);
}

void Writer::findVisible(Output &output)
{
    Body &body = *output.body;
    const std::span<Body::Claim> claims = body.claims();
    const auto isRunningOther = [this](const Body::Claim &claim) {
        return claim.writer != this && claim.writer->isRunning();
    };
    const bool isShared = std::ranges::any_of(claims, isRunningOther);
    m_isShared = m_isShared || isShared;
    // One that was alone until now has given what is shown.
    for (Body::Claim &claim : claims) {
        if (!isShared || !claim.writer->isRunning())
            claim.latest.clear();
        else if (claim.latest.isEmpty())
            claim.latest.append(body.shown().data(), body.size());
    }

    const std::span later(isRunning() ? std::ranges::find(claims, this, &Body::Claim::writer) + 1
                                      : claims.end(),
                          claims.end());
    output.visible = runsWhere(body.size(), [&](uint32_t i) {
        return animates(output.first + i)
            && std::ranges::none_of(later, [i](const Body::Claim &claim) {
                   return claim.writer->animates(claim.first + i);
               });
    });
    output.beyondMain = runsWhere(body.size(), [&](uint32_t i) {
        return animates(output.first + i) && !isInMain(output.first + i);
    });
}

void Writer::updateBase(const Output &output)
{
    Body &body = *output.body;
    float *base = m_base.data() + output.first;
    if (asProperty(body))
        std::ranges::copy(body.rest(), base);
    for (const auto [first, count] : output.beyondMain) {
        std::copy_n(&body.ground()[first], count, base + first);
        for (const Body::Claim &claim : body.claims()) {
            if (claim.writer == this && isRunning())
                break;
            for (uint32_t i = first; !claim.latest.isEmpty() && i < first + count; ++i)
                base[i] = claim.writer->animates(claim.first + i) ? claim.latest[i] : base[i];
        }
    }
}

void Writer::write(const float *frame, double seconds, const Lifeline::Watch &watch)
{
    if (m_poseAsFrame) {
        m_holder->noteFrame(this, seconds);
        m_holder->m_isConstrained = false;
        m_holder->poseWritten();
        return;
    }
    for (size_t i = 0; watch.isCurrent() && i < m_active.size(); ++i) {
        const Output &output = *m_active[i];
        Body &body = *output.body;
        const float *values = frame + output.first;
        for (Body::Claim &claim : m_isShared ? body.claims() : std::span<Body::Claim>()) {
            if (claim.writer == this)
                std::copy_n(values, claim.latest.size(), claim.latest.data());
        }
        if (PoseHolder *holder = holderOf(body))
            holder->noteFrame(this, seconds);
        body.write(values, output.visible);
    }
    // Only now, because one property may be another's other face, as `x` is `position`'s.
    for (size_t i = 0; watch.isCurrent() && m_followsBase && i < m_active.size(); ++i) {
        if (PropertyBody *body = asProperty(*m_active[i]->body); body && body->holdsStill())
            body->notice();
    }
}

void Writer::addTo(Footprint &footprint, bool withFrames) const
{
    footprint.add(m_isArranged, m_order);
    if (!withFrames)
        return;
    footprint.add(m_poseAsFrame, m_holder, m_layout, m_base);
    if (m_poseAsFrame) {
        footprint.add(*m_holder);
        if (m_holder->m_constraints)
            m_holder->m_constraints->addTo(footprint);
        footprint.addBytes(m_poseAsFrame,
                           std::min(m_layout.size() * sizeof(float),
                                    Footprint::MostLines / 2 * Footprint::LineSize));
    }
}

void Writer::expectSilentWrites()
{
    for (const Output *output : m_active)
        asProperty(*output->body)->expectUntilNoticed(output->visible);
}

/// What only its layers gave is no ground, or they would add to it again on each start.
void Writer::leaveBehind(const Output &output)
{
    for (const auto [first, count] : output.visible) {
        Runs runs = runsWhere(
            count, [&, first = first](uint32_t i) { return isInMain(output.first + first + i); });
        for (Run &run : runs)
            run.first += first;
        output.body->leave(runs);
    }
}

void Writer::leave()
{
    m_leftAt = nextOrder();
    for (const Output *output : m_active) {
        leaveBehind(*output);
        output->body->notice();
        output->body->outdateWriters();
    }
}

} // namespace ClipKit::Internal
