#pragma once

#include "clip/validation.h"
#include "editor/curve.h"

#include <map>

namespace ClipKit::Internal::Editing {

/// Whether two times are one but for rounding.
bool isSameMoment(double a, double b);

/// A copy of one track's keys to work on: a list for each component, all on the same times.
struct TrackKeys
{
    explicit TrackKeys(const Curve &curve);

    /// Looks into `lists`, so it is good until they change.
    Track track() const;
    qsizetype count() const { return lists[0].size(); }
    double time(qsizetype index) const { return lists[0][index].time(); }
    /// The last key at this moment, or -1.
    qsizetype indexAt(double time) const;

    /// Returns the key at `time`, after adding an automatic one on the curve if there was none.
    qsizetype ensureKey(double time);
    /// Turns a rotation's key, and its tangents with it. `before` is the track as it was.
    void turn(const Track &before, qsizetype index, const Rotation &rotation);
    /// Flips keys of a rotation, but not `anchor`, until none is reached by way of its negative.
    /// The motion stays the same, and no longer depends on which tangents are automatic.
    void alignSigns(qsizetype anchor);

    QList<QList<KeyFrame>> lists;

private:
    Track m_settings;
};

/// The selected keys of the curves that share a track.
struct TrackSelection
{
    QList<CurveId> curves;
    KeyIndices indices;
};

/// The keys that typed turns have added, by the name of their clip, their channel and their time.
/// One that has since been given another time or rotation is the user's own.
using TurnKeys = std::map<std::tuple<QString, ChannelIdentity, float>, Rotation>;

/// What an edit works on. It is thrown away if the edit fails.
struct Draft
{
    AnimationClip clip;
    CurveSet curves;
    Selection selection;
    /// The history's. A draft that is only read has none.
    TurnKeys *turnKeys = nullptr;

    QList<TrackSelection> selectedTracks() const;
    /// Replaces the keys of the track that `id` is on.
    void store(CurveId id, const TrackKeys &keys);
    void setChannel(qsizetype index, const Channel &channel);
    void setChannels(const QList<Channel> &channels);
    /// Selects these keys on every curve of the track that `id` is on.
    void selectOnTrack(CurveId id, const KeyIndices &indices);
};

} // namespace ClipKit::Internal::Editing
