#include "motion/timeline/nesting.h"

#include "clip/nearestname.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/fit.h"
#include "curve/keywriter.h"
#include "motion/shaping/operations/clipoperations.h"
#include "motion/timeline/leg.h"
#include "motion/timeline/score.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// A part may be fitted when it is cut, turned round, faded and lowered, and the errors add up.
constexpr double ShareOfEachFit = 1.0 / 8;

/// The range of a nested clip that is played, and how long that takes.
struct PlayedRange
{
    double from = 0;
    double to = 0;
    double period = 0;
};

/// Of several markers of one name, it is the first that is later than `after`.
Result<double> timeInClip(const AnimationClip &clip, const QString &what, const QVariant &moment,
                          double after)
{
    if (moment.typeId() != QMetaType::QString) {
        bool isNumber = false;
        const double seconds = moment.toDouble(&isNumber);
        const QString fault =
            isNumber ? faultOfTime(seconds) : QStringLiteral("must be seconds or a marker's name");
        if (!fault.isNull())
            return Diagnostic::error(what + u' ' + fault);
        return seconds;
    }
    std::optional<double> time;
    QStringList names;
    for (const Marker &marker : clip.markers()) {
        names.append(marker.name);
        if (marker.name == moment.toString() && !(time > after))
            time = marker.time;
    }
    if (time)
        return *time;
    return Diagnostic::error(
        QStringLiteral("%1: the clip has no marker \"%2\"").arg(what, moment.toString())
        + suggestion(moment.toString(), names));
}

Result<PlayedRange> playedRange(const NestedClip &nested)
{
    for (const auto &[what, seconds] : {std::pair{"at ", std::abs(nested.at)},
                                        {"stagger ", std::abs(nested.stagger)},
                                        {"fadeIn ", nested.fadeIn}}) {
        if (const QString fault = faultOfTime(seconds); !fault.isNull())
            return Diagnostic::error(what + fault);
    }
    if (!std::isfinite(nested.playbackRate) || nested.playbackRate == 0)
        return Diagnostic::error(QStringLiteral("playbackRate is %1; it must be finite and not 0")
                                     .arg(nested.playbackRate));
    const Result<double> from =
        nested.from.isNull() ? 0.0 : timeInClip(nested.clip, "from", nested.from, -1);
    const Result<double> to = nested.to.isNull() ? std::max(*from, nested.clip.length())
                                                 : timeInClip(nested.clip, "to", nested.to, *from);
    if (!from || !to)
        return from.diagnostics() + to.diagnostics();
    if (*to < *from)
        return Diagnostic::error(
            QStringLiteral("from (%1 s) is later than to (%2 s); to play it backwards, swap them "
                           "and make playbackRate negative")
                .arg(*from)
                .arg(*to));
    return PlayedRange{*from, *to, (*to - *from) / std::abs(nested.playbackRate)};
}

double startOfCopy(const NestedClip &nested, qsizetype copy, qsizetype copies)
{
    return nested.at + double(nested.stagger < 0 ? copy - (copies - 1) : copy) * nested.stagger;
}

double latestStart(const NestedClip &nested, qsizetype copies)
{
    return nested.at + double(std::max<qsizetype>(copies - 1, 0)) * std::abs(nested.stagger);
}

/// One copy's loops. Each time is worked out from the start, so that none drifts.
struct Repetition
{
    double start = 0;
    double period = 0;
    qint64 loops = 1;

    double timeAt(qint64 loop, double fraction) const
    {
        return start + (double(loop) + fraction) * period;
    }
};

double loopsWithin(const NestedClip &nested, double period, double room)
{
    if (period == 0)
        return 1;
    const double wanted = nested.loops < 0 ? qInf() : nested.loops;
    return std::clamp(std::ceil(room / period), 1.0, wanted);
}

/// `once` runs from 0 to `length`. It may jump from `opening` as it begins.
QList<QList<KeyFrame>> repeatedKeys(const std::vector<Span> &once, double length,
                                    const Numbers &opening, const Repetition &repetition,
                                    double tolerance)
{
    KeyWriter writer(tolerance);
    if (repetition.start > 0
        && distanceBetween(opening, once.front().from(), opening.size() > 1) > tolerance)
        writer.append(Span::constant(0, repetition.start, opening, opening.size() > 1));
    for (qint64 loop = 0; loop < repetition.loops; ++loop) {
        const auto moved = [&](double time) {
            return repetition.timeAt(loop, length > 0 ? time / length : 1);
        };
        for (const Span &span : once) {
            // The next loop has the instant at which this one ends.
            if (span.start() == length && loop + 1 < repetition.loops)
                continue;
            const Span late = span.retimed(moved(span.start()), moved(span.end()));
            if (late.start() >= 0)
                writer.append(late);
            else if (late.end() > 0)
                writer.append(late.between(0, late.end()));
        }
    }
    if (writer.keys().isEmpty())
        writer.append(Span::constant(0, 0, once.back().to(), once.back().isRotation()));
    return writer.keys();
}

/// Those in the range, in the order of play, each at its fraction of a loop.
QList<Marker> markersOfLoop(const NestedClip &nested, const PlayedRange &range)
{
    QList<Marker> markers;
    for (Marker marker : nested.clip.markers()) {
        // A length that comes from a key is a float, and may be a hair short of a marker there.
        if (float(marker.time) < float(range.from) || float(marker.time) > float(range.to))
            continue;
        const double fraction = range.to > range.from
            ? std::clamp((marker.time - range.from) / (range.to - range.from), 0.0, 1.0)
            : 0;
        marker.time = nested.playbackRate < 0 ? 1 - fraction : fraction;
        markers.insert(nested.playbackRate < 0 ? 0 : markers.size(), marker);
    }
    return markers;
}

Result<AnimationClip> oneLoopOf(const NestedClip &nested, const PlayedRange &range,
                                Tolerance tolerance)
{
    AnimationClip whole(nested.clip.channels());
    whole.setTolerance({tolerance.value * ShareOfEachFit, tolerance.angle * ShareOfEachFit,
                        tolerance.absolute * ShareOfEachFit});
    const Result<AnimationClip> cut = trimmed(whole, range.from, range.to);
    return cut && nested.playbackRate < 0 ? reversed(*cut) : cut;
}

void replaceFinalJumps(std::vector<std::vector<Span>> &tracks, double end, const ChannelValue &to)
{
    const QList<Numbers> values = cellValues(to);
    for (qsizetype track = 0; std::vector<Span> & spans : tracks) {
        const Numbers &value = values[track++];
        if (spans.size() > 1 && spans.back().start() == end)
            spans.back() = Span::constant(end, end, value, value.size() > 1);
    }
}

Diagnostic tooMuchToNest()
{
    return Diagnostic::error(
        QStringLiteral("its loops and targets come to more than %1 keys and markers; give the "
                       "outer clip a shorter length, or loop the player instead")
            .arg(MaximumKeyCount));
}

} // namespace

double endOf(const NestedClip &nested, qsizetype copies)
{
    const Result<PlayedRange> range = playedRange(nested);
    if (!range || copies == 0 || nested.loops == 0)
        return nested.at;
    return latestStart(nested, copies) + loopsWithin(nested, range->period, qInf()) * range->period;
}

Result<PlacedClip> placed(const NestedClip &nested, qsizetype copies, std::optional<double> length,
                          Tolerance tolerance)
{
    const Result<PlayedRange> range = playedRange(nested);
    if (!range)
        return range.diagnostics();
    if (nested.loops < 0 && !length)
        return Diagnostic::error(QStringLiteral(
            "it loops endlessly; set the outer clip's length to say how much of it to bake"));
    if (copies == 0 || nested.loops == 0)
        return PlacedClip{.channels = {}, .entrances = {}, .markers = {}, .length = nested.at};
    const Result<AnimationClip> once = oneLoopOf(nested, *range, tolerance);
    if (!once)
        return once.diagnostics();

    const QList<Marker> markers = markersOfLoop(nested, *range);
    qsizetype size = std::max<qsizetype>(markers.size(), 1);
    for (const Channel &channel : once->channels())
        size += channel.keyFrameCount();
    QList<Repetition> repetitions;
    PlacedClip result;
    double total = 0;
    for (qsizetype copy = 0; copy < copies; ++copy) {
        const double start = startOfCopy(nested, copy, copies);
        const double loops = loopsWithin(nested, range->period, length.value_or(qInf()) - start);
        if (total += loops * double(size); total > MaximumKeyCount)
            return tooMuchToNest();
        repetitions.append({start, range->period, qint64(loops)});
        result.length =
            std::max(result.length, start + std::max(loops * range->period, nested.fadeIn));
    }
    if (const QString fault = faultOfTime(result.length); !fault.isNull())
        return Diagnostic::error("its end " + fault);

    const qsizetype width = once->channels().size();
    const double duration = keyTimeNear(range->to - range->from);
    result.channels.resize(width * copies);
    result.entrances.resize(width * copies);
    for (qsizetype i = 0; i < width; ++i) {
        const Channel &channel = once->channels()[i];
        const double absolute = absoluteTolerance(channel, once->tolerance());
        std::vector<std::vector<Span>> tracks = spansOfChannel(channel, 0, duration, absolute);
        // Backwards, a final jump may be to what the clip has before its start, which never shows.
        if (nested.playbackRate < 0)
            replaceFinalJumps(tracks, duration, nested.clip.channels()[i].valueAt(range->from));
        const ChannelValue firstValue =
            nested.clip.channels()[i].valueAt(nested.playbackRate < 0 ? range->to : range->from);
        const QList<Numbers> openings = cellValues(firstValue);
        for (qsizetype copy = 0; copy < copies; ++copy) {
            QList<QList<KeyFrame>> keys;
            for (size_t track = 0; track < tracks.size(); ++track)
                keys += repeatedKeys(tracks[track], duration, openings[qsizetype(track)],
                                     repetitions[copy], absolute);
            result.channels[copy * width + i] = withHeldKeys(channel, keys);
            result.entrances[copy * width + i] = {repetitions[copy].start, nested.fadeIn,
                                                  firstValue};
        }
    }

    // Copies that play together pass a marker together, which is one event.
    for (const Repetition &repetition : repetitions.first(nested.stagger == 0 ? 1 : copies)) {
        for (qint64 loop = 0; !markers.isEmpty() && loop < repetition.loops; ++loop) {
            for (const Marker &marker : markers) {
                if (const double time = repetition.timeAt(loop, marker.time); time >= 0)
                    result.markers.append({marker.name, time, marker.value});
            }
        }
    }
    return result;
}

QString nodeBelow(const QString &outer, const QString &inner)
{
    return outer.isEmpty() || inner.isEmpty() ? outer + inner : outer + u'/' + inner;
}

} // namespace ClipKit::Internal
