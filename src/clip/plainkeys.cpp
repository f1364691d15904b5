#include "clip/plainkeys.h"

#include "clip/channeldata.h"
#include "clip/componentnames.h"
#include "clip/keyalignment.h"

#include <algorithm>
#include <functional>
#include <memory>

namespace ClipKit::Internal {

PlainKeys::PlainKeys(QList<float> times, qsizetype width, std::vector<float> numbers)
    : m_width(int(width)), m_times(std::move(times)), m_numbers(std::move(numbers))
{
}

PlainKeys::~PlainKeys()
{
    delete m_keys.load();
}

QList<ChannelComponent> PlainKeys::components(ChannelType type) const
{
    if (const ChannelKeys *known = m_keys)
        return known->components;
    const std::span<const float> values = numbers();
    QList<QList<KeyFrame>> lists(m_width);
    for (qsizetype component = 0; component < m_width; ++component) {
        QList<KeyFrame> &list = lists[component];
        list.reserve(m_times.size());
        for (qsizetype i = 0; i < m_times.size(); ++i)
            list.emplace_back(m_times[i], values[size_t(i * m_width + component)]);
    }
    return namedComponents(type, lists);
}

const ChannelKeys &PlainKeys::keys(ChannelType type) const
{
    const ChannelKeys *known = m_keys;
    if (known)
        return *known;
    auto made = std::make_unique<ChannelKeys>();
    made->declared = made->components = components(type);
    for (qsizetype i = 0; type == ChannelType::Quaternion && i < m_width; ++i)
        made->rotationKeys.append(made->components.at(i).keyFrames());
    return m_keys.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

const PlainKeys *PlainKeys::of(const Channel &channel)
{
    return ChannelData::of(channel).plain.data();
}

void setPlainKeys(Channel &channel, const PlainKeys *keys)
{
    ChannelData &data = ChannelData::of(channel);
    data.declaredType = data.type;
    data.buildFaults.clear();
    if (!channel.isDiscrete())
        data.keyed.reset();
    data.plain.reset(keys);
}

void setPlainKeys(Channel &channel, const QList<float> &times, std::vector<float> numbers)
{
    const qsizetype width = std::ssize(numbers) / times.size();
    setPlainKeys(channel, new PlainKeys(times, width, std::move(numbers)));
    // Only KeyFrames are sorted, and held as choices are.
    if (channel.isDiscrete()
        || std::ranges::adjacent_find(times, std::not_fn(std::less_equal())) != times.end())
        channel = withOwnKeys(channel);
}

SharedPlainKeys asPlainKeys(const Channel &channel)
{
    if (const PlainKeys *own = PlainKeys::of(channel))
        return SharedPlainKeys(own);
    const QList<ChannelComponent> &components = channel.components();
    const qsizetype width = components.size();
    if (channel.keyFrameCount() == 0 || width != numberCountOf(channel)
        || !haveSameKeyTimes(components)
        || !std::ranges::equal(components,
                               namedComponents(channel.type(), QList<QList<KeyFrame>>(width)), {},
                               &ChannelComponent::name, &ChannelComponent::name))
        return {};
    QList<float> times;
    std::vector<float> numbers;
    for (const KeyFrame &lead : components.first().keyFrames()) {
        for (const ChannelComponent &component : components) {
            const KeyFrame &key = component.keyFrames()[times.size()];
            if (key != KeyFrame(key.time(), key.value()))
                return {};
            numbers.push_back(key.value());
        }
        times.append(lead.time());
    }
    return SharedPlainKeys(new PlainKeys(times, width, std::move(numbers)));
}

Channel withOwnKeys(Channel channel)
{
    if (const PlainKeys *plain = PlainKeys::of(channel))
        channel.setComponents(plain->components(channel.type()));
    return channel;
}

} // namespace ClipKit::Internal
