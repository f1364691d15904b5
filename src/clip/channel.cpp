#include "clip/channel.h"

#include "clip/channeldata.h"
#include "clip/choices.h"
#include "clip/componentnames.h"
#include "clip/keyalignment.h"
#include "clip/tracks.h"

#include <QtCore/QDebug>

#include <algorithm>

namespace ClipKit {

void Internal::ChannelData::refresh()
{
    type = declaredType.value_or(inferType(name, declaredComponents));
    components = orderedComponents(type, declaredComponents).value_or(declaredComponents);
    if (!choices.isEmpty()) {
        for (ChannelComponent &component : components)
            component.setKeyFrames(heldKeys(component.keyFrames(), [this](double index) {
                return std::clamp(std::round(index), 0.0, double(choices.size() - 1));
            }));
    }
    rotationKeys.clear();
    if (type == ChannelType::Quaternion && components.size() == 4)
        rotationKeys = alignedRotationKeys(*this);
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
    return d->components;
}

void Channel::setComponents(const QList<ChannelComponent> &components)
{
    d->declaredComponents = components;
    d->buildFaults.clear();
    d->refresh();
}

const QVariantList &Channel::choices() const
{
    return d->choices;
}

void Channel::setChoices(const QVariantList &choices)
{
    d->choices.clear();
    std::ranges::transform(choices, std::back_inserter(d->choices), Internal::plainChoice);
    d->refresh();
}

QVariant Channel::choiceAt(double seconds) const
{
    return isDiscrete() ? d->choices[qsizetype(Internal::choiceIndex(valueAt(seconds)[0],
                                                                     size_t(d->choices.size())))]
                        : QVariant();
}

double Channel::startTime() const
{
    std::optional<float> start;
    for (const ChannelComponent &component : d->components) {
        if (const auto &keys = component.keyFrames(); !keys.isEmpty())
            start = std::min(start.value_or(keys.first().time()), keys.first().time());
    }
    return start.value_or(0);
}

double Channel::endTime() const
{
    float end = 0;
    for (const ChannelComponent &component : d->components) {
        if (!component.keyFrames().isEmpty())
            end = std::max(end, component.keyFrames().last().time());
    }
    return end;
}

qsizetype Channel::keyFrameCount() const
{
    qsizetype count = 0;
    for (const ChannelComponent &component : d->components)
        count += component.keyFrames().size();
    return count;
}

ChannelValue Channel::valueAt(double seconds) const
{
    ChannelValue::Numbers numbers;
    for (const Internal::Track &track : Internal::tracksOf(*this)) {
        for (const double number : track.valueAt(seconds))
            numbers.append(d->type == ChannelType::Color ? std::clamp(number, 0.0, 1.0) : number);
    }
    return {d->type, numbers};
}

bool operator==(const Channel &a, const Channel &b)
{
    const auto settings = [](const Internal::ChannelData &data) {
        return std::tuple(std::tie(data.name, data.node, data.jointIndex, data.type,
                                   data.interpolation, data.before, data.after, data.choices),
                          errorString(data.buildFaults));
    };
    // Once the components are in order, their names have no more to say, except in a list.
    const auto sameComponent = [&a](const ChannelComponent &x, const ChannelComponent &y) {
        return a.type() == ChannelType::List ? x == y : x.keyFrames() == y.keyFrames();
    };
    return a.d == b.d
        || (settings(*a.d) == settings(*b.d)
            && std::equal(a.components().begin(), a.components().end(), b.components().begin(),
                          b.components().end(), sameComponent));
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

} // namespace ClipKit
