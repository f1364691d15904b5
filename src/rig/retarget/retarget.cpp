#include "rig/retarget/retarget.h"

#include "clip/componentnames.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "curve/fit.h"
#include "rig/facechannels.h"
#include "rig/posebinding.h"
#include "rig/retarget/bonename.h"
#include "rig/retarget/posetransfer.h"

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
    QList<float> keyed{0, length};
    for (const PoseBinding::Drive &drive : binding.drives()) {
        const Channel &channel = binding.clip().channels()[drive.channel];
        for (const ChannelComponent &component : channel.components()) {
            const KeyFrame *before = nullptr;
            for (const KeyFrame &key : component.keyFrames()) {
                keyed.append(std::min(float(key.time()), length));
                if (before && before->value() != key.value()
                    && (before->time() == key.time()
                        || before->interpolation().value_or(channel.interpolation())
                            == Interpolation::Constant))
                    keyed.append(std::nextafter(keyed.last(), 0.0F));
                before = &key;
            }
        }
        std::ranges::sort(keyed);
        keyed.erase(std::unique(keyed.begin(), keyed.end()), keyed.end());
    }
    QList<float> times{0};
    for (const float next : std::as_const(keyed)) {
        const float start = times.last();
        const int steps = next > start ? int(std::ceil((next - start) / (1.05 * LongestGap))) : 0;
        for (int step = 1; step <= steps; ++step)
            times.append(std::lerp(start, next, float(step) / float(steps)));
    }
    return times;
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

/// A left wink becomes a right one.
Channel withMirroredMorphs(Channel channel, const QList<Rig::MorphTarget> &targets)
{
    const auto meaning = meaningOf(channel, targets);
    if (!meaning || meaning->role != ChannelMeaning::Role::Weights)
        return channel;
    QStringList names;
    for (const Rig::MorphTarget &target : targets)
        names.append(target.name);
    const QList<int> twins = twinsOf(names);
    const QList<ChannelComponent> original = channel.components();
    QList<ChannelComponent> components = original;
    for (qsizetype i = 0; i < meaning->components.size(); ++i) {
        const qsizetype own = meaning->components[i];
        const qsizetype twin = meaning->components[twins[i]];
        if (own >= 0 && twin >= 0) {
            components[own].setKeyFrames(original[twin].keyFrames());
        } else if (own >= 0 && channel.name().endsWith(names[i])) {
            channel.setName(channel.name().chopped(names[i].size()) + names[twins[i]]);
            return channel;
        }
    }
    channel.setComponents(components);
    return channel;
}

Result<AnimationClip> transferred(const AnimationClip &clip, const Rig &target,
                                  const BoneMatch &match, PoseTransfer::Kind kind,
                                  Diagnostics warnings)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const PoseBinding binding(clip, clip.rig());
    const auto times = timesToBake(binding);
    if (!times)
        return times.diagnostics();
    QList<Pose> poses;
    for (const float time : *times)
        poses.append(binding.poseAt(time));
    const PoseTransfer transfer(target, match, poses, kind);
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
            channels.append(kind == PoseTransfer::Kind::Mirror ? mirroredFaceChannel(channel)
                                                               : channel);
            continue;
        }
        if (kind == PoseTransfer::Kind::Mirror) {
            channels.append(node < 0
                                ? channel
                                : withMirroredMorphs(channel, target.nodes()[node].morphTargets));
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
    return transferred(clip, target, *match, PoseTransfer::Kind::Retarget, match.diagnostics());
}

Result<AnimationClip> mirrored(const AnimationClip &clip)
{
    if (clip.rig().isNull())
        return Diagnostic::error("cannot mirror: the clip has no rig; read it from glTF or BVH");
    return transferred(clip, clip.rig(), BoneMatch::acrossSides(clip.rig()),
                       PoseTransfer::Kind::Mirror, {});
}

} // namespace ClipKit
