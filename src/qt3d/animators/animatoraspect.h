#pragma once

#include "playback/player/clock.h"

#include <Qt3DCore/QAbstractAspect>
#include <Qt3DCore/QNode>

#include <optional>

namespace ClipKit::Internal {

/// Gives an engine's frames, and their times, to ClipKit's animators in its scene.
class AnimatorAspect : public Qt3DCore::QAbstractAspect
{
    Q_OBJECT

public:
    /// Null if the node is in no scene. It registers this aspect, and Qt 3D's for animation, if
    /// they are missing, so it must not be called during a frame.
    static AnimatorAspect *of(Qt3DCore::QNode *node);

    /// Ticks before the players' clock and after it, with no time.
    std::shared_ptr<Clock> choresClock() const { return m_chores; }
    std::shared_ptr<Clock> playersClock() const { return m_players; }
    /// How often the back ends have read the scene.
    quint64 readings() const { return m_readings; }

Q_SIGNALS:
    /// One of Qt 3D's own blended animators has come into the scene.
    void stockBlendHasCome();

private:
    class FrameClock;

    AnimatorAspect();

    std::vector<Qt3DCore::QAspectJobPtr> jobsToExecute(qint64 nanoseconds) override;
    void frameDone() override;

    std::shared_ptr<Clock> m_chores;
    std::shared_ptr<Clock> m_players;
    quint64 m_readings = 0;
    std::optional<qint64> m_time;
    double m_seconds = 0;
};

} // namespace ClipKit::Internal
