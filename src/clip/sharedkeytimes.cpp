#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/typedkeys.h"
#include "clip/validation.h"

namespace ClipKit {

namespace {

using namespace Internal;

/// Whether one typed key can say what both of these do.
bool fitOneTypedKey(const KeyFrame &a, const KeyFrame &b)
{
    const auto handleTime = [](std::optional<QVector2D> handle) {
        return handle ? std::optional(handle->x()) : std::nullopt;
    };
    return a.interpolation() == b.interpolation() && a.handleMode() == b.handleMode()
        && handleTime(a.leftHandle()) == handleTime(b.leftHandle())
        && handleTime(a.rightHandle()) == handleTime(b.rightHandle())
        && a.isLeftAutomatic() == b.isLeftAutomatic()
        && a.isRightAutomatic() == b.isRightAutomatic()
        && (a.easing() && b.easing() ? *a.easing() == *b.easing() : a.easing() == b.easing());
}

bool isTypedAlready(const QList<ChannelComponent> &components)
{
    const auto &lead = components.first().keyFrames();
    return haveSameKeyTimes(components)
        && std::all_of(components.begin(), components.end(),
                       [&lead](const ChannelComponent &component) {
                           return std::equal(lead.begin(), lead.end(),
                                             component.keyFrames().begin(), fitOneTypedKey);
                       });
}

bool cycleTogether(const Tracks &tracks, double start, double end)
{
    return std::all_of(tracks.begin(), tracks.end(), [=](const Track &track) {
        const bool cycles =
            (isCyclic(track.before) || isCyclic(track.after)) && track.keyCount() > 1;
        return !cycles || (track.firstTime() == start && track.lastTime() == end);
    });
}

ChannelKey typedKeyAt(const Channel &channel, qsizetype index)
{
    const auto gather = [&](auto read) {
        ChannelValue::Numbers numbers;
        for (const ChannelComponent &component : channel.components())
            numbers.append(read(component.keyFrames()[index]));
        return ChannelValue(channel.type(), numbers);
    };
    const auto weights = [&](float (KeyFrame::*read)() const) -> std::optional<ChannelValue> {
        const ChannelValue all = gather(std::mem_fn(read));
        if (std::count(all.numbers().begin(), all.numbers().end(), all[0]) != all.size())
            return all;
        return all[0] == KeyFrame::DefaultWeight ? std::nullopt
                                                 : std::optional<ChannelValue>(all[0]);
    };
    const auto handleValue = [](std::optional<QVector2D> handle) {
        return handle.value_or(QVector2D()).y();
    };

    const KeyFrame &lead = channel.components().first().keyFrames()[index];
    ChannelKey key{lead.time(), gather(std::mem_fn(&KeyFrame::value)), lead.interpolation()};
    key.handleMode = lead.handleMode();
    if (lead.easing())
        key.easing = *lead.easing();
    if (const auto handle = lead.leftHandle()) {
        key.leftHandleTime = handle->x();
        key.leftHandleValue =
            gather([&](const KeyFrame &k) { return handleValue(k.leftHandle()); });
    }
    if (const auto handle = lead.rightHandle()) {
        key.rightHandleTime = handle->x();
        key.rightHandleValue =
            gather([&](const KeyFrame &k) { return handleValue(k.rightHandle()); });
    }
    if (lead.inTangent())
        key.inTangent = gather([](const KeyFrame &k) { return k.inTangent().value_or(0); });
    if (lead.outTangent())
        key.outTangent = gather([](const KeyFrame &k) { return k.outTangent().value_or(0); });
    key.inWeight = weights(&KeyFrame::inWeight);
    key.outWeight = weights(&KeyFrame::outWeight);
    return key;
}

} // namespace

Result<Channel> withSharedKeyTimes(const Channel &channel, Tolerance tolerance, double length)
{
    const Diagnostics diagnostics =
        channel.validate() + errorsOf(tolerance, describe(channel) + ": ");
    if (hasErrors(diagnostics))
        return diagnostics;
    if (const QString fault = faultOfTime(length); !fault.isNull())
        return Diagnostic::error(describe(channel) + ": the length " + fault);
    if (isTypedAlready(channel.components()))
        return {channel, diagnostics};

    const Tracks tracks = tracksOf(channel);
    Channel shared = channel;
    double start = channel.startTime();
    double end = channel.endTime();
    if (!cycleTogether(tracks, start, end)) {
        start = 0;
        end = std::max(end, length);
        shared.setPreExtrapolation(Extrapolation::Hold);
        shared.setPostExtrapolation(Extrapolation::Hold);
    }
    QList<double> times;
    for (const ChannelComponent &component : channel.components()) {
        for (const KeyFrame &key : component.keyFrames())
            times.append(key.time());
    }
    const auto keys =
        alignedKeys(tracks, start, end, times, absoluteTolerance(channel, tolerance) / 2);
    if (keys.isEmpty())
        return tooManyKeys(channel);

    return {withKeys(shared, keys), diagnostics};
}

Result<QList<ChannelKey>> typedKeys(const Channel &channel, Tolerance tolerance, double length)
{
    const auto shared = withSharedKeyTimes(channel, tolerance, length);
    if (!shared)
        return shared.diagnostics();
    QList<ChannelKey> keys;
    for (qsizetype i = 0; i < shared->components().first().keyFrames().size(); ++i)
        keys.append(typedKeyAt(*shared, i));
    return {keys, shared.diagnostics()};
}

} // namespace ClipKit
