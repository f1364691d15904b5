#pragma once

#include <ClipKit/Channel>
#include <ClipKit/Rig>
#include <ClipKit/Tolerance>

#include <QtCore/QVariant>

namespace ClipKit {

/// A named moment, which players report as they pass it.
struct Marker
{
    QString name;
    double time = 0;
    /// Passed on with the name. Files keep what JSON can hold.
    QVariant value = {};

    bool operator==(const Marker &) const = default;
};

/// Channels over a stretch of time that starts at 0. Implicitly shared; it holds no pointers.
///
/// Any data can be put in. Whatever plays, converts or writes a clip calls validate() first.
class CLIPKIT_CORE_EXPORT AnimationClip
{
public:
    AnimationClip() = default;
    AnimationClip(std::initializer_list<Channel> channels) : m_channels(channels) { }
    explicit AnimationClip(QList<Channel> channels) : m_channels(std::move(channels)) { }

    const QString &name() const { return m_name; }
    void setName(const QString &name) { m_name = name; }

    const QList<Channel> &channels() const { return m_channels; }
    void setChannels(const QList<Channel> &channels) { m_channels = channels; }
    void appendChannel(const Channel &channel) { m_channels.append(channel); }
    /// -1 if there is none. With no node given, a name that only one channel has is enough.
    qsizetype indexOf(const QString &name, const QString &node = {}) const;

    /// In seconds: the time of the last key unless set.
    double length() const;
    std::optional<double> explicitLength() const { return m_length; }
    void setLength(std::optional<double> seconds) { m_length = seconds; }

    Tolerance tolerance() const { return m_tolerance; }
    void setTolerance(Tolerance tolerance) { m_tolerance = tolerance; }

    /// In order of time; markers at one time stay in the order given.
    const QList<Marker> &markers() const { return m_markers; }
    void setMarkers(const QList<Marker> &markers);

    /// The nodes that the channels are about, if that is known, as it is for a clip from glTF.
    const Rig &rig() const { return m_rig; }
    void setRig(const Rig &rig) { m_rig = rig; }

    /// The value of the channel that indexOf() finds; an empty value if it finds none.
    ChannelValue valueAt(const QString &name, double seconds, const QString &node = {}) const;

    Diagnostics validate() const;

    bool operator==(const AnimationClip &) const = default;

private:
    QString m_name;
    QList<Channel> m_channels;
    QList<Marker> m_markers;
    std::optional<double> m_length;
    Tolerance m_tolerance;
    Rig m_rig;
};

CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const AnimationClip &clip);

} // namespace ClipKit
