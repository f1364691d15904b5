#include "playback/sampling/program.h"

#include "playback/sampling/interned.h"
#include "playback/sampling/strands.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace ClipKit::Internal {
namespace {

/// Up to this many small groups get blocks all the same, which spares each cursor their rows.
constexpr size_t MostSmallBlocks = 4;
/// Rotations are packed only where there are many, as in motion capture. Hand-made keys stay exact.
constexpr size_t FewestKnotsToPack = 8;
/// From here on, padding to whole vectors is a small part of a block.
constexpr size_t FewestLanesToAlign = 4 * WidestVector;

/// Keeps planes from lying a multiple of 4 KB apart, where they would fight for one cache set.
size_t strideFor(size_t lanes)
{
    if (lanes < FewestLanesToAlign)
        return lanes;
    const size_t stride = inWholeVectors(lanes);
    return stride % 256 == 0 ? stride + WidestVector : stride;
}

/// On shared times, numbers with no bearing on each other are simply lanes.
Form sharedFormOf(Form form)
{
    if (!form.rotation && form.kind != Form::Kind::Weighted)
        form.width = 1;
    return form;
}

using FormKey = std::tuple<Form::Kind, uint8_t, bool>;

FormKey keyOf(Form form)
{
    return {form.kind, form.width, form.rotation};
}

class BlockLayout
{
public:
    explicit BlockLayout(Program &program) : m_program(program) { }

    void addChannel(std::vector<Strand> strands, ChannelType type)
    {
        m_channels.push_back({m_strands.size(), strands.size(), type});
        std::move(strands.begin(), strands.end(), std::back_inserter(m_strands));
    }

    void finish()
    {
        m_resultOf.resize(m_strands.size());
        shareTimes(m_strands);
        groupStrands();
        m_program.floatCount = m_program.constants.size();
        placeGroups();
        placeChannels();
        for (Block &block : m_program.blocks) {
            if (block.shared.count == 0) {
                block.row = inWholeVectors(m_program.floatCount);
                m_program.floatCount =
                    block.row + (size_t(block.planeCount) + block.form.width + 2) * block.stride;
                m_program.floatCount += WidestVector;
            }
        }
        m_program.data.resize(m_dataSize + WidestVector);
        m_program.packed.resize(m_packedSize == 0 ? 0 : m_packedSize + WidestVector);
        m_program.constants.shrink_to_fit();
        m_program.channels.shrink_to_fit();
        m_program.blocks.shrink_to_fit();
        for (size_t i = 0; i < m_program.blocks.size(); ++i)
            fill(m_program.blocks[i], m_members[i]);
    }

private:
    using Group = std::vector<size_t>; // indices of strands

    struct ChannelStrands
    {
        size_t first;
        size_t count;
        ChannelType type;
    };

    void groupStrands()
    {
        std::map<std::vector<float>, size_t> places; // of the constants, many of which are alike
        // A colour is clamped where it lies, so it cannot share.
        const bool hasColors =
            std::ranges::count(m_channels, ChannelType::Color, &ChannelStrands::type) > 0;
        for (size_t i = 0; i < m_strands.size(); ++i) {
            const Strand &strand = m_strands[i];
            if (strand.times.size() > 1) {
                m_groups[{strand.times, keyOf(sharedFormOf(strand.form))}].push_back(i);
            } else {
                auto &constants = m_program.constants;
                const auto value = std::span(strand.planes).first(strand.form.width);
                const auto [known, isNew] =
                    places.try_emplace({value.begin(), value.end()}, constants.size());
                m_resultOf[i] = isNew || hasColors ? constants.size() : known->second;
                if (isNew || hasColors)
                    constants.insert(constants.end(), value.begin(), value.end());
            }
        }
    }

    void placeGroups()
    {
        const auto isSmall = [](const auto &entry) {
            return entry.second.size() < FewestStrandsToShare;
        };
        const bool fewSmall =
            size_t(std::count_if(m_groups.begin(), m_groups.end(), isSmall)) <= MostSmallBlocks;
        std::map<FormKey, Group> loners;
        const std::vector<float> *previousTimes = nullptr;
        for (const auto &entry : m_groups) {
            if (isSmall(entry) && !fewSmall) {
                for (const size_t index : entry.second)
                    loners[keyOf(m_strands[index].form)].push_back(index);
            } else {
                const std::vector<float> &times = entry.first.first;
                placeShared(entry.second, previousTimes && *previousTimes == times);
                previousTimes = &times;
            }
        }
        for (auto &[form, group] : loners) {
            std::sort(group.begin(), group.end());
            placeOwn(group);
        }
    }

    Block &addBlock(const Group &group, Form form)
    {
        size_t numbers = 0;
        double smallestDot = 1;
        for (const size_t index : group) {
            m_resultOf[index] = numbers;
            numbers += m_strands[index].form.width;
            smallestDot = std::min(smallestDot, m_strands[index].smallestDot);
        }
        Block &block = m_program.blocks.emplace_back();
        block.blend = blendFunctionFor(form);
        block.form = form;
        block.planeCount = uint8_t(form.planeCount());
        block.slerpTerms = uint8_t(slerpTermsFor(smallestDot));
        block.lanes = uint32_t(numbers / form.width);
        block.stride = uint32_t(strideFor(block.lanes));
        block.result = block.lanes < FewestLanesToAlign ? m_program.floatCount
                                                        : inWholeVectors(m_program.floatCount);
        for (const size_t index : group)
            m_resultOf[index] += block.result;
        // What a kernel writes past its lanes, the blocks after it overwrite.
        m_program.floatCount = block.result + numbers;
        m_written = std::max(m_written, block.result + inWholeVectors(block.lanes) * form.width);
        m_members.push_back(group);
        return block;
    }

    size_t takeData(size_t count) { return std::exchange(m_dataSize, m_dataSize + count); }

    void placeShared(const Group &group, bool timesAsBefore)
    {
        const Strand &first = m_strands[group[0]];
        Form form = sharedFormOf(first.form);
        form.packed = group.size() >= FewestStrandsToShare
            && first.times.size() >= FewestKnotsToPack
            && std::ranges::all_of(group,
                                   [this](size_t index) { return m_strands[index].mayBePacked; });
        Block &block = addBlock(group, form);
        block.smooth = std::all_of(group.begin(), group.end(),
                                   [this](size_t index) { return m_strands[index].smooth; });
        if (block.smooth)
            block.planeCount -= block.form.width;
        block.shared.count = uint32_t(first.times.size());
        if (timesAsBefore) {
            const Block &before = m_program.blocks[m_program.blocks.size() - 2];
            block.shared.times = before.shared.times;
            block.firstCursor = before.firstCursor;
        } else {
            block.shared.times = takeData(first.times.size());
            block.firstCursor = m_program.cursorCount++;
        }
        const size_t size = first.times.size() * block.planeCount * block.stride;
        if (block.lanes >= FewestLanesToAlign)
            m_dataSize = inWholeVectors(m_dataSize);
        block.shared.planes =
            form.packed ? std::exchange(m_packedSize, m_packedSize + size) : takeData(size);
    }

    void placeOwn(const Group &group)
    {
        Block &block = addBlock(group, m_strands[group[0]].form);
        block.firstCursor = m_program.cursorCount;
        block.firstRun = uint32_t(m_program.runs.size());
        m_program.cursorCount += block.lanes;
        m_program.mostOwnLanes = std::max(m_program.mostOwnLanes, block.lanes);
        for (const size_t index : group) {
            const Strand &strand = m_strands[index];
            m_program.runs.push_back({takeData(strand.times.size()), takeData(strand.planes.size()),
                                      uint32_t(strand.times.size())});
        }
    }

    void placeChannels()
    {
        for (const ChannelStrands &channel : m_channels) {
            std::vector<uint32_t> places;
            for (size_t i = channel.first; i < channel.first + channel.count; ++i) {
                for (size_t c = 0; c < m_strands[i].form.width; ++c)
                    places.push_back(uint32_t(m_resultOf[i] + c));
            }
            Program::Range range{places.empty() ? 0 : places[0], uint32_t(places.size())};
            const auto apart = [](uint32_t a, uint32_t b) { return b != a + 1; };
            if (std::adjacent_find(places.begin(), places.end(), apart) != places.end()) {
                range.first = uint32_t(m_program.floatCount);
                for (const uint32_t place : places)
                    m_program.copies.push_back({place, uint32_t(m_program.floatCount++)});
            }
            m_program.channels.push_back(range.first);
            if (channel.type == ChannelType::Color)
                m_program.colors.push_back(range);
        }
        m_program.floatCount = std::max(m_program.floatCount, m_written);
    }

    void fill(const Block &block, const Group &group)
    {
        float *data = m_program.data.data();
        if (block.shared.count == 0) {
            for (size_t lane = 0; lane < group.size(); ++lane) {
                const Strand &strand = m_strands[group[lane]];
                const KnotRun &run = m_program.runs[block.firstRun + lane];
                std::copy(strand.times.begin(), strand.times.end(), data + run.times);
                std::copy(strand.planes.begin(), strand.planes.end(), data + run.planes);
            }
            return;
        }
        const std::vector<float> &times = m_strands[group[0]].times;
        std::copy(times.begin(), times.end(), data + block.shared.times);
        if (block.form.packed) {
            fillRows(block, group, m_program.packed.data() + block.shared.planes,
                     [](float number) { return int16_t(std::lround(number * PackedUnit)); });
        } else {
            fillRows(block, group, data + block.shared.planes, std::identity());
        }
    }

    template<typename Stored, typename Convert>
    void fillRows(const Block &block, const Group &group, Stored *plane, Convert convert) const
    {
        for (size_t knot = 0; knot < block.shared.count; ++knot) {
            for (size_t p = 0; p < block.planeCount; ++p, plane += block.stride) {
                Stored *lane = plane;
                for (const size_t index : group) {
                    const Strand &strand = m_strands[index];
                    const size_t lanes = strand.form.width / block.form.width;
                    const float *first =
                        &strand.planes[knot * strand.form.planeCount() + p * lanes];
                    lane = std::transform(first, first + lanes, lane, convert);
                }
            }
        }
    }

    Program &m_program;
    std::vector<Strand> m_strands;
    std::vector<ChannelStrands> m_channels;
    /// In this order, groups with the same times are neighbours.
    std::map<std::pair<std::vector<float>, FormKey>, Group> m_groups;
    std::vector<Group> m_members; // of each block
    std::vector<size_t> m_resultOf;
    size_t m_dataSize = 0;
    size_t m_packedSize = 0;
    size_t m_written = 0;
};

Channel withoutKeys(const Channel &channel)
{
    Channel outline(channel.name(), channel.type(), {});
    if (channel.type() == ChannelType::List)
        outline.setComponents(QList<ChannelComponent>(numberCountOf(channel)));
    outline.setChoices(channel.choices());
    outline.setNode(channel.node());
    outline.setJointIndex(channel.jointIndex());
    return outline;
}

} // namespace

Result<std::shared_ptr<const Program>> compileProgram(const AnimationClip &clip)
{
    auto program = std::make_shared<Program>();
    program->length = clip.length();
    program->outline = clip;
    program->outline.setLength(program->length);

    BlockLayout layout(*program);
    QList<Channel> outlines;
    outlines.reserve(clip.channels().size());
    for (const Channel &channel : clip.channels()) {
        auto strands = strandsOf(withOwnKeys(channel), program->length, clip.tolerance());
        if (!strands) {
            Diagnostic error = strands.diagnostics().first();
            error.channel = outlines.size();
            return error;
        }
        layout.addChannel(*std::move(strands), channel.type());
        outlines.append(withoutKeys(channel));
    }
    layout.finish();
    size_t hash = 0;
    for (const Channel &channel : std::as_const(outlines))
        hash = qHashMulti(hash, channel.name(), channel.node());
    program->sharedChannels = interned(outlines, hash);
    program->outline.setChannels(*program->sharedChannels);
    return {std::move(program)};
}

} // namespace ClipKit::Internal
