#include "qt3d/animators/skeletonfeed.h"

#include "clip/componentnames.h"
#include "qt3d/loweredclipdata.h"

#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QSkeletonMapping>
#include <Qt3DCore/QJoint>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

bool SkeletonFeed::takes(const Channel &channel, const Qt3DCore::QAbstractSkeleton &skeleton)
{
    const bool isVector = channel.name() == u"Location" || channel.name() == u"Scale";
    return channel.jointIndex() >= 0 && channel.jointIndex() < skeleton.jointCount()
        && (isVector || channel.name() == u"Rotation")
        && channel.type() == (isVector ? ChannelType::Vector3D : ChannelType::Quaternion);
}

SkeletonFeed::SkeletonFeed(Qt3DCore::QAbstractSkeleton *skeleton, Qt3DCore::QNode *home,
                           const QList<Channel> &channels, const Rig &rigOfClip)
    : m_skeleton(skeleton), m_home(home), m_watch(home, [this] {
          m_skeleton = nullptr;
          if (m_animator)
              m_animator->setChannelMapper(new QChannelMapper);
      })
{
    m_watch.reaches(skeleton);
    Rig::Parts parts;
    for (int joint = 0; joint < skeleton->jointCount(); ++joint)
        parts.nodes.append({nodeName(joint)});
    // The rest is the joints' own where there are objects for them, which go depth first.
    for (const Channel &channel : channels) {
        if (const int node = rigOfClip.indexOf(channel.node()); node >= 0)
            parts.nodes[channel.jointIndex()].rest = rigOfClip.nodes()[node].rest;
    }
    QList<Qt3DCore::QJoint *> pending{skeleton->property("rootJoint").value<Qt3DCore::QJoint *>()};
    for (qsizetype i = 0; i < parts.nodes.size() && pending.value(0); ++i) {
        const Qt3DCore::QJoint *joint = pending.takeFirst();
        parts.nodes[i].rest = {joint->translation(), joint->rotation(), joint->scale()};
        pending = joint->childJoints() + pending;
    }
    setRig(*Rig::create(parts));

    for (const Channel &channel : animatedPose().rig().isNull() ? QList<Channel>() : channels) {
        const int joint = channel.jointIndex();
        LoweredChannel &lowered =
            m_pose.channels.emplace_back(LoweredChannel{channel.name(), joint, {}});
        for (const QChar letter : componentLetters(channel.type()))
            lowered.components.append({channel.name() + u' ' + letter, {LoweredKey()}});
        m_firsts.push_back(channel.name() == u"Rotation" ? Pose::rotationIndex(joint)
                               : channel.name() == u"Scale"
                               ? animatedPose().scaleIndex(joint)
                               : animatedPose().translationIndex(joint));
    }
}

void SkeletonFeed::poseWritten()
{
    if (!m_skeleton)
        return;
    for (qsizetype channel = 0; channel < m_pose.channels.size(); ++channel) {
        size_t number = m_firsts[size_t(channel)];
        for (LoweredComponent &component : m_pose.channels[channel].components)
            component.keys[0].coords = {1, animatedPose().numbers()[number++]};
    }
    if (m_clip) {
        m_clip->setClipData(fromLoweredClip(m_pose));
        return;
    }
    m_clip = new QAnimationClip;
    m_clip->setClipData(fromLoweredClip(m_pose));
    auto *mapping = new QSkeletonMapping;
    mapping->setSkeleton(m_skeleton);
    m_animator = new QClipAnimator;
    m_animator->setClip(m_clip);
    m_animator->setChannelMapper(new QChannelMapper);
    m_animator->channelMapper()->addMapping(mapping);
    m_animator->setLoopCount(QClipAnimator::Infinite);
    m_animator->start();
    m_animator->setParent(m_home);
}

} // namespace ClipKit::Internal
