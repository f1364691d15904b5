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

/// The keys that a typed turn adds have one of these as their inWeight. It bends no curve that one
/// could see, and goes with the key through edits and files until that is given another rotation.
constexpr float TurnMark = 0.33333F;
/// For those that also draw the turn's easing.
constexpr float EasedTurnMark = 0.33334F;

inline bool isOfTurn(const KeyFrame &key)
{
    return key.inWeight() == TurnMark || key.inWeight() == EasedTurnMark;
}

inline void unmark(KeyFrame &key)
{
    if (isOfTurn(key))
        key.setInWeight(KeyFrame::DefaultWeight);
}

/// What an edit works on. It is thrown away if the edit fails.
struct Draft
{
    AnimationClip clip;
    CurveSet curves;
    Selection selection;

    QList<TrackSelection> selectedTracks() const;
    /// Replaces the keys of the track that `id` is on.
    void store(CurveId id, const TrackKeys &keys);
    void setChannel(qsizetype index, const Channel &channel);
    void setChannels(const QList<Channel> &channels);
    /// Selects these keys on every curve of the track that `id` is on.
    void selectOnTrack(CurveId id, const KeyIndices &indices);
};

} // namespace ClipKit::Internal::Editing
