#include "clip/fitting.h"

#include "clip/componentnames.h"
#include "clip/extent.h"
#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/fit.h"
#include "curve/keywriter.h"
#include "curve/walk.h"

#include <algorithm>

namespace ClipKit {

using namespace Internal;

Result<Channel> fitChannel(const QString &name, const std::function<ChannelValue(double)> &function,
                           double startTime, double endTime, const FitOptions &options)
{
    const auto failure = [&name](const QString &cause) {
        return Diagnostic::error(describe(Channel(name)) + ": " + cause);
    };
    if (!faultOfTime(startTime).isNull() || !faultOfTime(endTime).isNull() || endTime < startTime)
        return failure(QStringLiteral("cannot fit from %1 s to %2 s").arg(startTime).arg(endTime));
    if (const Diagnostics errors = errorsOf(options.tolerance, describe(Channel(name)) + ": ");
        !errors.isEmpty())
        return errors;
    const ChannelValue first = function ? function(startTime) : ChannelValue();
    if (first.size() == 0)
        return failure(QStringLiteral("the function gives no value"));

    std::optional<double> badTime;
    const Function checked = [&](double time) {
        Numbers numbers = function(time).numbers();
        if (numbers.size() == first.size() && fitInKeys(numbers))
            return numbers;
        badTime = badTime.value_or(time);
        numbers = first.numbers();
        numbers[0] = qQNaN();
        return numbers;
    };

    constexpr int SampleCount = 1000;
    Extent extent;
    for (int i = 0; i <= SampleCount; ++i) {
        // Unevenly spaced, so that a periodic function cannot hide between the samples.
        const double fraction = i == SampleCount ? 1 : std::fmod(i * 0.6180339887498949, 1);
        const Numbers value = checked(std::lerp(startTime, endTime, fraction));
        for (qsizetype c = 0; c < value.size(); ++c)
            extent.include(c, value[c]);
    }

    const double tolerance = extent.absolute(first.type(), options.tolerance);
    KeyWriter writer(tolerance);
    const FitSettings settings{.tolerance = tolerance,
                               .rotation = first.type() == ChannelType::Quaternion,
                               .smooth = options.smooth,
                               .resolution = options.resolution > 0
                                   ? options.resolution
                                   : (endTime - startTime) / SampleCount};
    if (!badTime
        && fit(checked, startTime, endTime, settings, writer.sink()) == FitStatus::TooManySpans)
        return failure(
            QStringLiteral("the function would take more than %1 keys").arg(MaximumKeyCount));
    if (badTime)
        return failure(QStringLiteral("the function gives no finite %1 at %2 s")
                           .arg(typeName(first.type()))
                           .arg(*badTime));
    return Channel(name, first.type(), namedComponents(first.type(), writer.keys()));
}

Result<Channel> withBakedEasings(const Channel &channel, Tolerance tolerance)
{
    const Diagnostics diagnostics =
        channel.validate() + errorsOf(tolerance, describe(channel) + ": ");
    if (hasErrors(diagnostics))
        return diagnostics;

    const double absolute = absoluteTolerance(channel, tolerance);
    QList<ChannelComponent> components = channel.components();
    qsizetype next = 0;
    for (const Track &track : tracksOf(channel)) {
        const auto isEased = [](std::span<const KeyFrame> keys) {
            return std::any_of(keys.begin(), keys.end(), std::mem_fn(&KeyFrame::easing));
        };
        if (std::any_of(track.components.begin(), track.components.end(), isEased)) {
            KeyWriter writer(absolute);
            walk(track, track.firstTime(), track.lastTime(), {.tolerance = absolute},
                 writer.sink());
            QList<QList<KeyFrame>> keys = writer.keys();
            keepEndBehaviour({track}, keys);
            for (qsizetype i = 0; i < track.width(); ++i)
                components[next + i].setKeyFrames(keys[i]);
        }
        next += track.width();
    }
    return {withComponents(channel, components), diagnostics};
}

} // namespace ClipKit
