#pragma once

#include "clip/animationclip.h"
#include "editor/eulerangles.h"
#include "editor/selection.h"
#include "editor/tangents.h"

#include <memory>
#include <vector>

namespace ClipKit::Internal::Editing {

/// Empty until it includes a number.
struct Interval
{
    double low = qInf();
    double high = -qInf();

    bool isEmpty() const { return low > high; }
    double size() const { return high - low; }
    double middle() const { return (low + high) / 2; }
    void include(double number) { include({number, number}); }
    void include(const Interval &other)
    {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

/// One side of a key, in the units of its curve.
struct Handle
{
    double slope = 0;
    double weight = 0;
    double reach = 0; // seconds to the neighbouring key; negative on the left

    double run() const { return weight * reach; }
    double rise() const { return slope * run(); }
};

/// The first three are HandleMode's. The others are for keys with slopes of their own.
enum class HandleKind : quint8 { AutoClamped, Auto, Vector, Aligned, Broken };

/// One line of the graph: a component of a valid channel, or an Euler angle of a rotation.
/// It keeps the channel as it was.
class CLIPKIT_EDITOR_EXPORT Curve
{
public:
    /// `angles`, unless empty, holds the track's keys as three lists of degrees.
    Curve(const Channel &channel, Track track, qsizetype component,
          QList<QList<KeyFrame>> angles = {}, QString morphName = {});

    const Channel &channel() const { return m_channel; }
    /// Shared by the curves of a rotation, whose keys therefore move in time together.
    const Track &track() const { return m_track; }
    /// Which of the track's components, or which angle, this is.
    qsizetype part() const { return m_track.isRotation() ? m_component : 0; }
    bool isAngle() const { return !m_angles.isEmpty(); }
    /// "X", "R", a morph target's name, or nothing for a plain number.
    QString label() const;

    qsizetype keyCount() const { return m_track.keyCount(); }
    double keyTime(qsizetype index) const { return m_keys[size_t(index)].time(); }
    double keyValue(qsizetype index) const { return m_keys[size_t(index)].value(); }
    /// For its interpolation, easing and handle mode.
    const KeyFrame &key(qsizetype index) const { return m_track.key(part(), index); }
    Angles keyAngles(qsizetype index) const;
    /// The first key at or after `time`, or after it; keyCount() if there is none.
    qsizetype firstKeyFrom(double time) const;
    qsizetype firstKeyAfter(double time) const { return m_track.keyIndexAt(time) + 1; }

    double valueAt(double time) const { return shown(m_track.valueAt(time), time); }
    /// This curve's share of the track's value at `time`.
    double shown(const Numbers &value, double time) const;
    /// Of the keys from `first` up to `end`, in logarithmic time.
    Interval keyRange(qsizetype first, qsizetype end) const;

    std::optional<Handle> handle(qsizetype index, Side side) const;
    HandleKind handleKind(qsizetype index) const;

private:
    void summarize() const;

    Channel m_channel;
    QString m_morphName;
    Track m_track;
    qsizetype m_component;
    QList<QList<KeyFrame>> m_angles;
    std::span<const KeyFrame> m_keys;
    /// The ranges of runs of keys, then of runs of those, and so on. Made on first use.
    mutable std::vector<std::vector<Interval>> m_summaries;
};

/// The curves of a clip. Cheap to copy, and to update when few channels have changed.
class CLIPKIT_EDITOR_EXPORT CurveSet
{
public:
    /// A quaternion does not say which turn its curves start on. `firstAngles` does, by channel;
    /// the others start near where they did.
    void update(const AnimationClip &clip, const QMap<qsizetype, Angles> &firstAngles = {});
    QMap<qsizetype, Angles> firstAngles() const;
    bool showsAngles() const { return m_showsAngles; }
    /// Empties the set, which then needs an update.
    void reset(bool showsAngles);

    qsizetype channelCount() const { return m_channels.size(); }
    QList<CurveId> idsOf(qsizetype channel) const;
    QList<CurveId> ids() const;
    bool contains(CurveId id) const;
    const Curve &operator[](CurveId id) const
    {
        return (*m_channels[id.channel])[size_t(id.component)];
    }

    /// Sorted, and without whatever does not exist.
    Selection existing(const Selection &selection) const;
    Interval timesOf(const Selection &selection) const;

private:
    QList<std::shared_ptr<const std::vector<Curve>>> m_channels;
    bool m_showsAngles = true;
};

} // namespace ClipKit::Internal::Editing
