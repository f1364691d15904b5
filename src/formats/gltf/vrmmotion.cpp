#include "formats/gltf/vrmmotion.h"

#include "clip/replacing.h"
#include "clip/typedkeys.h"
#include "clip/unrolling.h"
#include "curve/rotation.h"
#include "formats/cliprig.h"
#include "formats/gltf/gltftargets.h"
#include "formats/gltf/vrmskeleton.h"
#include "rig/posebinding.h"
#include "rig/retarget/retarget.h"

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

using VrmRole = ChannelMeaning::Role;

/// Turns an avatar's motion into that of its bare bones.
class BoneConverter
{
public:
    BoneConverter(const Rig &avatar, Writing &writing)
        : m_avatar(avatar), m_rest(avatar), m_writing(writing)
    {
        QMap<QString, int> table = avatar.parts().humanoid;
        table.remove("leftEye"); // the gaze turns them
        table.remove("rightEye");
        // VRM 0 faces -z.
        if (restAt(table["leftUpperLeg"]).x() < restAt(table["rightUpperLeg"]).x())
            m_facing = QQuaternion(0, 0, 1, 0);
        for (const int node : avatar.order()) {
            if (const QString name = table.key(node); !name.isEmpty())
                addBone(name, node);
        }
    }

    Rig::Parts parts;

    /// `skeleton` is made of `parts`.
    QList<Channel> channelsOf(const AnimationClip &clip, const Rig &skeleton) const
    {
        const QList<GltfTarget> targets =
            gltfTargetsOf(clip, m_avatar, nodesIn(m_avatar, clip), {}, {}, m_writing);
        QSet<const GltfTarget *> used;
        QList<Channel> channels;
        for (int bone = 0; bone < m_chains.size(); ++bone) {
            for (const VrmRole role : {VrmRole::Translation, VrmRole::Rotation}) {
                QList<const GltfTarget *> causes;
                for (const GltfTarget &target : targets) {
                    if (causesChange(target.property, bone, role))
                        used.insert(causes.emplace_back(&target));
                }
                if (causes.isEmpty())
                    continue;
                channels.append(channelFrom(causes, bone, role, clip));
                channels.last().setNode(skeleton.channelNode(bone));
            }
        }
        for (const GltfTarget &target : targets) {
            if (!used.contains(&target) && !staysAtRest(target, clip)) {
                m_writing.note(
                    "dropped channels that neither turn a humanoid's bone nor move its hips",
                    target.sources.first());
            }
        }
        return channels;
    }

private:
    QVector3D restAt(int node) const { return m_facing * worldOf(m_rest, node).translation(); }

    void addBone(const QString &name, int node)
    {
        QList<int> chain{node};
        int above = m_avatar.parentOf(node);
        for (; above >= 0 && !m_bones.contains(above); above = m_avatar.parentOf(above))
            chain.append(above);
        const auto bone = int(parts.nodes.size());
        const QString &own = m_avatar.nodes()[node].name;
        parts.nodes.append({own.isEmpty() ? name : own,
                            {},
                            {restAt(node) - (above < 0 ? QVector3D() : restAt(above))}});
        if (above >= 0)
            parts.nodes[m_bones[above]].children.append(bone);
        parts.humanoid.insert(name, bone);
        m_bones.insert(node, bone);
        m_chains.append(chain);
    }

    bool causesChange(const GltfProperty &property, int bone, VrmRole role) const
    {
        const qsizetype link = m_chains[bone].indexOf(property.node);
        const auto is = [&property](VrmRole own) {
            return property.path == &GltfPaths[size_t(own)];
        };
        if (link < 0 || role == VrmRole::Rotation)
            return link >= 0 && is(VrmRole::Rotation);
        return bone == parts.humanoid["hips"]
            && (is(VrmRole::Translation)
                || (link > 0 && (is(VrmRole::Rotation) || is(VrmRole::Scale))));
    }

    PoseBinding bindingOf(const QList<const GltfTarget *> &targets, const AnimationClip &clip) const
    {
        QList<Channel> channels;
        for (const GltfTarget *target : targets)
            channels += target->sources;
        return {withChannels(clip, channels), m_avatar};
    }

    /// Exporters key every bone's position and scale, whether or not it changes.
    bool staysAtRest(const GltfTarget &target, const AnimationClip &clip) const
    {
        const auto isStill = [](const Track &track) {
            return track.width() == 0 || track.standsStill();
        };
        const auto isNear = [](float a, float b) {
            return std::abs(a - b) <= 1e-5F * (1 + std::abs(b));
        };
        const Pose pose = bindingOf({&target}, clip).poseAt(0);
        return target.property.path != &GltfVisibility
            && std::ranges::all_of(target.tracks, isStill)
            && std::ranges::equal(pose.numbers(), m_rest.numbers(), isNear);
    }

    /// Lines between these follow one cause exactly as they follow its own curve. What several
    /// causes add up to is sampled.
    QList<double> timesOf(const QList<const GltfTarget *> &causes, VrmRole role,
                          const AnimationClip &clip) const
    {
        constexpr double Rate = 60;
        const double length = keyTimeNear(clip.length());
        const auto [value, angle, absolute] = clip.tolerance();
        QList<double> times;
        int moving = 0;
        for (const GltfTarget *cause : causes) {
            const GltfSampler sampler = samplerOf(*cause, {.end = length, .linearOnly = true},
                                                  {value / 2, angle / 2, absolute / 2}, m_writing);
            for (const float time : sampler.times) {
                times.append(time);
                if (sampler.interpolation == Interpolation::Constant)
                    times.append(std::nextafter(time, 0.0F));
            }
            if (sampler.isApproximate)
                m_writing.note("approximated curves by further keys, within the tolerance",
                               cause->sources[0]);
            if (!std::ranges::all_of(cause->tracks, [](const Track &track) {
                    return track.width() == 0 || track.standsStill();
                }))
                moving += cause->property.path == &GltfPaths[size_t(role)] ? 1 : 2;
        }
        if (moving > 1) {
            Reading({}, {}).countKeys(4 * length * Rate, describe(causes[0]->sources[0]) + ": ");
            for (qsizetype frame = 1; double(frame) < length * Rate; ++frame)
                times.append(keyTimeNear(double(frame) / Rate));
            m_writing.note("folded the motion of other nodes into the bones below them, at 60 keys "
                           "a second or more");
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
        return times;
    }

    Channel channelFrom(const QList<const GltfTarget *> &causes, int bone, VrmRole role,
                        const AnimationClip &clip) const
    {
        // The bones above are left at rest, so that what is left is this one's own turn.
        const PoseBinding binding = bindingOf(causes, clip);
        const int node = m_chains[bone].first();
        const QQuaternion fromRest = (m_facing * worldRotationOf(m_rest, node)).conjugated();
        const GltfPath &path = GltfPaths[size_t(role)];
        const auto valueAt = [&](double time) {
            const Pose pose = binding.poseAt(time);
            return role == VrmRole::Rotation
                ? ChannelValue((m_facing * worldRotationOf(pose, node) * fromRest).normalized())
                : ChannelValue(m_facing * worldOf(pose, node).translation());
        };
        const auto strays = [&](double start, double middle, double end) {
            const auto turnAt = [&](double time) { return Rotation::of(valueAt(time).numbers()); };
            return turnAt(start)
                       .slerpTo(turnAt(end), (middle - start) / (end - start))
                       .angleTo(turnAt(middle))
                > std::max(qDegreesToRadians(clip.tolerance().angle) / 2, 1e-5);
        };
        QList<double> times = timesOf(causes, role, clip);
        QList<double> numbers;
        // Two turns at once are no slerp, however well each of them is.
        for (qsizetype i = 0;
             role == VrmRole::Rotation && causes.size() > 1 && i + 1 < times.size();) {
            const double middle = keyTimeNear((times[i] + times[i + 1]) / 2);
            if (times[i + 1] - times[i] > 1e-3 && middle > times[i] && middle < times[i + 1]
                && strays(times[i], middle, times[i + 1]))
                times.insert(i + 1, middle);
            else
                ++i;
        }
        for (const double time : std::as_const(times))
            std::ranges::copy(valueAt(time).numbers(), std::back_inserter(numbers));
        Channel channel = channelFromArrays(path.channelName, path.type, times, numbers);
        channel.setInterpolation(Interpolation::Linear);
        return channel;
    }

    Rig m_avatar;
    Pose m_rest;
    Writing &m_writing;
    QQuaternion m_facing;
    /// By the avatar's node.
    QHash<int, int> m_bones;
    /// By bone: the avatar's node, and those above it as far as the next bone.
    QList<QList<int>> m_chains;
};

/// Takes the face's channels out of the clip, and gives them nodes.
QList<Channel> takeFace(AnimationClip &clip, VrmFace &face, Rig::Parts &parts, Writing &writing)
{
    static const QStringList ofGaze{"lookUp", "lookDown", "lookLeft", "lookRight"};
    QList<Channel> own;
    QList<Channel> others;
    for (const Channel &channel : clip.channels()) {
        if (isExpression(channel) && ofGaze.contains(channel.name())) {
            writing.note("dropped expressions that only the gaze may set", channel);
            continue;
        }
        if (!isGaze(channel) && !isExpression(channel)) {
            others.append(channel);
            continue;
        }
        own.append(channel);
        if (face.nodeOf(channel) < 0) {
            (isGaze(channel) ? face.gaze : face.expressions[channel.name()]) =
                int(parts.nodes.size());
            parts.nodes.append({channel.name()});
        }
        if (!isGaze(channel) && anyKey(channel, [](const KeyFrame &key) {
                return key.value() < 0 || key.value() > 1;
            }))
            writing.note("players will hold these expressions between 0 and 1", channel);
    }
    clip.setLength(clip.length());
    clip.setChannels(others);
    return own;
}

AnimationClip fittedTo(const Rig &avatar, const AnimationClip &clip, Writing &writing)
{
    if (clip.rig().isNull() || clip.rig() == avatar || clip.channels().isEmpty())
        return clip;
    const Result<AnimationClip> fitted = retargeted(clip, avatar);
    if (!fitted)
        refuse("a .vrma file holds a humanoid's motion, and " + fitted.errorString());
    writing.note("retargeted the motion to a skeleton in VRM's T-pose");
    for (const Diagnostic &warning : fitted.diagnostics())
        writing.note(warning.message);
    return *fitted;
}

} // namespace

VrmMotion vrmMotionOf(const QList<AnimationClip> &clips, const Rig &model, Writing &writing)
{
    const auto own = std::ranges::find_if(clips, isAvatar, &AnimationClip::rig);
    const Rig avatar = isAvatar(model) ? model : own != clips.end() ? own->rig() : standardAvatar();
    const BoneConverter converter(avatar, writing);
    Rig::Parts parts = converter.parts;
    VrmMotion motion{.rig = {}, .face = {}, .clips = clips};
    QList<QList<Channel>> faces;
    for (AnimationClip &clip : motion.clips)
        faces.append(takeFace(clip, motion.face, parts, writing));
    motion.rig = valueOrRefuse(Rig::create(parts));
    for (AnimationClip &clip : motion.clips) {
        if (clip.rig().isNull())
            clip.setRig(model);
        for (const Channel &channel : clip.channels())
            writing.noteUnrolling(channel, keyTimeNear(clip.length()));
        const AnimationClip body = valueOrRefuse(withoutExtrapolation(clip));
        clip.setChannels(converter.channelsOf(fittedTo(avatar, body, writing), motion.rig)
                         + faces.takeFirst());
        clip.setRig(motion.rig);
    }
    if (!clips.isEmpty() && std::ranges::all_of(motion.clips, [](const AnimationClip &clip) {
            return clip.channels().isEmpty();
        }))
        refuse("a .vrma file holds a humanoid's bones, expressions and gaze, and none is animated");
    return motion;
}

} // namespace ClipKit::Internal
