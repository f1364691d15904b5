#include "playback/mixing/sink.h"

#include "playback/sampling/prefetch.h"
#include "playback/targets/poseslot.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

constexpr quint32 AllBits = ~0U;

} // namespace

void Sink::Output::copy(Bits bits, const float *from, float *to) const
{
    for (uint32_t i = 0; i < width; ++i) {
        if ((bits >> std::min(i, 31U) & 1U) != 0)
            to[i] = from[i];
    }
}

void Sink::Output::read(Bits bits, Frame &frame) const
{
    const ChannelValue value = property.read();
    QVarLengthArray<float, 4> numbers(width);
    for (qsizetype i = 0; i < numbers.size(); ++i)
        numbers[i] = std::isfinite(value[i]) ? float(value[i]) : 0;
    if (place.isTurn)
        storeRotation(rotationAt(numbers.data()).normalized(), numbers.data());
    copy(bits, numbers.data(), frame.at(place));
}

bool Sink::begin(QObject *target)
{
    const auto lost = std::ranges::count_if(
        m_outputs, [](const Output &output) { return !output.property.slot.object(); });
    const bool startsAfresh = !m_rest || target != m_target || (m_holder && !target) || isStale()
        || size_t(2 * lost) > m_outputs.size();
    if (startsAfresh) {
        *this = {};
        m_target = target;
        m_holder = dynamic_cast<PoseHolder *>(target);
        m_rig = m_holder ? m_holder->animatedPose().rig() : Rig();
        if (m_holder)
            m_poseNumbers = m_holder->animatedPose().numbers();
        m_turnFloats = Pose::rotationIndex(m_rig.nodeCount());
        m_numberFloats = Pose::numberCount(m_rig) - m_turnFloats;
    }
    for (Output &output : m_outputs) {
        output.earlier = output.written();
        output.earlierMain = std::exchange(output.main, 0);
        output.layers = 0;
    }
    return startsAfresh;
}

bool Sink::isStale() const
{
    return m_holder && m_target && !m_holder->animatedPose().rig().isSharedWith(m_rig);
}

std::optional<Frame::Place> Sink::placeOf(const TargetProperty &property, uint32_t width, Bits bits,
                                          bool hasRest, Claim claim)
{
    const PropertySlot &slot = property.slot;
    const bool isTurn = property.type == ChannelType::Quaternion;
    const Key key{property.pose ? quintptr(property.pose.get()) : quintptr(slot.object()),
                  slot.property().propertyIndex(),
                  slot.field(),
                  property.conversion,
                  isTurn,
                  width};
    auto found = m_index.find(key);
    // Another object may have come to the address of one that is gone.
    if (found == m_index.end() || !m_outputs[found->second].property.slot.object()) {
        if (claim == Claim::None)
            return {};
        size_t &end = isTurn ? m_turnFloats : m_numberFloats;
        found = m_index.insert_or_assign(key, m_outputs.size()).first;
        m_outputs.push_back({property, {uint32_t(std::exchange(end, end + width)), isTurn}, width});
    }
    Output &output = m_outputs[found->second];
    if (claim != Claim::None) {
        output.property = property;
        output.hasRest = hasRest;
        (claim == Claim::Main ? output.main : output.layers) |= bits;
    }
    return output.place;
}

void Sink::route(const ChannelBinding &binding, const Program &program, Claim claim, Route &route)
{
    using Conversion = TargetProperty::Conversion;
    const TargetProperty &property = binding.property;
    const PropertySlot &slot = property.slot;
    const auto [first, count] = program.rangeOf(size_t(binding.channel));
    const auto place = [&](const TargetProperty &whole, uint32_t width, Bits bits = AllBits) {
        return placeOf(whole, width, bits, binding.hasRest, claim);
    };
    const auto add = [&](std::optional<Frame::Place> to, uint32_t number, uint32_t from,
                         float factor = 1) {
        if (to)
            route.add(binding.channel, from, {to->index + number, to->isTurn}, factor);
    };
    const auto number = [&](const PropertySlot &to) {
        return place({ChannelType::Number, Conversion::None, to}, 1);
    };

    // Each is taken apart into plain properties, so that any two ways of naming one meet in it.
    if (property.conversion == Conversion::XAndY
        || property.conversion == Conversion::FirstNumber) {
        add(number(slot), 0, first);
        if (property.conversion == Conversion::XAndY)
            add(number(property.second), 0, first + 1);
    } else if (property.conversion == Conversion::Uniform) {
        for (uint32_t axis = 0; axis < 3; ++axis)
            add(place({ChannelType::Vector3D, Conversion::None, slot}, 3), axis, first);
    } else if (property.spread) {
        for (const auto &[index, weight] : property.spread->weights)
            add(number(weight), 0, first + uint32_t(index), property.spread->factor);
    } else if (property.conversion == Conversion::EulerAngles) {
        if (const auto to = place({ChannelType::Quaternion, Conversion::None, slot}, 4))
            route.addAngles(binding.channel, {first, first + 1, first + 2}, to->index, {});
    } else if (property.pose && slot.object() == m_target && !property.pose->moves().isEmpty()) {
        claimPose();
        for (const PoseBinding::Move &move : property.pose->moves())
            route.add(move, program, m_rig.nodeCount());
    } else if (slot.field() >= 0 && slot.storage() != PropertySlot::Storage::Quaternion) {
        const PropertySlot whole(slot.object(), slot.property());
        const ChannelValue value = whole.read();
        add(place({value.type(), Conversion::None, whole}, uint32_t(value.size()),
                  1U << slot.field()),
            uint32_t(slot.field()), first);
    } else {
        const auto to = place(property, count);
        for (uint32_t i = 0; i < (property.type == ChannelType::Quaternion ? 1 : count); ++i)
            add(to, i, first + i);
    }
}

void Sink::commit(const Frame *lastOfMain)
{
    Frame rest = m_rest ? *m_rest : Frame();
    rest.growTo(m_turnFloats, m_numberFloats);
    if (!m_rest)
        copyPose(Pose(m_rig), rest);
    for (Output &output : m_outputs) {
        const Bits wanted = output.main | output.layers;
        // All but joints stay where the main clip has left them.
        const Bits left = output.hasRest ? 0 : output.earlierMain & ~output.main;
        output.leaving = output.earlier & ~wanted & ~left;
        output.fresh = wanted & ~output.earlier;
        if (lastOfMain && left != 0)
            output.copy(left, lastOfMain->at(output.place), rest.at(output.place));
        if (output.fresh != 0)
            output.read(output.fresh, rest);
    }
    m_rest = std::make_shared<const Frame>(std::move(rest));
    listActive();
}

void Sink::listActive()
{
    m_active.clear();
    m_hasLeavers = false;
    // A camera is aimed from wherever this frame has put it.
    for (const bool aims : {false, true}) {
        for (uint32_t i = 0; i < m_outputs.size(); ++i) {
            const Output &output = m_outputs[i];
            m_hasLeavers = m_hasLeavers || output.leaving != 0;
            if (output.written() != 0
                && aims == (output.property.conversion == TargetProperty::Conversion::CameraAim))
                m_active.push_back(i);
        }
    }
}

void Sink::dropLeavers()
{
    for (Output &output : m_outputs)
        output.leaving = 0;
    listActive();
}

void Sink::refresh(Frame &frame, bool holdsDifferences) const
{
    frame.growTo(m_turnFloats, m_numberFloats);
    Frame none;
    if (holdsDifferences)
        none.growTo(m_turnFloats, m_numberFloats);
    const Frame &source = holdsDifferences ? none : *m_rest;
    for (const Output &output : m_outputs)
        output.copy(output.fresh, source.at(output.place), frame.at(output.place));
}

void Sink::capture(Frame &frame) const
{
    frame = *m_rest;
    if (m_holder && m_target && !isStale())
        copyPose(m_holder->animatedPose(), frame);
    for (const uint32_t index : m_active)
        m_outputs[index].read(AllBits, frame);
}

bool Sink::hasLostObjects() const
{
    return std::ranges::any_of(
        m_active, [this](uint32_t index) { return !m_outputs[index].property.slot.object(); });
}

void Sink::prefetch() const
{
    prefetchLines(m_holder, 2);
    prefetchLines(m_poseNumbers.data(), m_poseNumbers.size_bytes() / CacheLine + 1);
}

void Sink::write(const Frame &frame, const Lifeline::Watch &watch) const
{
    if (m_writesPose && m_target && !isStale()) {
        copyPose(frame, m_holder->animatedPose());
        m_holder->poseWritten();
    }
    for (size_t i = 0; watch.isCurrent() && i < m_active.size(); ++i) {
        const Output &output = m_outputs[m_active[i]];
        const float *values = frame.at(output.place);
        if (output.written() == AllBits) {
            output.property.write({values, output.width});
            continue;
        }
        const ChannelValue present = output.property.read();
        std::array whole{float(present[0]), float(present[1]), float(present[2]),
                         float(present[3])};
        output.copy(output.written(), values, whole.data());
        output.property.write({whole.data(), output.width});
    }
}

} // namespace ClipKit::Internal
