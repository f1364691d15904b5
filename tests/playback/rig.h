#pragma once

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipPlayer>
#include <ClipKit/TypedKeys>

namespace Testing {

class Puppet : public QObject
{
    Q_OBJECT
    Q_PROPERTY(double x MEMBER x NOTIFY xChanged)
    Q_PROPERTY(double y MEMBER y)
    Q_PROPERTY(QVector3D position MEMBER position)
    Q_PROPERTY(QVector3D Scale MEMBER scale)
    Q_PROPERTY(QQuaternion rotation MEMBER rotation)

public:
    double x = -1;
    double y = -1;
    QVector3D position;
    QVector3D scale;
    QQuaternion rotation;

Q_SIGNALS:
    void xChanged();
};

inline ClipKit::Channel line(const QString &name, double from, double to, double length = 1)
{
    return ClipKit::NumberChannel(name)
        .key(0, from, ClipKit::Interpolation::Linear)
        .key(length, to);
}

/// x goes up by 10 a second.
inline ClipKit::AnimationClip ramp(double length = 1, const QList<ClipKit::Marker> &markers = {})
{
    ClipKit::AnimationClip clip{line("x", 0, 10 * length, length)};
    clip.setMarkers(markers);
    return clip;
}

inline ClipKit::CompiledClip compiled(const ClipKit::AnimationClip &clip)
{
    return *ClipKit::CompiledClip::compile(clip);
}

/// A channel that stays as it is for that long.
inline ClipKit::Channel still(const QString &name, const ClipKit::ChannelValue &value,
                              const QString &node = {}, double length = 1)
{
    ClipKit::Channel channel =
        ClipKit::channelFromKeys(name, value.type(), {{0, value}, {length, value}});
    channel.setNode(node);
    return channel;
}

inline QQuaternion aboutX(double degrees)
{
    return QQuaternion::fromAxisAndAngle(1, 0, 0, float(degrees));
}

inline QQuaternion aboutY(double degrees)
{
    return QQuaternion::fromAxisAndAngle(0, 1, 0, float(degrees));
}

/// A root with a leg, and a spine with an arm.
inline ClipKit::Rig figure()
{
    return *ClipKit::Rig::create({{{"root", {1, 2}},
                                   {"leg", {}, {{0, -1, 0}}},
                                   {"spine", {3}, {{0, 1, 0}}},
                                   {"arm", {}, {{1, 0, 0}, aboutX(30)}, {{"Smile", 0.25F}}}}});
}

/// A player on a puppet, with a record of its markers and of "finished".
struct Show
{
    explicit Show(const ClipKit::AnimationClip &clip = ramp())
    {
        player.setTarget(&puppet);
        player.setClip(clip);
        QObject::connect(&player, &ClipKit::ClipPlayer::markerReached,
                         [this](const QString &name) { events.append(name); });
        QObject::connect(&player, &ClipKit::ClipPlayer::finished,
                         [this] { events.append("finished"); });
    }

    /// Returns the events on the way, separated by spaces.
    QString advance(double seconds)
    {
        player.advance(seconds);
        return std::exchange(events, {}).join(' ');
    }

    QStringList events;
    Puppet puppet;
    ClipKit::ClipPlayer player;
};

} // namespace Testing
