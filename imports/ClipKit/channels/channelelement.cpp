#include "ClipKit/channels/channelelement.h"

#include "ClipKit/clip/clip.h"
#include "clip/channeldata.h"

#include <QtQml/QQmlInfo>

#include <algorithm>

namespace ClipKit::Qml {

void ChannelElement::setTarget(QObject *target)
{
    // A binding to a deleted target assigns null. That must not send the channel elsewhere.
    if (target == m_target.object)
        return;
    disconnect(m_targetWatch);
    if (target)
        m_targetWatch = connect(target, &QObject::destroyed, this, &Element::edited);
    m_wasGivenTarget = target != nullptr;
    assign(m_target.object, target, &ChannelElement::targetChanged);
}

Result<ClipContent> ChannelElement::produce(const ClipSettings & /*settings*/)
{
    const auto checked = [](Extrapolation mode) {
        return ClipKit::Extrapolation(mode > Hold && mode <= PingPong ? mode : Hold);
    };
    const bool lostTarget = m_wasGivenTarget && !m_target.object;
    Channel channel =
        lostTarget ? faultyChannel(QStringLiteral("its target was deleted")) : createChannel();
    channel.setName(m_name.isEmpty() ? m_target.property : m_name);
    channel.setNode(m_node);
    channel.setJointIndex(m_jointIndex);
    channel.setInterpolation(KeyElement::checked(m_interpolation));
    channel.setPreExtrapolation(checked(m_before));
    channel.setPostExtrapolation(checked(m_after));
    return ClipContent{{channel}, {m_target}};
}

void ChannelElement::componentComplete()
{
    if (parent() && parent()->inherits("Qt3DAnimation::QAnimationClip") && !Clip::of(parent())) {
        qmlWarning(this)
            << "this channel is inside Qt3D.Animation's own AnimationClip, which ignores it. "
               "Import "
               "ClipKit.Qt3D after Qt3D.Animation, or instead of it: the last import wins the name";
    }
}

Channel ChannelElement::faultyChannel(const QString &cause, qsizetype key, qsizetype component)
{
    Channel channel;
    Internal::ChannelData::of(channel).buildFaults = {
        {Diagnostic::Severity::Error, cause, -1, component, key}};
    return channel;
}

const QObject *ChannelElement::keyAtFault(const QList<const KeyElement *> &keys,
                                          const Diagnostic &diagnostic)
{
    if (diagnostic.key < 0 || keys.contains(nullptr))
        return nullptr;
    // The index may count the keys in order of time, which need not be the order written.
    const KeyElement *counted = keys.value(diagnostic.key);
    const auto isAtTime = [&diagnostic](const KeyElement *key) {
        return float(key->key().time) == diagnostic.time;
    };
    const auto timed = std::find_if(keys.begin(), keys.end(), isAtTime);
    return timed == keys.end() || (counted && isAtTime(counted)) ? counted : *timed;
}

} // namespace ClipKit::Qml
