#pragma once

#include "porting/readers.h"

namespace ClipKit::Internal {

/// Shows a Timeline's keys at its currentFrame while it is enabled, whatever moves that: one of its
/// animations, a binding or a script. Groups that no clip could hold are left to the Timeline.
class TimelineFollower : public QObject
{
    Q_OBJECT

public:
    /// Takes the groups out of a Timeline that is not complete yet, and gives them back in the end.
    explicit TimelineFollower(QObject *timeline);
    ~TimelineFollower() override;

    /// Call it once the Timeline is complete. `fallback` is for groups that name no target.
    void begin(QObject *fallback);

    /// The animation that runs, or else the one to start. A Timeline without any is given one.
    QObject *range() const;

    /// Those of any Timeline, also while a follower has them.
    static QObjectList groupsOf(QObject *timeline);
    /// What a group's property held before a follower wrote to it. Not valid if none has.
    static QVariant originalOf(const QObject *group);

Q_SIGNALS:
    /// Of range().
    void runningChanged();
    void pausedChanged();
    void finished();

private Q_SLOTS:
    void _q_show();
    void _q_enabledChanged();
    void _q_edited();

private:
    struct Lane
    {
        QPointer<QObject> group;
        ChannelTarget target = {};
        std::optional<AnimatedProperty> property = {}; // none if the Timeline has the group
        QList<TimelineKey> keys = {};
        std::optional<ChannelValue> written = {};
    };

    void read(Lane &lane);
    void readAll();
    void handBack(bool everything);
    static void restore(Lane &lane);

    QPointer<QObject> m_timeline;
    QPointer<QObject> m_fallback;
    std::unique_ptr<QObject> m_sweep;
    QList<Lane> m_lanes;
    bool m_isEnabled = false;
};

} // namespace ClipKit::Internal
