#include "rig/retarget/retarget.h"

#include "clip/componentnames.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/unrolling.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "rig/facechannels.h"
#include "rig/motionbound.h"
#include "rig/retarget/posetransfer.h"
#include "rig/retarget/retargeting.h"
#include "rig/sampletimes.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

/// The times of the keys, those just before their jumps, and at least 30 a second.
Result<QList<float>> timesToBake(const PoseBinding &binding)
{
    constexpr double LongestGap = 1.0 / 30;
    const auto length = float(binding.clip().length());
    if (length / LongestGap > double(MaximumKeyCount) / 100)
        return Diagnostic::error(QStringLiteral("%1 s is too long to bake").arg(length));
    return subdivided(cornerTimesOf(binding), LongestGap, 1, MaximumKeyCount);
}

/// Nothing if it stays at rest, and one key if it stays anywhere.
std::optional<Channel> bakedChannel(const char *name, ChannelType type, size_t first,
                                    const QList<float> &times, const QList<Pose> &poses)
{
    const Pose rest(poses.first().rig());
    const auto valueIn = [&](const Pose &pose) {
        const auto numbers = pose.numbers().subspan(first, size_t(componentCount(type)));
        return Numbers(numbers.begin(), numbers.end());
    };
    const bool isRotation = type == ChannelType::Quaternion;
    const auto staysAt = [&](const Numbers &value) {
        const double noise = 2e-6 * (isRotation ? 1 : std::hypot(value[0], value[1], value[2]));
        return std::ranges::all_of(poses, [&](const Pose &pose) {
            return distanceBetween(value, valueIn(pose), isRotation) <= noise;
        });
    };
    if (staysAt(valueIn(rest)))
        return {};
    const qsizetype count = staysAt(valueIn(poses.first())) ? 1 : times.size();
    QList<QList<KeyFrame>> keys(componentCount(type));
    Rotation previous;
    for (qsizetype i = 0; i < count; ++i) {
        Numbers value = valueIn(poses[i]);
        if (isRotation)
            value = (previous = Rotation::of(value).alignedTo(previous)).numbers();
        for (qsizetype c = 0; c < keys.size(); ++c)
            keys[c].append({times[i], value[c]});
    }
    Channel channel(QLatin1String(name), type, namedComponents(type, keys));
    channel.setInterpolation(Interpolation::Linear);
    return channel;
}

/// Whether the channel takes its node from rest by more than a file's rounding does.
bool doesSomething(const PoseBinding::Drive &drive, const QList<Pose> &poses, double rigSize)
{
    const Rig &rig = poses.first().rig();
    const Placement rest = rig.nodes()[drive.node].rest;
    const QMatrix4x4 parent = worldOf(Pose(rig), rig.parentOf(drive.node)).toMatrix();
    return std::ranges::any_of(poses, [&](const Pose &pose) {
        const Placement now = pose.placement(drive.node);
        if (drive.meaning.role == ChannelMeaning::Role::Translation)
            return parent.mapVector(now.translation - rest.translation).length() > 1e-3 * rigSize;
        if (drive.meaning.role == ChannelMeaning::Role::Scale)
            return (now.scale - rest.scale).length() > 2e-3 * rest.scale.length();
        return Rotation::of(now.rotation).angleTo(Rotation::of(rest.rotation)) > 2e-3;
    });
}

Diagnostics warningsOfLeftOut(const PoseBinding &binding, const QList<Pose> &poses,
                              const BoneMatch &match, const PoseTransfer &transfer)
{
    const double size = rigSizeOf(Pose(binding.clip().rig()));
    const QList<int> matched = match.sources.values();
    QList<Channel> strangers;
    QList<Channel> stretches;
    for (const PoseBinding::Drive &drive : binding.drives()) {
        if (drive.meaning.role != ChannelMeaning::Role::Weights && !transfer.passesOn(drive)
            && !match.declined.contains(drive.node) && doesSomething(drive, poses, size))
            (matched.contains(drive.node) ? stretches : strangers)
                .append(binding.clip().channels()[drive.channel]);
    }
    Diagnostics warnings;
    if (!strangers.isEmpty()) {
        warnings.append(Diagnostic::warning(
            "left out, since no bone of the target is matched with them (name one in bones): "
            + listOfChannels(strangers)));
    }
    if (!stretches.isEmpty()) {
        warnings.append(Diagnostic::warning(
            "left out, since the target's bones keep their lengths: " + listOfChannels(stretches)));
    }
    return warnings;
}

Result<AnimationClip> transferred(const AnimationClip &clip, const Rig &target,
                                  const BoneMatch &match, Diagnostics warnings)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const Result<AnimationClip> unrolled = withoutExtrapolation(clip);
    if (!unrolled)
        return unrolled.diagnostics();
    const PoseBinding binding(*unrolled, clip.rig());
    const auto times = timesToBake(binding);
    if (!times)
        return times.diagnostics();
    QList<Pose> poses;
    for (const float time : *times)
        poses.append(binding.poseAt(time));
    const PoseTransfer transfer(target, match, poses);
    warnings += warningsOfLeftOut(binding, poses, match, transfer);
    for (Pose &pose : poses)
        pose = transfer(pose);

    QList<Channel> channels;
    const Pose &layout = poses.first();
    const QList<int> joints = target.skins().value(0).joints;
    for (const int node : target.order()) {
        for (auto channel : {bakedChannel("Location", ChannelType::Vector3D,
                                          layout.translationIndex(node), *times, poses),
                             bakedChannel("Rotation", ChannelType::Quaternion,
                                          Pose::rotationIndex(node), *times, poses),
                             bakedChannel("Scale", ChannelType::Vector3D, layout.scaleIndex(node),
                                          *times, poses)}) {
            if (!channel)
                continue;
            channel->setNode(target.channelNode(node));
            channel->setJointIndex(int(joints.indexOf(node)));
            channels.append(*channel);
        }
    }

    // What moves no bone, such as a smile, stays if the target has a place for it.
    QList<bool> isBaked(clip.channels().size());
    for (const PoseBinding::Drive &drive : binding.drives())
        isBaked[drive.channel] = drive.meaning.role != ChannelMeaning::Role::Weights;
    const PoseBinding onTarget(clip, target);
    for (qsizetype i = 0; i < isBaked.size(); ++i) {
        Channel channel = clip.channels()[i];
        const int node = onTarget.nodeOf(i);
        if (isBaked[i])
            continue;
        if (!target.parts().humanoid.isEmpty() && (isGaze(channel) || isExpression(channel))) {
            channels.append(channel);
        } else if (node >= 0 && !channel.node().isEmpty()
                   && (!meaningOf(channel) || !target.nodes()[node].morphTargets.isEmpty())) {
            channel.setNode(target.channelNode(node));
            channels.append(channel);
        } else {
            warnings.append(Diagnostic::warning(describe(channel)
                                                + " has no place on the target, and is dropped"));
        }
    }
    AnimationClip result = withChannels(clip, channels);
    result.setRig(target);
    if (const Diagnostics faults = result.validate(); hasErrors(faults))
        return faults;
    return {result, warnings};
}

} // namespace

Result<BoneNames> matchBones(const Rig &source, const Rig &target, const BoneNames &corrections)
{
    const auto match = BoneMatch::of(source, target, corrections);
    if (!match)
        return match.diagnostics();
    BoneNames names;
    for (auto pair = match->sources.begin(); pair != match->sources.end(); ++pair)
        names.insert(source.channelNode(pair.value()), target.channelNode(pair.key()));
    return {names, match.diagnostics()};
}

Result<AnimationClip> retargeted(const AnimationClip &clip, const Rig &target,
                                 const BoneNames &corrections)
{
    if (!target.isNull() && clip.rig() == target && corrections.isEmpty())
        return clip;
    const auto match = BoneMatch::of(clip.rig(), target, corrections);
    if (!match)
        return Diagnostic::error("cannot retarget: " + match.errorString());
    return withinMemory([&] { return transferred(clip, target, *match, match.diagnostics()); });
}

Shared<AnimationClip> Internal::sharedRetargeted(const AnimationClip &clip, bool mirror,
                                                 const std::optional<Rig> &target,
                                                 const BoneNames &corrections)
{
    const auto work = [&]() -> Result<AnimationClip> {
        Result<AnimationClip> source = mirror ? mirrored(clip) : clip;
        if (!source || !target)
            return source;
        const Result<AnimationClip> moved = retargeted(*source, *target, corrections);
        return moved ? Result(*moved, source.diagnostics() + moved.diagnostics()) : moved;
    };
    return sharedWork<AnimationClip>(std::tuple(mirror, corrections, clip, target), work);
}

QString Internal::listOfChannels(const QList<Channel> &channels)
{
    QMap<QString, QStringList> nodesByName;
    for (const Channel &channel : channels) {
        nodesByName[channel.name()].append(
            !channel.node().isEmpty()       ? channel.node()
                : channel.jointIndex() >= 0 ? QStringLiteral("joint %1").arg(channel.jointIndex())
                                            : QStringLiteral("the target"));
    }
    QStringList groups;
    for (auto group = nodesByName.cbegin(); group != nodesByName.cend(); ++group)
        groups.append(group.key() + " of " + group.value().join(", "));
    return groups.join("; ");
}

} // namespace ClipKit
