#include "clip/typedkeys.h"

#include "clip/channeldata.h"
#include "clip/componentnames.h"
#include "clip/keyalignment.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

double numberFor(const ChannelValue &value, qsizetype component)
{
    return value[value.size() == 1 ? 0 : component];
}

QString faultOfTypedKey(const ChannelKey &key, qsizetype width)
{
    if (key.value.size() != width)
        return QStringLiteral("the value has %1 numbers where %2 are needed")
            .arg(key.value.size())
            .arg(width);
    for (const auto *field : {&key.leftHandleValue, &key.rightHandleValue, &key.inTangent,
                              &key.outTangent, &key.inWeight, &key.outWeight}) {
        if (*field && (*field)->size() != 1 && (*field)->size() != width)
            return QStringLiteral(
                       "a handle, tangent or weight has %1 numbers where 1 or %2 are needed")
                .arg((*field)->size())
                .arg(width);
    }
    if ((key.leftHandleTime || key.leftHandleValue) && (key.inTangent || key.inWeight))
        return QStringLiteral("it has both a left handle and an inTangent or inWeight; use one");
    if ((key.rightHandleTime || key.rightHandleValue) && (key.outTangent || key.outWeight))
        return QStringLiteral("it has both a right handle and an outTangent or outWeight; use one");
    return {};
}

/// The sorted key times, for placing handles that were given a value but no time.
class Neighbours
{
public:
    explicit Neighbours(const QList<ChannelKey> &keys) : m_keys(keys) { }

    double thirdTowards(double time, bool later)
    {
        if (m_times.isEmpty()) {
            for (const ChannelKey &key : m_keys) {
                if (!std::isnan(key.time))
                    m_times.append(key.time);
            }
            std::sort(m_times.begin(), m_times.end());
        }
        const auto [first, last] = std::equal_range(m_times.cbegin(), m_times.cend(), time);
        if (later)
            return time + (last == m_times.cend() ? 1 : *last - time) / 3;
        return time - (first == m_times.cbegin() ? 1 : time - *(first - 1)) / 3;
    }

private:
    const QList<ChannelKey> &m_keys;
    QList<double> m_times;
};

KeyFrame componentOf(const ChannelKey &typed, qsizetype component, Neighbours &neighbours)
{
    KeyFrame key(typed.time, typed.value[component]);
    key.setInterpolation(typed.interpolation);
    key.setHandleMode(typed.handleMode);
    const auto handle = [&](std::optional<double> time, const std::optional<ChannelValue> &value,
                            bool later) {
        return QVector2D(float(time ? *time : neighbours.thirdTowards(typed.time, later)),
                         value ? float(numberFor(*value, component)) : key.value());
    };
    if (typed.leftHandleTime || typed.leftHandleValue)
        key.setLeftHandle(handle(typed.leftHandleTime, typed.leftHandleValue, false));
    if (typed.rightHandleTime || typed.rightHandleValue)
        key.setRightHandle(handle(typed.rightHandleTime, typed.rightHandleValue, true));
    for (const auto &[field, set] : {std::pair{&typed.inTangent, &KeyFrame::setInTangent},
                                     {&typed.outTangent, &KeyFrame::setOutTangent},
                                     {&typed.inWeight, &KeyFrame::setInWeight},
                                     {&typed.outWeight, &KeyFrame::setOutWeight}}) {
        if (*field)
            (key.*set)(numberFor(**field, component));
    }
    if (typed.easing)
        key.setEasing(*typed.easing);
    return key;
}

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

Channel channelFromKeys(const QString &name, ChannelType type, const QList<ChannelKey> &keys)
{
    const bool sizedByKeys = type == ChannelType::List && !keys.isEmpty();
    const qsizetype width = sizedByKeys ? keys.first().value.size() : componentCount(type);
    QList<QList<KeyFrame>> components(width);
    for (QList<KeyFrame> &list : components)
        list.reserve(keys.size());

    Diagnostics faults;
    Neighbours neighbours(keys);
    for (qsizetype i = 0; i < keys.size(); ++i) {
        if (const QString fault = faultOfTypedKey(keys[i], width);
            !fault.isNull() && faults.isEmpty()) {
            faults.append(
                {Diagnostic::Severity::Error,
                 QStringLiteral("key %1 (at %2 s): %3").arg(i).arg(keys[i].time).arg(fault), -1, -1,
                 i});
        }
        for (qsizetype component = 0; component < width; ++component)
            components[component].append(componentOf(keys[i], component, neighbours));
    }
    Channel channel(name, type, namedComponents(type, components));
    ChannelData::of(channel).buildFaults = faults;
    return channel;
}

Channel channelFromArrays(const QString &name, ChannelType type, const QList<double> &times,
                          const QList<double> &numbers)
{
    const bool sizedByKeys = type == ChannelType::List && !times.isEmpty();
    const qsizetype width =
        std::max<qsizetype>(1, sizedByKeys ? numbers.size() / times.size() : componentCount(type));
    if (numbers.size() != times.size() * width) {
        Channel channel(name, type, {});
        ChannelData::of(channel).buildFaults = {
            Diagnostic::error(QStringLiteral("it has %1 times but %2 values")
                                  .arg(times.size())
                                  .arg(double(numbers.size()) / double(width), 0, 'g', 10))};
        return channel;
    }
    QList<QList<KeyFrame>> components(width);
    for (qsizetype component = 0; component < width; ++component) {
        QList<KeyFrame> &keys = components[component];
        keys.reserve(times.size());
        for (qsizetype i = 0; i < times.size(); ++i)
            keys.emplace_back(times[i], numbers[i * width + component]);
    }
    return {name, type, namedComponents(type, components)};
}

Result<Channel> withSharedKeyTimes(const Channel &channel, Tolerance tolerance, double length)
{
    const Diagnostics diagnostics = channel.validate();
    if (hasErrors(diagnostics))
        return diagnostics;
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

    QList<ChannelComponent> components = channel.components();
    for (qsizetype i = 0; i < components.size(); ++i)
        components[i].setKeyFrames(keys[i]);
    shared.setType(channel.type());
    shared.setComponents(components);
    return {shared, diagnostics};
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
