#include "rig/channelmeaning.h"

#include <algorithm>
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

std::optional<ChannelMeaning> meaningOfMorphTarget(const QString &name,
                                                   const QList<Rig::MorphTarget> &targets)
{
    const QString prefix = name.section(u'.', 0, 0).toLower();
    const bool isUnitys = prefix == u"blendshape";
    const QString wanted =
        isUnitys || roleOf(prefix) == Role::Weights ? name.section(u'.', 1) : name;
    const auto found = std::ranges::find(targets, wanted, &Rig::MorphTarget::name);
    if (wanted.isEmpty() || found == targets.end())
        return {};
    ChannelMeaning meaning{Role::Weights, QList<qsizetype>(targets.size(), -1),
                           isUnitys ? 0.01 : 1};
    meaning.components[found - targets.begin()] = 0;
    return meaning;
}

} // namespace

std::optional<ChannelMeaning> meaningOf(const QString &name, ChannelType type,
                                        qsizetype componentCount,
                                        const QList<Rig::MorphTarget> &morphTargets)
{
    const auto role = roleOf(name.toLower());
    if (!role) {
        if (type != ChannelType::Number || name.isEmpty())
            return {};
        const auto axis = meaningOfAxis(name.toLower());
        return axis ? axis : meaningOfMorphTarget(name, morphTargets);
    }
    if (role == Role::Weights && type != ChannelType::Quaternion) {
        ChannelMeaning meaning{*role};
        for (qsizetype i = 0; i < morphTargets.size(); ++i)
            meaning.components.append(i < componentCount ? i : -1);
        return meaning;
    }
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
