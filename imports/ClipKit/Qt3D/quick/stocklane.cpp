#include "ClipKit/Qt3D/quick/stocklane.h"

#include "qt3d/clipnode.h"
#include "qt3d/mapper.h"

#include <Qt3DAnimation/QClock>

#include <cmath>

namespace ClipKit::Qml {

Diagnostics StockLane::load(const AnimationClip &clip)
{
    // A new node, since Qt 3D may take new data for the old, and then not load it.
    const auto node = createClip(clip);
    if (!node) {
        delete m_animator;
        return node.diagnostics();
    }
    m_length = float(clip.length());
    m_isNewClip = true;
    if (m_animator) {
        const std::unique_ptr<QObject> old(m_animator->clip());
        m_animator->setClip(*node);
        return {};
    }
    m_animator = new Qt3DAnimation::QClipAnimator;
    m_animator->setClip(*node);
    m_animator->setChannelMapper(*createMapper(clip, nullptr, {{this, QStringLiteral("value")}}));
    m_animator->setClock(new Qt3DAnimation::QClock);
    m_animator->clock()->setPlaybackRate(0);
    m_animator->setRunning(true);
    m_animator->setParent(m_owner);
    return {};
}

void StockLane::show(double seconds)
{
    if (!m_animator)
        return;
    // Rounded up, or a jump at this very time could still lie ahead. Qt 3D keeps whole nanoseconds.
    const double late = double(float(seconds)) + 2e-9;
    const float phase = seconds > 0 ? std::nextafter(float(late / m_length), 1.0F) : 0;
    // Qt 3D ignores a phase that is close to the last, and would keep its time in the old clip.
    const bool ignored = std::abs(phase - m_animator->normalizedTime()) <= 2e-5F * phase;
    const bool detour = std::exchange(m_isNewClip, false) && ignored;
    m_animator->setNormalizedTime(std::min(detour ? phase * (1 + 5e-5F) : phase, 0.999999F));
    m_state = State::Waiting;
}

void StockLane::deliver(const QVariant &value)
{
    const auto numbers = ChannelValue::fromVariant(value);
    if (m_state == State::Muted || !numbers)
        return;
    m_state = State::Shown;
    // A copy, because a handler of the change may delete this lane.
    const Internal::PropertySlot property = m_property;
    property.write(*numbers);
}

} // namespace ClipKit::Qml
