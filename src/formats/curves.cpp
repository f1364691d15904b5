#include "formats/curves.h"

#include "clip/componentnames.h"
#include "clip/keyalignment.h"
#include "curve/bake.h"
#include "curve/fit.h"
#include "curve/keywriter.h"
#include "curve/walk.h"
#include "formats/reading.h"

#include <QtCore/QtMath>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

Numbers eulerQuaternion(const Numbers &degrees, EulerOrder order)
{
    Rotation rotation;
    for (const int axis : order)
        rotation = turnAbout(axis, degrees[axis]) * rotation;
    return rotation.numbers();
}

/// At least as far as all the parts travel together.
double sweepOf(const Span &span)
{
    double sweep = 0;
    for (const Segment &part : span.parts) {
        const auto values = part.asBezier().controlValues();
        for (size_t i = 1; i < values.size() && !part.isFlat(); ++i)
            sweep += std::abs(values[i] - values[i - 1]);
    }
    return sweep;
}

} // namespace

Rotation turnAbout(int axis, double degrees)
{
    std::array<double, 3> turn{};
    turn[size_t(axis)] = qDegreesToRadians(degrees);
    return Rotation::fromTurn(turn[0], turn[1], turn[2]);
}

bool walkTogether(const Tracks &tracks, double start, double end, double tolerance,
                  const SpanSink &sink)
{
    if (tracks.size() == 1)
        return walk(tracks[0], start, end, {.tolerance = tolerance}, sink);

    const QList<QList<KeyFrame>> keys = alignedKeys(tracks, start, end, {}, tolerance / 2);
    if (keys.isEmpty())
        return false;
    const QList<KeyFrame> &lead = keys.first();
    for (qsizetype i = 0; i + 1 < lead.size(); ++i) {
        if (lead[i].time() == lead[i + 1].time())
            continue;
        Span joined;
        for (const QList<KeyFrame> &list : keys)
            joined.parts.append(Track{{list}}.span(i).parts[0]);
        bakeEasing(joined, tolerance / 2, sink);
    }
    Numbers last;
    for (const QList<KeyFrame> &list : keys)
        last.append(list.last().value());
    sink(Span::constant(lead.last().time(), lead.last().time(), last, false));
    return true;
}

QList<ChannelComponent> rotationFromEuler(const Tracks &degrees, EulerOrder order, double start,
                                          double end, double tolerance,
                                          const std::function<void(double)> &reserve)
{
    constexpr double DegreesPerSample = 10;
    std::vector<Span> spans;
    // Errors about the three axes add up, and together get a quarter of the tolerance.
    bool done =
        walkTogether(degrees, start, end, qRadiansToDegrees(tolerance) / 12, [&](const Span &span) {
            reserve(4 * sweepOf(span) / DegreesPerSample);
            spans.push_back(span);
        });

    KeyWriter writer(tolerance);
    for (const Span &span : spans) {
        const double sweep = sweepOf(span);
        if (sweep == 0) {
            writer.append(Span::constant(span.start(), span.end(),
                                         eulerQuaternion(span.from(), order), true));
            continue;
        }
        const FitSettings settings{.tolerance = 0.7 * tolerance,
                                   .rotation = true,
                                   .resolution = (span.end() - span.start())
                                       / std::max(4.0, sweep / DegreesPerSample),
                                   .maximumSpans = 1000 + 10 * qsizetype(sweep)};
        done = done
            && fit([&](double time) { return eulerQuaternion(span.valueAt(time), order); },
                   span.start(), span.end(), settings, writer.sink())
                == FitStatus::Done;
    }
    if (!done)
        refuse("the Euler angles would take too many keys as a quaternion");
    return namedComponents(ChannelType::Quaternion, writer.keys());
}

Channel withoutNegativeTimes(const Channel &channel)
{
    const double tolerance = absoluteTolerance(channel, {});
    QList<ChannelComponent> components = channel.components();
    qsizetype next = 0;
    for (Track track : tracksOf(channel)) {
        track.before = track.after = Extrapolation::Hold;
        KeyWriter writer(tolerance);
        walk(track, std::max(0.0, track.firstTime()), std::max(0.0, track.lastTime()),
             {.tolerance = tolerance}, writer.sink());
        for (const QList<KeyFrame> &keys : writer.keys())
            components[next++].setKeyFrames(keys);
    }
    Channel cut = channel;
    cut.setComponents(components);
    return cut;
}

} // namespace ClipKit::Internal
