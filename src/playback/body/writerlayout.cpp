#include "playback/body/posebody.h"
#include "playback/body/propertybody.h"
#include "playback/body/writer.h"
#include "playback/targets/poseslot.h"
#include "rig/channelmeaning.h"

#include <algorithm>
#include <map>

// The part of Writer that binds: which bodies there are, where in the frame, and what is animated.

namespace ClipKit::Internal {

bool Writer::begin(QObject *target)
{
    const auto lost = std::ranges::count_if(
        m_outputs, [](const Output &output) { return output.body->isGone(); });
    const bool startsAfresh =
        !m_rest || target != m_target || isStale() || size_t(2 * lost) > m_outputs.size();
    if (startsAfresh)
        releaseAll();
    m_active.clear();
    m_needsBase = false;
    m_target = target;
    for (size_t i = 0; i < m_outputs.size(); ++i)
        m_index.emplace(m_outputs[i].body.get(), i);
    for (quint8 &flags : m_flags) {
        flags = quint8((flags & InPose) | ((flags & Animated) != 0 ? WasAnimated : 0)
                       | ((flags & Main) != 0 ? WasInMain : 0));
    }
    auto *holder = PoseHolder::of(target);
    m_rig = holder ? holder->animatedPose().rig() : Rig();
    if (holder)
        placeOf(PoseBody::of(*holder), Main, true);
    return startsAfresh;
}

void Writer::releaseAll()
{
    for (const Output *output : m_active) {
        if (isRunning())
            leaveBehind(*output);
    }
    for (const Output &output : m_outputs)
        output.body->removeClaim(this);
    m_active.clear();
    m_outputs.clear();
    m_flags.clear();
    m_layout = {};
}

std::optional<uint32_t> Writer::placeOf(const std::shared_ptr<Body> &body, Role role,
                                        bool returnsToRest)
{
    if (const auto found = m_index.find(body.get()); found != m_index.end()) {
        Output &output = m_outputs[found->second];
        output.returnsToRest = role == Nobody ? output.returnsToRest : returnsToRest;
        return output.first;
    }
    if (role == Nobody)
        return {};
    const auto *pose = dynamic_cast<const PoseBody *>(body.get());
    const auto *property = dynamic_cast<const PropertyBody *>(body.get());
    const uint32_t first = pose ? m_layout.addPose(uint32_t(pose->rig().nodeCount()), body->size())
        : property->property().type == ChannelType::Quaternion ? m_layout.addTurn()
        : property->property().slot.storage() == PropertySlot::Storage::Choice
        ? m_layout.addChoice()
        : m_layout.addNumbers(body->size());
    m_flags.resize(m_layout.size(), pose ? InPose : 0);
    m_index.emplace(body.get(), m_outputs.size());
    m_outputs.push_back({body, first, returnsToRest});
    body->addClaim(this, first);
    return first;
}

Route Writer::route(const QList<ChannelBinding> &bindings, const AnimationClip &clip,
                    std::span<const uint32_t> firsts, Role role)
{
    Route route;
    std::map<const PoseBinding *, std::pair<PoseHolder *, QList<bool>>> poses;
    for (const ChannelBinding &binding : bindings) {
        if (const PoseSlot *slot = binding.property.pose.get()) {
            auto &[holder, takes] = poses[&slot->binding()];
            holder = &slot->holder();
            takes.resize(clip.channels().size());
            takes[binding.channel] = true;
        } else {
            const auto count = uint32_t(numberCountOf(clip.channels()[binding.channel]));
            routeProperty(binding, {firsts[size_t(binding.channel)], count}, role, route);
        }
    }
    for (const auto &[binding, pose] : poses) {
        if (const auto first = placeOf(PoseBody::of(*pose.first), role, true))
            binding->addTo(route, firsts, pose.second, *first);
    }
    return route;
}

/// Each is taken apart into plain properties, so that any two ways of naming one meet in it.
void Writer::routeProperty(const ChannelBinding &binding, Run from, Role role, Route &route)
{
    using Conversion = TargetProperty::Conversion;
    const TargetProperty &property = binding.property;
    const PropertySlot &slot = property.slot;
    const auto place = [&](const TargetProperty &whole, uint32_t width) {
        return whole.slot.object() ? placeOf(PropertyBody::of(whole, width), role, binding.hasRest)
                                   : std::nullopt;
    };
    const auto addNumber = [&](const PropertySlot &to, uint32_t number, float factor = 1) {
        if (const auto first = place({ChannelType::Number, Conversion::None, to}, 1))
            route.addNumber(binding.channel, from.first + number, *first, factor);
    };

    if (property.conversion == Conversion::XAndY
        || property.conversion == Conversion::FirstNumber) {
        addNumber(slot, 0);
        if (property.conversion == Conversion::XAndY)
            addNumber(property.second, 1);
    } else if (slot.storage() == PropertySlot::Storage::Choice && slot.object()) {
        const std::shared_ptr<PropertyBody> body = PropertyBody::of(property, 1);
        std::vector<float> table;
        for (const QVariant &choice : slot.choices())
            table.push_back(float(body->property().slot.indexOfChoice(choice)));
        if (const auto first = placeOf(body, role, false))
            route.addChoice(binding.channel, from.first, *first, std::move(table));
    } else if (property.spread) {
        for (const auto &[index, weight] : property.spread->weights)
            addNumber(weight, uint32_t(index), property.spread->factor);
    } else if (property.conversion == Conversion::Uniform) {
        const auto first = place({ChannelType::Vector3D, Conversion::None, slot}, 3);
        for (uint32_t axis = 0; first && axis < 3; ++axis)
            route.addNumber(binding.channel, from.first, *first + axis);
    } else if (property.conversion == Conversion::EulerAngles) {
        if (const auto first = place({ChannelType::Quaternion, Conversion::None, slot}, 4))
            route.addAngles(binding.channel, {from.first, from.first + 1, from.first + 2}, *first,
                            {});
    } else if (slot.field() >= 0 && slot.storage() != PropertySlot::Storage::Quaternion) {
        const PropertySlot whole(slot.object(), slot.property());
        const ChannelValue value = whole.read();
        if (const auto first =
                place({value.type(), Conversion::None, whole}, uint32_t(value.size())))
            route.addNumber(binding.channel, from.first, *first + uint32_t(slot.field()));
    } else if (const auto first = place(property, from.count)) {
        if (property.type == ChannelType::Quaternion)
            route.addTurn(binding.channel, from.first, *first);
        for (uint32_t i = 0; property.type != ChannelType::Quaternion && i < from.count; ++i)
            route.addNumber(binding.channel, from.first + i, *first + i);
    }
}

void Writer::cover(const Route::Reach &reach, Role role)
{
    for (quint8 &flags : std::span(m_flags).subspan(reach.first, reach.count()))
        flags |= role;
}

void Writer::commit(const float *lastOfMain)
{
    m_index = {};
    Frame rest = m_layout.noDifference();
    for (const Output &output : m_outputs) {
        Body &body = *output.body;
        body.notice();
        std::ranges::copy(body.rest(), rest.begin() + output.first);
        for (uint32_t i = 0; i < body.size(); ++i) {
            quint8 &flags = m_flags[output.first + i];
            const bool isLeftByMain = (flags & WasInMain) != 0 && (flags & Main) == 0;
            const bool stays = isLeftByMain && !output.returnsToRest;
            if (isLeftByMain) {
                body.ground()[i] = !stays ? body.rest()[i]
                    : lastOfMain          ? lastOfMain[output.first + i]
                                          : body.shown()[i];
            }
            if ((flags & (WasAnimated | Animated)) == WasAnimated && !stays)
                flags |= Leaving;
            else if ((flags & WasAnimated) == 0 && (flags & Animated) != 0)
                flags |= Fresh;
        }
    }
    m_base = rest;
    m_rest = std::make_shared<const Frame>(std::move(rest));
    listActive();
}

void Writer::listActive()
{
    m_active.clear();
    m_hasLeavers =
        std::ranges::any_of(m_flags, [](quint8 flags) { return (flags & Leaving) != 0; });
    for (const auto kind : {Body::Kind::Pose, Body::Kind::Property, Body::Kind::CameraAim}) {
        for (Output &output : m_outputs) {
            if (output.body->kind() != kind)
                continue;
            output.body->reorder();
            if (std::ranges::any_of(std::span(m_flags).subspan(output.first, output.body->size()),
                                    [](quint8 flags) { return (flags & Animated) != 0; }))
                m_active.push_back(&output);
        }
    }
    outdate();
}

void Writer::dropLeavers()
{
    for (quint8 &flags : m_flags)
        flags &= ~Leaving;
    listActive();
}

bool Writer::hasFresh() const
{
    return std::ranges::any_of(m_flags, [](quint8 flags) { return (flags & Fresh) != 0; });
}

QObjectList Writer::objects() const
{
    QObjectList objects;
    for (const Output *output : m_active) {
        if (const auto *body = dynamic_cast<const PropertyBody *>(output->body.get());
            body && !body->isGone())
            objects.append(body->property().slot.object());
    }
    return objects;
}

bool Writer::writesPose() const
{
    return !m_active.empty() && m_active.front()->body->kind() == Body::Kind::Pose;
}

bool Writer::isStale() const
{
    return std::ranges::any_of(m_outputs, [](const Output &output) {
        return output.body->kind() == Body::Kind::Pose && output.body->isGone();
    });
}

bool Writer::hasLostObjects() const
{
    return std::ranges::any_of(m_active, [](const Output *it) { return it->body->isGone(); });
}

Frame Writer::shown() const
{
    Frame frame = *m_rest;
    for (const Output &output : m_outputs)
        std::ranges::copy(output.body->shown(), frame.begin() + output.first);
    return frame;
}

} // namespace ClipKit::Internal
