#include "clip/keyalignment.h"

#include "clip/validation.h"
#include "curve/keywriter.h"
#include "curve/rotation.h"
#include "curve/walk.h"

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

using SpanList = std::vector<Span>;

/// Joins the tracks' spans, cut at every time in `times`. Each list covers the whole stretch.
void joinSpans(const std::vector<SpanList> &tracks, const QList<double> &times, KeyWriter &writer)
{
    std::vector<size_t> cursors(tracks.size());
    for (qsizetype i = 0; i < times.size(); ++i) {
        const bool last = i + 1 == times.size();
        Span joined;
        for (size_t track = 0; track < tracks.size(); ++track) {
            const SpanList &spans = tracks[track];
            size_t &cursor = cursors[track];
            while (cursor + 1 < spans.size() && spans[cursor].end() <= times[i])
                ++cursor;
            const Span &span = spans[cursor];
            const Span piece = last
                ? Span::constant(times[i], times[i], span.to(), span.isRotation())
                : span.between(times[i], times[i + 1]);
            joined.parts.append(piece.parts.constData(), piece.parts.size());
            joined.blend = piece.blend;
        }
        writer.append(joined);
    }
}

void keepEnd(const Tracks &tracks, Track::End end, QList<QList<KeyFrame>> &keys)
{
    const bool first = end == Track::End::First;
    Numbers wantedSlopes;
    Numbers wantedValues;
    bool differs = false;
    for (const Track &track : tracks) {
        Track written = track;
        for (qsizetype i = 0; i < track.width(); ++i)
            written.components[i] = std::as_const(keys)[wantedSlopes.size() + i];
        const bool extends = (first ? track.before : track.after) == Extrapolation::Extend;
        Numbers slope = track.outerSlope(end);
        const Numbers writtenSlope = written.outerSlope(end);
        const bool jumpsAtStart = first && track.firstTime() == written.firstTime()
            && track.keyIndexAt(track.firstTime()) > 0;
        const Numbers value =
            jumpsAtStart ? track.keyValue(0) : written.keyValue(first ? 0 : written.keyCount() - 1);
        differs = differs || jumpsAtStart;
        // A rotation may have been written with the other sign.
        const Numbers original = track.keyValue(first ? 0 : track.keyCount() - 1);
        if (track.isRotation() && Rotation::of(value).dot(Rotation::of(original)) < 0)
            slope = Rotation::of(slope).scaled(-1).numbers();
        for (qsizetype i = 0; i < track.width(); ++i) {
            differs = differs
                || (extends && std::abs(slope[i] - writtenSlope[i]) > 1e-6 * std::abs(slope[i]));
            wantedSlopes.append(slope[i]);
            wantedValues.append(value[i]);
        }
    }
    for (qsizetype i = 0; differs && i < keys.size(); ++i) {
        KeyFrame outer((first ? keys[i].first() : keys[i].last()).time(), wantedValues[i],
                       Interpolation::Bezier);
        outer.setInTangent(wantedSlopes[i]);
        outer.setOutTangent(wantedSlopes[i]);
        keys[i].insert(first ? 0 : keys[i].size(), outer);
    }
}

} // namespace

bool haveSameKeyTimes(const QList<ChannelComponent> &components)
{
    return std::all_of(components.begin(), components.end(),
                       [&](const ChannelComponent &component) {
                           const auto &a = components.first().keyFrames();
                           const auto &b = component.keyFrames();
                           return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                                             [](const KeyFrame &x, const KeyFrame &y) {
                                                 return x.time() == y.time();
                                             });
                       });
}

void keepEndBehaviour(const Tracks &tracks, QList<QList<KeyFrame>> &keys)
{
    keepEnd(tracks, Track::End::First, keys);
    keepEnd(tracks, Track::End::Last, keys);
}

QList<QList<KeyFrame>> alignedKeys(const Tracks &tracks, double start, double end,
                                   QList<double> times, double tolerance)
{
    std::vector<SpanList> spans(size_t(tracks.size()));
    for (qsizetype i = 0; i < tracks.size(); ++i) {
        const bool done = walk(tracks[i], start, end, {.tolerance = tolerance, .keepEasings = true},
                               [&](const Span &span) {
                                   spans[size_t(i)].push_back(span);
                                   times.append(span.start());
                               });
        if (!done)
            return {};
    }
    times.append(keyTimeNear(end));
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());

    KeyWriter writer(tolerance);
    joinSpans(spans, times, writer);
    QList<QList<KeyFrame>> keys = writer.keys();
    keepEndBehaviour(tracks, keys);
    return keys;
}

QList<QList<KeyFrame>> alignedRotationKeys(const ChannelData &channel)
{
    QList<QList<KeyFrame>> keys;
    for (const ChannelComponent &component : channel.keys().components) {
        if (component.keyFrames().isEmpty())
            return {};
        keys.append(component.keyFrames());
    }
    if (haveSameKeyTimes(channel.keys().components))
        return keys;

    Tracks tracks;
    double start = std::numeric_limits<double>::max();
    double end = 0;
    for (const QList<KeyFrame> &list : std::as_const(keys)) {
        if (!std::all_of(list.begin(), list.end(),
                         [](const KeyFrame &key) { return faultOf(key).isNull(); }))
            return {};
        // The quaternion cycles as a whole, so within its keys a shorter component just holds.
        const auto within = [](Extrapolation mode) {
            return isCyclic(mode) ? Extrapolation::Hold : mode;
        };
        Track track{{list}, channel.interpolation, within(channel.before), within(channel.after)};
        start = std::min(start, track.firstTime());
        end = std::max(end, track.lastTime());
        // Keys that say nothing must not break the others' slerp into pieces.
        if (track.standsStill())
            track.components[0] = track.components[0].first(1);
        tracks.append(track);
    }
    return alignedKeys(tracks, start, end, {}, 1e-6);
}

} // namespace ClipKit::Internal
