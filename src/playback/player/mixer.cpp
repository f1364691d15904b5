#include "playback/player/mixer.h"

#include "curve/rotation.h"
#include "playback/targets/channelbinding.h"

#include <algorithm>
#include <map>
#include <set>

namespace ClipKit::Internal {
namespace {

Rotation rotationAt(const float *numbers)
{
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

void storeRotation(const Rotation &rotation, std::span<float> numbers)
{
    const Numbers unit = rotation.normalized().numbers();
    std::copy(unit.begin(), unit.end(), numbers.begin());
}

void fadeIn(std::span<float> value, const float *from, double share, ChannelType type)
{
    if (type == ChannelType::Quaternion) {
        storeRotation(rotationAt(from).slerpTo(rotationAt(value.data()), share), value);
        return;
    }
    for (size_t i = 0; i < value.size(); ++i)
        value[i] = std::lerp(from[i], value[i], float(share));
}

/// Leaves `numbers` as they are if the property holds none.
void readProperty(const TargetProperty &property, std::span<float> numbers)
{
    const ChannelValue value = property.read();
    std::copy_n(value.numbers().begin(), std::min(size_t(value.size()), numbers.size()),
                numbers.begin());
}

} // namespace

/// Builds a mixer's outputs afresh, carrying over what the earlier ones knew of each property.
class Mixer::Rebinding
{
public:
    Rebinding(Mixer &mixer, const Setup &setup, Fade fade)
        : m_mixer(mixer),
          m_setup(setup),
          m_fade(fade),
          m_oldOutputs(std::exchange(mixer.m_outputs, {})),
          m_oldMix(std::exchange(mixer.m_mix, {})),
          m_oldMain(std::exchange(mixer.m_main, Cursor(Program::of(setup.main.clip))))
    {
    }

    Findings run()
    {
        m_mixer.m_leftOut = false;
        for (const ChannelBinding &binding : bindingsOf(m_setup.main)) {
            const auto values = m_mixer.m_main.values(size_t(binding.channel));
            m_mixer.m_outputs.push_back({values.data(), values.size(), binding.property});
        }
        if (m_fade != Fade::Keep || m_oldMix || !m_setup.additive.clip.isNull())
            buildMix();
        return m_findings;
    }

private:
    using PropertyKey = std::pair<quintptr, int>;
    using OutputKey = std::tuple<PropertyKey, int, TargetProperty::Conversion, ChannelType, size_t>;

    static PropertyKey keyOf(const PropertySlot &slot)
    {
        return {quintptr(slot.object()), slot.property().propertyIndex()};
    }
    static OutputKey keyOf(const Output &output)
    {
        const TargetProperty &p = output.property;
        return {keyOf(p.slot), p.slot.field(), p.conversion, p.type, output.width};
    }

    QList<ChannelBinding> bindingsOf(const Source &source)
    {
        if (source.clip.isNull())
            return {};
        const Bindings bindings =
            bindChannels(Program::of(source.clip)->outline, m_setup.target, source.targets);
        m_findings.warnings.append(bindings.warnings);
        m_findings.loaders.append(bindings.loaders);
        if (bindings.channels.size() < source.clip.channelCount())
            m_mixer.m_leftOut = true;
        return bindings.channels;
    }

    void buildMix()
    {
        m_mixer.m_mix = std::make_unique<Mix>();
        Mix &mix = *m_mixer.m_mix;
        mix.fades = m_fade != Fade::Keep || (m_oldMix && m_oldMix->fades);
        if (m_fade == Fade::FromClip)
            mix.outgoing = std::move(m_oldMain);
        else if (m_fade == Fade::Keep && m_oldMix)
            mix.outgoing = std::move(m_oldMix->outgoing);
        for (size_t i = 0; i < m_oldOutputs.size(); ++i)
            m_oldIndex[keyOf(m_oldOutputs[i])] = i;

        for (const Output &output : m_mixer.m_outputs) {
            m_index[keyOf(output)] = mix.blends.size();
            m_mainProperties.insert({keyOf(output.property.slot), keyOf(output.property.second)});
            mix.blends.push_back(blendFor(output));
        }
        mix.adds = !m_setup.additive.clip.isNull();
        mix.additive = Cursor(Program::of(m_setup.additive.clip));
        for (const ChannelBinding &binding : bindingsOf(m_setup.additive))
            addOffset(binding);

        if (m_oldMix)
            mix.released = std::move(m_oldMix->released);
        for (size_t i = 0; m_oldMix && i < m_oldOutputs.size(); ++i) {
            if (m_oldMix->blends[i].offset && !m_index.contains(keyOf(m_oldOutputs[i])))
                mix.released.emplace_back(m_oldOutputs[i].property, m_oldMix->blends[i].base);
        }
    }

    Blend blendFor(const Output &output) const
    {
        Blend blend;
        blend.held.resize(qsizetype(output.width));
        if (output.values)
            std::copy_n(output.values, output.width, blend.held.begin());
        else
            std::fill(blend.held.begin(), blend.held.end(), 0);
        readProperty(output.property, blend.held);
        blend.base = blend.held;

        const auto found = m_oldIndex.find(keyOf(output));
        if (found == m_oldIndex.end())
            return blend;
        if (m_fade == Fade::FromClip)
            blend.outgoing = m_oldOutputs[found->second].values;
        if (m_oldMix) {
            const Blend &old = m_oldMix->blends[found->second];
            if (old.offset)
                blend.held = blend.base = old.base;
            if (m_fade == Fade::Keep && m_oldMix->fades && output.values) {
                blend.held = old.held;
                blend.outgoing = old.outgoing;
            }
        }
        return blend;
    }

    void addOffset(const ChannelBinding &binding)
    {
        Mix &mix = *m_mixer.m_mix;
        const auto offset = mix.additive.values(size_t(binding.channel));
        const Output output{nullptr, offset.size(), binding.property};
        const auto [place, isNew] = m_index.try_emplace(keyOf(output), mix.blends.size());
        if (isNew) {
            m_mixer.m_outputs.push_back(output);
            mix.blends.push_back(blendFor(output));
            const auto isShared = [this](const PropertySlot &slot) {
                return slot.isValid() && m_mainProperties.contains(keyOf(slot));
            };
            mix.blends.back().overlaps =
                isShared(output.property.slot) || isShared(output.property.second);
        }

        Blend &blend = mix.blends[place->second];
        blend.offset = offset.data();
        blend.reference = Values(offset.begin(), offset.end());
        if (m_setup.addsChangeOnly)
            return;
        const Channel &channel =
            Program::of(m_setup.additive.clip)->outline.channels()[binding.channel];
        blend.multiplies = channel.name() == u"Scale";
        std::fill(blend.reference.begin(), blend.reference.end(), blend.multiplies ? 1 : 0);
        if (channel.type() == ChannelType::Quaternion)
            blend.reference = {1, 0, 0, 0};
    }

    Mixer &m_mixer;
    const Setup &m_setup;
    Fade m_fade;
    std::vector<Output> m_oldOutputs;
    std::unique_ptr<Mix> m_oldMix;
    Cursor m_oldMain;
    std::map<OutputKey, size_t> m_oldIndex;
    std::map<OutputKey, size_t> m_index;
    std::set<PropertyKey> m_mainProperties;
    Findings m_findings;
};

Mixer::Findings Mixer::bind(const Setup &setup, Fade fade)
{
    m_lifeline.interrupt();
    const Findings findings = Rebinding(*this, setup, fade).run();
    m_footprints.clear();
    for (const Output &output : m_outputs)
        m_footprints.emplace_back(output.property.slot.object());
    m_firstFootprint = m_footprints.empty() ? Footprint() : m_footprints.front();
    return findings;
}

void Mixer::endFade()
{
    if (m_mix) {
        m_mix->fades = false;
        m_mix->outgoing = {};
    }
}

bool Mixer::isFullyBound() const
{
    return !m_leftOut && std::all_of(m_outputs.begin(), m_outputs.end(), [](const Output &output) {
        return output.property.slot.object() != nullptr;
    });
}

void Mixer::prefetch() const
{
    m_main.prefetch();
    prefetchLines(m_outputs.data(), 2);
    m_firstFootprint.prefetch();
}

void Mixer::write(double time)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    m_main.sample(time);
    for (size_t i = 0; i < m_outputs.size(); ++i) {
        if (i + PrefetchLead < m_outputs.size()) {
            m_footprints[i + PrefetchLead].prefetch();
            prefetchLines(&m_outputs[i + PrefetchLead], 2);
        }
        const Output &output = m_outputs[i];
        output.property.write({output.values, output.width});
        if (!watch.isCurrent())
            return;
    }
}

void Mixer::Blend::addTo(std::span<float> value, double weight, ChannelType type) const
{
    if (type == ChannelType::Quaternion) {
        const Rotation turn = rotationAt(reference.data()).conjugated() * rotationAt(offset);
        storeRotation(rotationAt(value.data()) * turn.alignedTo({}).power(weight), value);
        return;
    }
    for (size_t i = 0; i < value.size(); ++i) {
        const float change = float(weight) * (offset[i] - reference[qsizetype(i)]);
        value[i] += multiplies ? value[i] * change : change;
    }
}

void Mixer::write(const Moment &moment)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    const auto put = [&watch](const TargetProperty &property, const Values &values) {
        property.write({values.data(), size_t(values.size())});
        return watch.isCurrent();
    };
    Mix &mix = *m_mix;
    while (!mix.released.empty()) {
        const auto [property, values] = mix.released.back();
        mix.released.pop_back();
        if (!put(property, values))
            return;
    }
    // What the main clip leaves of such a property would otherwise gather offsets frame by frame.
    for (size_t i = 0; i < m_outputs.size(); ++i) {
        if (mix.blends[i].overlaps && !put(m_outputs[i].property, mix.blends[i].held))
            return;
    }

    m_main.sample(moment.time);
    mix.outgoing.sample(moment.outgoingTime);
    mix.additive.sample(moment.additiveTime);
    for (size_t i = 0; i < m_outputs.size(); ++i) {
        const Output &output = m_outputs[i];
        Blend &blend = mix.blends[i];
        if (output.values)
            std::copy_n(output.values, output.width, blend.base.begin());
        else if (blend.overlaps)
            readProperty(output.property, blend.base);
        if (output.values && mix.fades)
            fadeIn(blend.base, blend.outgoing ? blend.outgoing : blend.held.data(), moment.fade,
                   output.property.type);
        mix.result = blend.base;
        if (blend.offset)
            blend.addTo(mix.result, moment.additiveWeight, output.property.type);
        if (!put(output.property, mix.result))
            return;
    }
    if (!mix.fades && !mix.adds)
        m_mix.reset();
}

} // namespace ClipKit::Internal
