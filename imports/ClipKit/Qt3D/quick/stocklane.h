#pragma once

#include "clip/animationclip.h"
#include "playback/targets/propertyslot.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DAnimation/QClipAnimator>

namespace ClipKit::Qml {

/// A stock animator that plays one property, at whatever time it is told.
///
/// It runs at clock rate 0, because an idle one would act a frame late. Its values pass through
/// here, so that it can be silenced at once, between legs and while paused.
class StockLane : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QVariant value READ blank WRITE deliver)

public:
    StockLane(Internal::PropertySlot property, Qt3DCore::QNode *owner)
        : m_property(std::move(property)), m_owner(owner)
    {
    }
    ~StockLane() override { delete m_animator; }

    /// The clip has one channel, always of the same name and type.
    Diagnostics load(const AnimationClip &clip);
    /// The property gets that value with Qt 3D's next frame, and every frame after.
    void show(double seconds);
    void mute() { m_state = State::Muted; }
    bool awaitsFrame() const { return m_state == State::Waiting; }

private:
    enum class State : quint8 { Muted, Waiting, Shown };

    static QVariant blank() { return {}; }
    void deliver(const QVariant &value);

    Internal::PropertySlot m_property;
    Qt3DCore::QNode *m_owner;
    QPointer<Qt3DAnimation::QClipAnimator> m_animator;
    float m_length = 0;
    bool m_isNewClip = false;
    State m_state = State::Muted;
};

} // namespace ClipKit::Qml
