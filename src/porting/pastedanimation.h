#pragma once

#include "porting/port.h"

namespace ClipKit::Internal {

/// Holds a Qt Quick animation or Timeline as a mere description: Qt Quick no longer plays it. An
/// animation can still be started and stopped, but has no loops to play.
class CLIPKIT_PORTING_EXPORT PastedAnimation
{
public:
    QObject *object() const { return m_object; }
    /// Call it from the property's setter, which is before the animation could start.
    /// A Timeline that `keepsTime` is left as it is, for a TimelineFollower.
    void adopt(QObject *object, QObject *owner, bool keepsTime = false);

    /// What was written in it, and has been cleared.
    bool wasRunning() const { return m_wasRunning; }
    bool wasPaused() const { return m_wasPaused; }

    Port read(const PortOptions &options);

    /// What has `running` and `loops`: the object itself, or else the Timeline's animation that
    /// runs, that was written to run, or that comes first.
    static QObject *driverOf(QObject *object);
    static int loopsOf(QObject *object);

private:
    void forgetDeletedTargets(const Port &port);

    QPointer<QObject> m_object;
    std::unique_ptr<QObject> m_restraint;
    std::unique_ptr<QObject> m_watcher;
    bool m_wasRunning = false;
    bool m_wasPaused = false;
};

} // namespace ClipKit::Internal
