#include "clip/channel.h"

#include "clip/channeldata.h"
#include "clip/choices.h"
#include "clip/componentnames.h"
#include "clip/keyalignment.h"
#include "clip/tracks.h"
#include "curve/rotation.h"

#include <QtCore/QDebug>

#include <algorithm>
#include <array>

namespace ClipKit {

namespace {

using Internal::PlainKeys;

/// What a Track gives for plain keys that are linear or constant, without resolving them.
void appendStraightValue(const Internal::ChannelData &data, double seconds, qsizetype next,
                         ChannelValue::Numbers &value)
{
    const QList<float> &times = data.plain->times();
    const qsizetype width = data.plain->width();
    const qsizetype key = std::max<qsizetype>(0, next - 1);
    const float *from = data.plain->numbers().data() + key * width;
    const float *to = from + width;
    const bool moves = next < times.size() && float(seconds) > times[key]
        && data.interpolation == Interpolation::Linear && !std::equal(from, to, to);
    const double progress = moves ? (seconds - times[key]) / (double(times[next]) - times[key]) : 0;
    if (data.type == ChannelType::Quaternion) {
        const Internal::Rotation start{from[0], from[1], from[2], from[3]};
        const auto [w, x, y, z] =
            moves ? start.slerpTo({to[0], to[1], to[2], to[3]}, progress) : start.normalized();
        for (const double number : {w, x, y, z})
            value.append(number);
        return;
    }
    for (qsizetype i = 0; i < width; ++i)
        value.append(moves ? std::lerp(double(from[i]), double(to[i]), progress) : from[i]);
}

/// The value of plain keys that hold beyond their ends, from the few that bear on it.
void appendPlainValue(const Internal::ChannelData &data, double seconds,
                      ChannelValue::Numbers &value)
{
    const QList<float> &times = data.plain->times();
    const qsizetype next =
        std::upper_bound(times.begin(), times.end(), float(seconds)) - times.begin();
    if (data.interpolation != Interpolation::Bezier)
        return appendStraightValue(data, seconds, next, value);

    const qsizetype first = std::max<qsizetype>(0, next - 2);
    const qsizetype count = std::min(times.size(), next + 2) - first;
    const qsizetype width = data.plain->width();
    const float *numbers = data.plain->numbers().data();
    std::array<std::array<KeyFrame, 4>, 4> window;
    Internal::Track track;
    for (qsizetype component = 0; component < width; ++component) {
        auto &keys = window[size_t(track.width())];
        for (qsizetype i = 0; i < count; ++i)
            keys[size_t(i)] = {times[first + i], numbers[(first + i) * width + component]};
        track.components.append({keys.data(), size_t(count)});
        if (data.type != ChannelType::Quaternion || track.isRotation()) {
            const Internal::Numbers part = track.valueAt(seconds);
            value.append(part.constData(), part.size());
            track.components.clear();
        }
    }
}

bool haveSameKeys(const Channel &a, const Channel &b)
{
    const PlainKeys *x = PlainKeys::of(a);
    const PlainKeys *y = PlainKeys::of(b);
    if (x && y)
        return x == y
            || (x->times() == y->times() && std::ranges::equal(x->numbers(), y->numbers()));
    // Once the components are in order, their names have no more to say, except in a list.
    return std::ranges::equal(Internal::withOwnKeys(a).components(),
                              Internal::withOwnKeys(b).components(),
                              [&a](const ChannelComponent &one, const ChannelComponent &other) {
                                  return a.type() == ChannelType::List
                                      ? one == other
                                      : one.keyFrames() == other.keyFrames();
                              });
}

} // namespace

const Internal::ChannelKeys &Internal::ChannelData::keys() const
{
    static const ChannelKeys none;
    return plain ? plain->keys(type) : keyed ? *keyed : none;
}

const QVariantList &Internal::ChannelData::choices() const
{
    static const QVariantList none;
    return keyed ? keyed->choices : none;
}

void Internal::ChannelData::setKeys(const QList<ChannelComponent> &declared,
                                    const QVariantList &choices)
{
    // In place where it can be, so that a reference to components() outlasts a setter.
    QExplicitlySharedDataPointer<ChannelKeys> own(keyed && keyed->ref.loadRelaxed() == 1
                                                      ? const_cast<ChannelKeys *>(keyed.data())
                                                      : new ChannelKeys);
    own->declared = declared;
    own->choices = choices;
    keyed.reset(own.data());
    plain.reset();
    type = declaredType.value_or(inferType(name, own->declared));
    own->components = orderedComponents(type, own->declared).value_or(own->declared);
    if (const qsizetype count = own->choices.size(); count > 0) {
        for (ChannelComponent &component : own->components)
            component.setKeyFrames(heldKeys(component.keyFrames(), [count](double index) {
                return std::clamp(std::round(index), 0.0, double(count - 1));
            }));
    }
    own->rotationKeys.clear();
    if (type == ChannelType::Quaternion && own->components.size() == 4)
        own->rotationKeys = alignedRotationKeys(*this);
}

void Internal::ChannelData::refresh()
{
    if (!plain || keyed || declaredType != type)
        setKeys(keys().declared, choices());
}

Channel::Channel() : d(new Internal::ChannelData) { }

Channel::Channel(const QString &name, const QList<ChannelComponent> &components) : Channel()
{
    d->name = name;
    setComponents(components);
}

Channel::Channel(const QString &name, ChannelType type, const QList<ChannelComponent> &components)
    : Channel()
{
    d->name = name;
    d->declaredType = type;
    setComponents(components);
}

Channel::Channel(const Channel &other) = default;
Channel &Channel::operator=(const Channel &other) = default;
Channel::~Channel() = default;

const QString &Channel::name() const
{
    return d->name;
}

void Channel::setName(const QString &name)
{
    d->name = name;
    d->refresh();
}

const QString &Channel::node() const
{
    return d->node;
}

void Channel::setNode(const QString &node)
{
    d->node = node;
}

int Channel::jointIndex() const
{
    return d->jointIndex;
}

void Channel::setJointIndex(int index)
{
    d->jointIndex = index;
}

Interpolation Channel::interpolation() const
{
    return d->interpolation;
}

void Channel::setInterpolation(Interpolation interpolation)
{
    d->interpolation = interpolation;
    d->refresh();
}

Extrapolation Channel::preExtrapolation() const
{
    return d->before;
}

void Channel::setPreExtrapolation(Extrapolation mode)
{
    d->before = mode;
    d->refresh();
}

Extrapolation Channel::postExtrapolation() const
{
    return d->after;
}

void Channel::setPostExtrapolation(Extrapolation mode)
{
    d->after = mode;
    d->refresh();
}

ChannelType Channel::type() const
{
    return d->type;
}

void Channel::setType(std::optional<ChannelType> type)
{
    d->declaredType = type;
    d->refresh();
}

const QList<ChannelComponent> &Channel::components() const
{
    return d->keys().components;
}

void Channel::setComponents(const QList<ChannelComponent> &components)
{
    d->buildFaults.clear();
    d->setKeys(components, d->choices());
}

const QVariantList &Channel::choices() const
{
    return d->choices();
}

void Channel::setChoices(const QVariantList &choices)
{
    QVariantList plain;
    std::ranges::transform(choices, std::back_inserter(plain), Internal::plainChoice);
    if (!plain.isEmpty() || isDiscrete())
        d->setKeys(d->keys().declared, plain);
}

QVariant Channel::choiceAt(double seconds) const
{
    return isDiscrete()
        ? choices()[qsizetype(Internal::choiceIndex(valueAt(seconds)[0], size_t(choices().size())))]
        : QVariant();
}

double Channel::startTime() const
{
    if (d->plain)
        return d->plain->times().first();
    std::optional<float> start;
    for (const ChannelComponent &component : components()) {
        if (const auto &keys = component.keyFrames(); !keys.isEmpty())
            start = std::min(start.value_or(keys.first().time()), keys.first().time());
    }
    return start.value_or(0);
}

double Channel::endTime() const
{
    if (d->plain)
        return std::max(0.0F, d->plain->times().last());
    float end = 0;
    for (const ChannelComponent &component : components()) {
        if (!component.keyFrames().isEmpty())
            end = std::max(end, component.keyFrames().last().time());
    }
    return end;
}

qsizetype Channel::keyFrameCount() const
{
    if (d->plain)
        return d->plain->times().size() * d->plain->width();
    qsizetype count = 0;
    for (const ChannelComponent &component : components())
        count += component.keyFrames().size();
    return count;
}

ChannelValue Channel::valueAt(double seconds) const
{
    ChannelValue::Numbers numbers;
    if (d->plain && d->before == Extrapolation::Hold && d->after == Extrapolation::Hold) {
        appendPlainValue(*d, std::isnan(seconds) ? 0 : seconds, numbers);
    } else {
        for (const Internal::Track &track : Internal::tracksOf(*this)) {
            const Internal::Numbers value = track.valueAt(seconds);
            numbers.append(value.constData(), value.size());
        }
    }
    for (double &number : numbers)
        number = d->type == ChannelType::Color ? std::clamp(number, 0.0, 1.0) : number;
    return {d->type, std::move(numbers)};
}

bool operator==(const Channel &a, const Channel &b)
{
    const auto settings = [](const Internal::ChannelData &data) {
        return std::tuple(std::tie(data.name, data.node, data.jointIndex, data.type,
                                   data.interpolation, data.before, data.after, data.choices()),
                          errorString(data.buildFaults));
    };
    return a.d == b.d || (settings(*a.d) == settings(*b.d) && haveSameKeys(a, b));
}

QDebug operator<<(QDebug debug, const Channel &channel)
{
    const QDebugStateSaver saver(debug);
    debug.nospace() << "Channel(" << channel.name();
    if (!channel.node().isEmpty())
        debug << ", node " << channel.node();
    if (channel.jointIndex() >= 0)
        debug << ", joint " << channel.jointIndex();
    return debug << ", " << qPrintable(typeName(channel.type())) << ", " << channel.components()
                 << ')';
}

qsizetype Internal::numberCountOf(const Channel &channel)
{
    const PlainKeys *plain = PlainKeys::of(channel);
    return plain ? plain->width()
                 : std::max(componentCount(channel.type()), channel.components().size());
}

} // namespace ClipKit
