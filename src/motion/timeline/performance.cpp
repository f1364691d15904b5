#include "motion/timeline/performance.h"

#include "clip/replacing.h"
#include "motion/timeline/excerpt.h"

namespace ClipKit::Internal {
namespace {

class ClipRecording : public Recording
{
public:
    ClipRecording(const Score &score, QList<Marker> untimed)
        : Recording(score.initial.size()), m_untimed(std::move(untimed))
    {
    }

    void markerReached(int marker) override
    {
        markers.append({m_untimed[marker].name, secondsOf(now), m_untimed[marker].value});
    }

    Ticks now = 0;
    QList<Marker> markers;

private:
    QList<Marker> m_untimed;
};

Diagnostic tooManyLegs()
{
    return Diagnostic::error(
        QStringLiteral("its loops come to more than %1 legs; give the clip a shorter length, or "
                       "loop the player instead")
            .arg(MaximumLegCount));
}

/// The channel that was performed, as its name has it. A clip's own has named components.
Channel asNamed(Channel performed, const Channel &named)
{
    if (named.components().isEmpty()) {
        performed.setNode(named.node());
        performed.setChoices(named.choices());
        return performed;
    }
    QList<QList<KeyFrame>> keys;
    for (const ChannelComponent &component : performed.components())
        keys.append(component.keyFrames());
    return withHeldKeys(named, keys);
}

} // namespace

int addClip(Score &score, ScoreNames &names, const AnimationClip &clip,
            const QList<CellGroup> &cellGroups, Ticks duration, int loops)
{
    const double end = secondsOf(duration);
    const auto course = std::make_shared<Course>(Course{duration});
    std::vector<Write> writes;
    for (qsizetype i = 0; i < cellGroups.size(); ++i) {
        const Channel &channel = clip.channels()[i];
        int cell = cellGroups[i].firstCell;
        for (std::vector<Span> &spans : spansOfChannel(channel, 0, end, 0)) {
            // The last key's time is a float, and the leg has to end exactly on it.
            const auto exact = [end](double time) { return time == keyTimeNear(end) ? end : time; };
            for (Span &span : spans)
                span = span.retimed(exact(span.start()), exact(span.end()));
            writes.push_back({cell++, spans.front().from(), spans.back().to()});
            course->spans.push_back(std::move(spans));
        }
    }
    // The spans point to the clip's easings.
    const Planner planner = [course, clip](const QList<Numbers> &, bool) { return course; };
    Step both{Step::Kind::Parallel, loops};
    both.children.push_back(score.add({.duration = duration, .planner = planner}, writes));

    Step markers{Step::Kind::Sequence};
    Ticks reached = 0;
    for (const Marker &marker : clip.markers()) {
        const Ticks time = std::min(ticksOf(marker.time), duration);
        markers.children.push_back(score.add({.duration = time - std::exchange(reached, time)}));
        markers.children.push_back(
            score.add({.kind = Step::Kind::Marker, .marker = int(names.markers.size())}));
        names.markers.append(marker);
    }
    both.children.push_back(score.add(std::move(markers)));
    if (names.rig.isNull())
        names.rig = clip.rig();
    return score.add(std::move(both));
}

Result<AnimationClip> perform(const std::shared_ptr<const Score> &score, const ScoreNames &names,
                              std::optional<double> length, Tolerance tolerance)
{
    AnimationClip clip;
    clip.setLength(length);
    clip.setTolerance(tolerance);
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    if (!length && score->root().isEndless())
        return Diagnostic::error(QStringLiteral(
            "it loops endlessly; set the clip's length to say how much of it to bake"));

    ClipRecording recording(*score, names.markers);
    Schedule schedule(score, &recording);
    schedule.announceAll();
    // A key's time is a float, so a length that was read from one may be a hair short.
    const Ticks limit = length ? ticksOf(*length) : Never - 1;
    while (schedule.nextEvent() < Never
           && (schedule.nextEvent() <= limit
               || float(secondsOf(schedule.nextEvent())) == float(secondsOf(limit)))) {
        if (schedule.legsPlayed() > MaximumLegCount)
            return tooManyLegs();
        recording.now = schedule.nextEvent();
        schedule.advanceTo(recording.now);
    }
    if (!length && !schedule.isFinished())
        return Diagnostic::error(QStringLiteral("it lasts too long; set the clip's length"));

    const Ticks end = schedule.isFinished() ? schedule.time() : std::max(limit, schedule.time());
    for (size_t i = 0; i < score->cellGroups.size(); ++i) {
        const CellGroup &cellGroup = score->cellGroups[i];
        const Channel &named = names.channels[qsizetype(i)];
        clip.appendChannel(asNamed(recording.excerpt(cellGroup, 0, end, Recording::End::Closed)
                                       .toChannel(*score, named.name(), cellGroup.type, tolerance),
                                   named));
    }
    clip.setMarkers(recording.markers);
    clip.setRig(names.rig);
    if (!length && float(secondsOf(end)) > clip.length())
        clip.setLength(secondsOf(end));
    return clip;
}

} // namespace ClipKit::Internal
