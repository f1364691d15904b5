#include "clip/validation.h"
#include "lowering/loweredclip.h"
#include "lowering/lowerednames.h"

#include <QtCore/QHash>
#include <QtCore/QSet>

namespace ClipKit::Internal {
namespace {

ChannelComponent raiseComponent(const LoweredComponent &component)
{
    QList<KeyFrame> keys;
    keys.reserve(component.keys.size());
    bool afterBezier = false;
    for (const LoweredKey &lowered : component.keys) {
        const bool bezier = lowered.interpolation == Interpolation::Bezier;
        KeyFrame key(lowered.coords.x(), lowered.coords.y(), lowered.interpolation);
        // A key that was made without handles has them at the origin, which nobody means.
        const bool hasHandles = !lowered.leftHandle.isNull() || !lowered.rightHandle.isNull();
        if (bezier || (afterBezier && hasHandles))
            key.setLeftHandle(lowered.leftHandle);
        if (bezier)
            key.setRightHandle(lowered.rightHandle);
        keys.append(key);
        afterBezier = bezier;
    }
    return ChannelComponent(component.name, keys);
}

Channel raiseChannel(const LoweredChannel &lowered)
{
    QList<ChannelComponent> components;
    bool unnamed = true;
    for (const LoweredComponent &component : lowered.components) {
        components.append(raiseComponent(component));
        unnamed = unnamed && component.name.isEmpty();
    }
    Channel channel(lowered.name, components);
    channel.setJointIndex(lowered.jointIndex);
    if (unnamed && lowered.name.endsWith(u"Weights"))
        channel.setType(ChannelType::List);
    return channel;
}

/// Whether `next` is the alpha of `channel`, which then takes it in.
bool takeAlpha(Channel &channel, const LoweredChannel &next)
{
    if (channel.type() != ChannelType::Color || next.components.size() != 1
        || !next.name.startsWith(channel.name() + AlphaSuffix.toString()))
        return false;
    QList<ChannelComponent> components = channel.components();
    components.last().setKeyFrames(raiseComponent(next.components.first()).keyFrames());
    channel.setComponents(components);
    return true;
}

/// Splits "node/name" where the name is shared, and drops the copies kept for SkeletonMapping.
QList<Channel> withNodesRestored(const QList<Channel> &channels)
{
    const auto plainName = [](const Channel &channel) {
        const bool isPointer = channel.name().startsWith(u'/');
        return isPointer ? channel.name() : channel.name().section(u'/', -1);
    };
    QHash<QString, int> uses;
    for (const Channel &channel : channels)
        ++uses[plainName(channel)];

    QList<Channel> restored;
    QSet<std::pair<QString, int>> splitJoints;
    for (Channel channel : channels) {
        const QString name = plainName(channel);
        if (name != channel.name() && uses[name] > 1) {
            const QString node = channel.name().section(u'/', 0, -2);
            if (node != QStringLiteral("#%1").arg(channel.jointIndex()))
                channel.setNode(node);
            channel.setType(channel.type());
            channel.setName(name);
            splitJoints.insert({name, channel.jointIndex()});
        } else if (channel.jointIndex() >= 0
                   && splitJoints.contains({name, channel.jointIndex()})) {
            continue;
        }
        restored.append(channel);
    }
    return restored;
}

} // namespace

Result<AnimationClip> raiseClip(const LoweredClip &lowered)
{
    AnimationClip clip;
    clip.setName(lowered.name);
    QList<Channel> channels;
    for (const LoweredChannel &channel : lowered.channels) {
        if (channel.name == PlaceholderChannelName)
            clip.setLength(raiseChannel(channel).endTime());
        else if (channels.isEmpty() || !takeAlpha(channels.last(), channel))
            channels.append(raiseChannel(channel));
    }
    clip.setChannels(withNodesRestored(channels));
    return validated(clip);
}

} // namespace ClipKit::Internal
