#include "clip/replacing.h"
#include "clip/validation.h"
#include "curve/bake.h"
#include "curve/keywriter.h"
#include "curve/walk.h"
#include "motion/shaping/operations/clipoperations.h"
#include "motion/shaping/operations/rewriting.h"

#include <algorithm>
#include <ranges>
#include <vector>

namespace ClipKit {
namespace {

using namespace Internal;

/// Every time t becomes `t * factor + offset`. The keys stay as editable as they were.
Channel withMovedKeys(const Channel &channel, double factor, double offset)
{
    const auto movedHandle = [=](QVector2D handle) {
        return QVector2D(float(handle.x() * factor + offset), handle.y());
    };
    QList<ChannelComponent> components = channel.components();
    for (ChannelComponent &component : components) {
        QList<KeyFrame> keys = component.keyFrames();
        for (KeyFrame &key : keys) {
            key.setTime(std::max(0.0, key.time() * factor + offset));
            if (const auto handle = key.leftHandle())
                key.setLeftHandle(movedHandle(*handle));
            if (const auto handle = key.rightHandle())
                key.setRightHandle(movedHandle(*handle));
            if (const auto slope = key.inTangent())
                key.setInTangent(*slope / factor);
            if (const auto slope = key.outTangent())
                key.setOutTangent(*slope / factor);
        }
        component.setKeyFrames(keys);
    }
    return withComponents(channel, components);
}

Result<Channel> cutOut(const Channel &channel, double start, double end, Tolerance tolerance)
{
    const double absolute = absoluteTolerance(channel, tolerance);
    QList<QList<KeyFrame>> keys;
    for (const Track &track : tracksOf(channel)) {
        KeyWriter writer(absolute);
        if (!walkMoved(track, start, end, 0, end - start, absolute, writer.sink()))
            return tooManyKeys(channel);
        keys += writer.keys();
    }
    return withHeldKeys(channel, keys);
}

/// The easing that does backwards what `curve` does forwards, if Qt has one.
std::optional<QEasingCurve> mirroredEasing(const QEasingCurve &curve)
{
    QEasingCurve mirror = curve;
    if (curve.type() >= QEasingCurve::InQuad && curve.type() <= QEasingCurve::OutInBounce) {
        const int direction = (curve.type() - QEasingCurve::InQuad) % 4; // In, Out, InOut, OutIn
        if (direction < 2)
            mirror.setType(QEasingCurve::Type(curve.type() + (direction == 0 ? 1 : -1)));
    }
    constexpr int SampleCount = 101;
    for (int i = 1; i < SampleCount; ++i) {
        const double progress = double(i) / SampleCount;
        if (std::abs(mirror.valueForProgress(progress) + curve.valueForProgress(1 - progress) - 1)
            > 1e-7)
            return {};
    }
    return mirror;
}

void writeBackwards(const Span &span, double length, double tolerance, KeyWriter &writer)
{
    Span back = span.reversed().retimed(length - span.end(), length - span.start());
    if (!span.has(Segment::Shape::Eased)) {
        writer.append(back);
        return;
    }
    const bool oneEasing = span.blend != Span::Blend::Normalized && span.parts[0].isWholeEasing();
    if (const auto mirror = oneEasing ? mirroredEasing(*span.parts[0].ease.curve) : std::nullopt) {
        for (Segment &part : back.parts)
            part.ease = {&*mirror, part.from, part.to};
        writer.append(back);
        return;
    }
    std::vector<Span> pieces;
    bakeEasing(span, tolerance, [&pieces](const Span &piece) { pieces.push_back(piece); });
    for (const Span &piece : std::views::reverse(pieces))
        writeBackwards(piece, length, tolerance, writer);
}

/// A jump at the very end turns into two keys at 0, and back again, so that nothing is lost.
std::optional<QList<QList<KeyFrame>>> reversedKeys(const Track &track, double length,
                                                   double tolerance)
{
    std::vector<Span> spans;
    if (!walk(track, 0, length, {.tolerance = tolerance, .keepEasings = true},
              [&spans](const Span &span) { spans.push_back(span); }))
        return {};
    Numbers finalValue;
    if (spans.size() > 1 && spans.back().start() == length) {
        finalValue = spans.back().to();
        spans.pop_back();
    }
    KeyWriter writer(tolerance);
    for (const Span &span : std::views::reverse(spans))
        writeBackwards(span, length, tolerance, writer);
    if (length > 0 && track.keyIndexAt(0) > 0)
        writer.append(Span::constant(length, length, track.keyValue(0), track.isRotation()));

    QList<QList<KeyFrame>> keys = writer.keys();
    for (qsizetype i = 0; i < finalValue.size(); ++i)
        keys[i].prepend(KeyFrame(0, finalValue[i], Interpolation::Linear));
    return keys;
}

/// `clip` with each marker at the time that `move` gives it, or without it if that is none.
template<typename Move>
AnimationClip withMovedMarkers(AnimationClip clip, Move move)
{
    QList<Marker> markers;
    for (const Marker &marker : clip.markers()) {
        if (const std::optional<double> time = move(marker.time))
            markers.append({marker.name, *time, marker.value});
    }
    clip.setMarkers(markers);
    return clip;
}

template<typename Change>
Result<AnimationClip> withEachChannel(const AnimationClip &clip, double length, Change change)
{
    QList<Channel> channels;
    for (const Channel &channel : clip.channels()) {
        const Result<Channel> changed = change(channel);
        if (!changed)
            return changed.diagnostics();
        channels.append(*changed);
    }
    return finishedClip(clip, channels, length);
}

} // namespace

Result<AnimationClip> trimmed(const AnimationClip &clip, double start, double end)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    if (!faultOfTime(start).isNull() || !faultOfTime(end).isNull() || end < start)
        return Diagnostic::error(
            QStringLiteral("cannot trim from %1 s to %2 s; the times must be in order, from 0 on")
                .arg(start)
                .arg(end));
    const auto moveMarker = [=](double time) {
        return time >= start && time <= end ? std::optional(time - start) : std::nullopt;
    };
    return withEachChannel(
        withMovedMarkers(clip, moveMarker), end - start, [&](const Channel &channel) {
            const bool uncut = channel.startTime() >= start && channel.endTime() < keyTimeNear(end)
                && channel.preExtrapolation() == Extrapolation::Hold
                && channel.postExtrapolation() == Extrapolation::Hold;
            return uncut ? withMovedKeys(channel, 1, -start)
                         : cutOut(channel, start, end, clip.tolerance());
        });
}

Result<AnimationClip> shifted(const AnimationClip &clip, double seconds)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const double length = clip.length() + seconds;
    if (const QString fault = faultOfTime(length); !fault.isNull())
        return Diagnostic::error(
            QStringLiteral("cannot shift by %1 s: the new length %2").arg(seconds).arg(fault));
    const auto moveMarker = [=](double time) {
        return time + seconds >= 0 ? std::optional(time + seconds) : std::nullopt;
    };
    return withEachChannel(withMovedMarkers(clip, moveMarker), length, [&](const Channel &channel) {
        return channel.startTime() >= keyTimeNear(-seconds)
            ? withMovedKeys(channel, 1, seconds)
            : cutOut(channel, -seconds, clip.length(), clip.tolerance());
    });
}

Result<AnimationClip> timeScaled(const AnimationClip &clip, double factor)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    if (!std::isfinite(factor) || factor <= 0)
        return Diagnostic::error(
            QStringLiteral("cannot scale time by %1; the factor must be finite "
                           "and above 0 (reversed() plays a clip backwards)")
                .arg(factor));
    return withEachChannel(
        withMovedMarkers(clip, [=](double time) { return time * factor; }), clip.length() * factor,
        [=](const Channel &channel) { return withMovedKeys(channel, factor, 0); });
}

Result<AnimationClip> reversed(const AnimationClip &clip)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const double length = clip.length();
    const auto moveMarker = [=](double time) {
        return float(time) <= float(length) ? std::optional(std::max(0.0, length - time))
                                            : std::nullopt;
    };
    const auto reverse = [&](const Channel &channel) -> Result<Channel> {
        const double tolerance = absoluteTolerance(channel, clip.tolerance());
        QList<QList<KeyFrame>> keys;
        for (const Track &track : tracksOf(channel)) {
            const auto own = reversedKeys(track, keyTimeNear(length), tolerance);
            if (!own)
                return tooManyKeys(channel);
            keys += *own;
        }
        return withHeldKeys(channel, keys);
    };
    return withEachChannel(withMovedMarkers(clip, moveMarker), length, reverse);
}

} // namespace ClipKit
