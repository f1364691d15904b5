#include "formats/gltf/channelmeaning.h"

#include <map>

namespace ClipKit::Internal {
namespace {

using Role = ChannelMeaning::Role;

std::optional<Role> roleOf(const QString &name)
{
    static const std::map<QString, Role> roles{
        {"location", Role::Translation}, {"translation", Role::Translation},
        {"position", Role::Translation}, {"rotation", Role::Rotation},
        {"orientation", Role::Rotation}, {"eulerrotation", Role::Euler},
        {"scale", Role::Scale},          {"scale3d", Role::Scale},
        {"scaling", Role::Scale},        {"weights", Role::Weights},
        {"morphweights", Role::Weights}};
    const auto found = roles.find(name);
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

/// "x", "translation.x" or "rotationX".
std::optional<ChannelMeaning> meaningOfAxis(const QString &name)
{
    const qsizetype axis = QStringView(u"xyz").indexOf(name.back());
    const QString stem = name.chopped(name.chopped(1).endsWith(u'.') ? 2 : 1);
    const auto role = stem.isEmpty() ? Role::Translation : roleOf(stem);
    if (axis < 0 || !role || role == Role::Weights || name.startsWith(u"rotation."))
        return {};
    ChannelMeaning meaning{role == Role::Rotation ? Role::Euler : *role, {-1, -1, -1}};
    meaning.components[axis] = 0;
    return meaning;
}

} // namespace

std::optional<ChannelMeaning> meaningOf(const Channel &channel)
{
    const QString name = channel.name().toLower();
    const auto role = roleOf(name);
    const ChannelType type = channel.type();
    if (!role)
        return type == ChannelType::Number ? meaningOfAxis(name) : std::nullopt;
    if (role == Role::Weights)
        return type == ChannelType::Quaternion ? std::nullopt
                                               : std::optional(ChannelMeaning{*role});
    if (role == Role::Rotation && type == ChannelType::Quaternion)
        return ChannelMeaning{*role};
    if (role == Role::Rotation && type == ChannelType::Number)
        return ChannelMeaning{Role::Euler, {-1, -1, 0}};
    if (role == Role::Scale && type == ChannelType::Number)
        return ChannelMeaning{*role, {0, 0, 0}};
    if (role != Role::Rotation && type == ChannelType::Vector3D)
        return ChannelMeaning{*role, {0, 1, 2}};
    if (role != Role::Rotation && type == ChannelType::Vector2D)
        return ChannelMeaning{*role, {0, 1, -1}};
    return {};
}

} // namespace ClipKit::Internal
