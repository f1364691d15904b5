#include "motion/timeline/performance.h"

#include "motion/timeline/excerpt.h"

namespace ClipKit::Internal {
namespace {

class ClipRecording : public Recording
{
public:
    ClipRecording(const Score &score, QStringList markerNames)
        : Recording(score.initial.size()), m_markerNames(std::move(markerNames))
    {
    }

    void markerReached(int marker) override
    {
        markers.append({m_markerNames[marker], secondsOf(now)});
    }

    Ticks now = 0;
    QList<Marker> markers;

private:
    QStringList m_markerNames;
};

Diagnostic tooManyLegs()
{
    return Diagnostic::error(
        QStringLiteral("its loops come to more than %1 legs; give the clip a shorter length, or "
                       "loop the player instead")
            .arg(MaximumLegCount));
}

} // namespace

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
    for (size_t i = 0; i < score->voices.size(); ++i) {
        const Voice &voice = score->voices[i];
        const Channel &named = names.channels[qsizetype(i)];
        Channel channel = recording.excerpt(voice, 0, end, Recording::End::Closed)
                              .toChannel(*score, named.name(), voice.type, tolerance);
        channel.setNode(named.node());
        clip.appendChannel(channel);
    }
    clip.setMarkers(recording.markers);
    if (!length && float(secondsOf(end)) > clip.length())
        clip.setLength(secondsOf(end));
    return clip;
}

} // namespace ClipKit::Internal
