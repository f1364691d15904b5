#include "motion/timeline/leg.h"
#include "playback/targets/propertylookup.h"
#include "porting/courses.h"
#include "porting/pastedanimation.h"
#include "porting/quickobjects.h"
#include "porting/timelinefollower.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// How a TimelineAnimation moves the current frame. Without one, a frame lasts a millisecond.
struct FrameSweep
{
    double from = 0;
    double to = 0;
    Ticks duration = 0;
    QEasingCurve easing = {};
    bool pingPong = false;

    /// When a steady sweep upwards would pass a frame. Keys are laid out on this scale.
    double timeOf(double frame) const
    {
        const bool moves = from != to && duration > 0;
        const double seconds = (frame - std::min(from, to))
            * (moves ? secondsOf(duration) / std::abs(to - from) : 0.001);
        return std::round(seconds * Second) / Second;
    }

    /// Appends one way, from `head` to `tail`, starting at `start`.
    void play(const std::vector<Span> &keyed, double head, double tail, Ticks start,
              double tolerance, std::vector<Span> &played) const
    {
        const double first = timeOf(head);
        const double last = timeOf(tail);
        const double length = secondsOf(duration);
        std::vector<Span> spans;
        if (easing.type() == QEasingCurve::Linear && first != last && duration > 0) {
            cutSpans(keyed, 0, length, [&](const Span &span) {
                spans.push_back(first < last ? span
                                             : span.reversed().retimed(length - span.end(),
                                                                       length - span.start()));
            });
            if (first > last)
                std::reverse(spans.begin(), spans.end());
            spans.push_back(
                Span::constant(length, length, valueOnSpans(keyed, last), keyed[0].isRotation()));
        } else {
            const auto valueAt = [&](double time) {
                const double progress = easedProgress(easing, length > 0 ? time / length : 1);
                return valueOnSpans(keyed, std::lerp(first, last, progress));
            };
            spans = fittedSpans(valueAt, duration, std::max(0.001, length / 100'000), tolerance);
        }
        for (const Span &span : spans)
            played.push_back(span.retimed(secondsOf(start + ticksOf(span.start())),
                                          secondsOf(start + ticksOf(span.end()))));
    }
};

FrameSweep sweepOf(PortBuilder &builder, QObject *timeline)
{
    FrameSweep sweep{timeline->property("startFrame").toDouble(),
                     timeline->property("endFrame").toDouble()};
    if (QObject *animation = PastedAnimation::driverOf(timeline)) {
        builder.note(animation);
        const QVariant from = endpointOf(animation, "from");
        const QVariant to = endpointOf(animation, "to");
        sweep = {(from.isValid() ? from : timeline->property("currentFrame")).toDouble(),
                 to.isValid() ? to.toDouble() : sweep.to,
                 animation->property("duration").toInt() * Millisecond, builder.easingOf(animation),
                 animation->property("pingPong").toBool()};
    } else if (std::abs(sweep.to - sweep.from) < INT_MAX) {
        sweep.duration = std::llround(std::abs(sweep.to - sweep.from)) * Millisecond;
    }
    if (std::abs(sweep.to - sweep.from) < INT_MAX)
        return sweep;
    builder.fail(timeline, QStringLiteral("its range of frames is not finite, or too wide"));
    return {};
}

/// The spans point to easings that are added to the course.
std::vector<Span> spansOfKeys(const QList<TimelineKey> &keys, const FrameSweep &sweep, int cell,
                              bool stepped, double tolerance, Course &course)
{
    const bool rotation = keys.first().cells[cell].size() > 1;
    std::vector<Span> spans;
    for (qsizetype i = 1; i < keys.size(); ++i) {
        const TimelineKey &head = keys[i - 1];
        const TimelineKey &tail = keys[i];
        const double start = sweep.timeOf(head.frame);
        const double end = sweep.timeOf(tail.frame);
        if (stepped || start == end) {
            spans.push_back(Span::constant(start, end, head.cells[cell], rotation));
            continue;
        }
        const Tween tween{head.cells[cell], tail.cells[cell],
                          &course.easings.emplace_back(tail.easing), false, true};
        tween.spans(start, end, start, end, tolerance,
                    [&spans](const Span &span) { spans.push_back(span); });
    }
    const TimelineKey &last = keys.last();
    const double end = spans.empty() ? sweep.timeOf(last.frame) : spans.back().end();
    spans.push_back(Span::constant(end, end, last.cells[cell], rotation));
    return spans;
}

/// Whether the Timeline can play a group, or pass it over, that no clip could hold.
bool isLeftToTimeline(QObject *target, const QString &path)
{
    const PropertySlot slot = findSlot(target, path);
    return !target
        || (slot.property().isWritable()
            && (slot.storage() == PropertySlot::Storage::Unsupported
                || slot.read().type() == ChannelType::List));
}

} // namespace

QList<TimelineKey> keysOfGroup(PortBuilder &builder, QObject *group,
                               const AnimatedProperty &property, double startFrame)
{
    QList<TimelineKey> keys;
    for (QObject *keyframe : objectsInList(group, "keyframes")) {
        builder.note(keyframe);
        const auto value = builder.value(keyframe, "value", keyframe->property("value"), property);
        const double frame = keyframe->property("frame").toDouble();
        if (!(std::abs(frame) < 1e15))
            builder.fail(keyframe, QStringLiteral("its frame is not a finite number"));
        else if (value)
            keys.append({frame, cellValues(*value), builder.easingOf(keyframe)});
    }
    std::ranges::stable_sort(keys, {}, &TimelineKey::frame);
    if (!keys.isEmpty() && startFrame < keys.first().frame) {
        const auto original = property.valueOf(TimelineFollower::originalOf(group));
        keys.prepend({startFrame, cellValues(original.value_or(presentValue(property.slot)))});
    }
    return keys;
}

int readTimeline(PortBuilder &builder, QObject *timeline, int loops)
{
    const FrameSweep sweep = sweepOf(builder, timeline);
    auto course = std::make_shared<Course>(Course{sweep.duration * (sweep.pingPong ? 2 : 1)});
    std::vector<Write> writes;
    const bool isPlayed = !builder.options().fetchClip;
    builder.port().isOnlyForPlaying = isPlayed;
    for (QObject *group : TimelineFollower::groupsOf(timeline)) {
        builder.note(group);
        auto *own = group->property("target").value<QObject *>();
        QObject *target = own ? own : builder.options().fallback.object.data();
        const QString path = group->property("property").toString();
        if (isPlayed && isLeftToTimeline(target, path))
            continue;
        const auto property = builder.property(group, target, path);
        if (!property)
            continue;
        const QList<TimelineKey> keys =
            keysOfGroup(builder, group, *property, timeline->property("startFrame").toDouble());
        for (int cell = 0; !keys.isEmpty() && cell < property->cellGroup.cellCount; ++cell) {
            QList<Numbers> values;
            for (const TimelineKey &key : keys)
                values.append(key.cells[cell]);
            const double tolerance = courseTolerance(values, builder.options().tolerance);
            const std::vector<Span> keyed =
                spansOfKeys(keys, sweep, cell, property->isStepped(), tolerance, *course);
            std::vector<Span> &played = course->spans.emplace_back();
            sweep.play(keyed, sweep.from, sweep.to, 0, tolerance, played);
            if (sweep.pingPong)
                sweep.play(keyed, sweep.to, sweep.from, sweep.duration, tolerance, played);
            writes.push_back({property->cellGroup.firstCell + cell, values.first(), values.last()});
        }
    }
    const Planner planner = [course](const QList<Numbers> &, bool) { return course; };
    return builder.score().add({.loops = loops, .duration = course->duration, .planner = planner},
                               writes);
}

} // namespace ClipKit::Internal
