#include "clip/componentnames.h"
#include "clip/extent.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "clip/unrolling.h"
#include "clip/validation.h"
#include "curve/fit.h"
#include "curve/keywriter.h"
#include "curve/rotation.h"
#include "rig/facechannels.h"
#include "rig/retarget/bonename.h"
#include "rig/retarget/linearmap.h"
#include "rig/retarget/retargeting.h"
#include "rig/retarget/symmetry.h"
#include "rig/sampletimes.h"

#include <algorithm>
#include <map>

namespace ClipKit {
namespace {

using namespace Internal;
using MirroredPart = ChannelMeaning::Role;

Numbers partOf(const Placement &placement, MirroredPart part)
{
    if (part == MirroredPart::Rotation)
        return Rotation::of(placement.rotation).numbers();
    const QVector3D vector = part == MirroredPart::Scale ? placement.scale : placement.translation;
    return {vector.x(), vector.y(), vector.z()};
}

/// What takes each part of a node's placement to its twin's. That is linear in the numbers.
class Reflection
{
public:
    explicit Reflection(const Symmetry &symmetry)
        : m_symmetry(symmetry), m_rig(symmetry.reference.rig()), m_frames(m_rig.nodeCount())
    {
        for (const int node : m_rig.order()) {
            const auto [at, turn, scale] = symmetry.reference.placement(node);
            Frame &frame = m_frames[node] = m_frames.value(m_rig.parentOf(node));
            frame.beforeScale = frame.turn = frame.turn * Rotation::of(turn).normalized();
            for (int axis = 0; axis < 3; ++axis) {
                // A flip along an axis is half a turn about it, and a flip along all three.
                if (scale[axis] < 0)
                    frame.turn = frame.turn
                        * Rotation{0, double(axis == 0), double(axis == 1), double(axis == 2)};
                frame.size *= scale[axis] == 0 ? 1 : std::cbrt(double(scale[axis]));
            }
        }
    }

    LinearMap mapOf(int node, MirroredPart part) const
    {
        const int twin = m_symmetry.twins[node];
        const Frame from = m_frames.value(m_rig.parentOf(node));
        const Frame to = m_frames.value(m_rig.parentOf(twin));
        const Rotation before = to.turn.conjugated() * halfTurn() * from.turn;
        const Numbers own = partOf(m_symmetry.reference.placement(node), part);
        const Numbers other = partOf(m_symmetry.reference.placement(twin), part);
        LinearMap map;
        for (qsizetype column = 0; column < own.size(); ++column) {
            Numbers image;
            if (part == MirroredPart::Rotation) {
                image = (before * unitAlong(column) * axesOfTwin(node)).numbers();
            } else if (part == MirroredPart::Translation) {
                image = turnedAxis(before, column);
                for (double &number : image)
                    number *= -from.size / to.size;
            } else {
                const qsizetype axis = twinAxesOf(node).value_or(SameAxes)[size_t(column)];
                image = {0, 0, 0};
                image[axis] = own[column] == 0 || other[axis] == 0 ? 1 : other[axis] / own[column];
            }
            for (qsizetype row = 0; row < image.size(); ++row)
                map.rows[size_t(row)][size_t(column)] = image[row];
        }
        const Numbers image = map(own);
        for (qsizetype i = 0; part == MirroredPart::Translation && i < 3; ++i) {
            const double offset = other[i] - image[i];
            map.offset[size_t(i)] =
                std::abs(offset) > 3e-7 * std::hypot(own[0], own[1], own[2]) ? offset : 0;
        }
        return map;
    }

    /// For each of a node's axes, the twin's that is its image. Nothing if they lie otherwise.
    std::optional<std::array<qsizetype, 3>> twinAxesOf(int node) const
    {
        std::array<qsizetype, 3> axes{};
        for (qsizetype axis = 0; axis < 3; ++axis) {
            const Numbers image = turnedAxis(axesOfTwin(node).conjugated(), axis);
            const auto *found =
                std::ranges::find_if(image, [](double n) { return std::abs(n) > 0.999; });
            if (found == image.end())
                return {};
            axes[size_t(axis)] = found - image.begin();
        }
        return axes;
    }

private:
    static constexpr std::array<qsizetype, 3> SameAxes{0, 1, 2};

    /// A node's space in the rig's: a turn, and a size that is negative if it is mirrored.
    struct Frame
    {
        Rotation beforeScale;
        Rotation turn;
        double size = 1;
    };

    static Rotation unitAlong(qsizetype i)
    {
        return {double(i == 0), double(i == 1), double(i == 2), double(i == 3)};
    }
    static Numbers turnedAxis(const Rotation &turn, qsizetype axis)
    {
        const Rotation image = turn * unitAlong(axis + 1) * turn.conjugated();
        return {image.x, image.y, image.z};
    }
    /// The mirror is this, and a flip along all three axes, which no rotation notices.
    Rotation halfTurn() const
    {
        const QVector3D normal = m_symmetry.normal;
        return Rotation{0, normal.x(), normal.y(), normal.z()}.normalized();
    }
    Rotation axesOfTwin(int node) const
    {
        return m_frames[node].beforeScale.conjugated() * halfTurn().conjugated()
            * m_frames[m_symmetry.twins[node]].beforeScale;
    }

    const Symmetry &m_symmetry;
    Rig m_rig;
    QList<Frame> m_frames;
};

/// A left wink becomes a right one.
Channel withMirroredMorphs(Channel channel, const ChannelMeaning &meaning,
                           const QList<Rig::MorphTarget> &targets,
                           const QList<Rig::MorphTarget> &ofTwin)
{
    QStringList names;
    for (const Rig::MorphTarget &target : targets)
        names.append(target.name);
    const QList<int> twins = twinsOf(names);
    const QList<ChannelComponent> original = channel.components();
    QList<ChannelComponent> components = original;
    for (qsizetype i = 0; i < meaning.components.size(); ++i) {
        const qsizetype own = meaning.components[i];
        const qsizetype twin = meaning.components[twins[i]];
        if (own >= 0 && !names[i].isEmpty() && channel.name().endsWith(names[i])
            && original.size() == 1) {
            channel.setName(channel.name().chopped(names[i].size()) + ofTwin[twins[i]].name);
            return channel;
        }
        if (own >= 0 && twin >= 0)
            components[own].setKeyFrames(original[twin].keyFrames());
    }
    return withComponents(channel, components);
}

class ClipMirror
{
public:
    ClipMirror(const PoseBinding &binding, const Symmetry &symmetry)
        : m_binding(binding),
          m_clip(binding.clip()),
          m_rig(symmetry.reference.rig()),
          m_symmetry(symmetry),
          m_reflection(symmetry)
    {
        for (const PoseBinding::Drive &drive : binding.drives()) {
            const MirroredPart role = drive.meaning.role;
            if (role != MirroredPart::Weights)
                m_parts[{drive.node, role == MirroredPart::Euler ? MirroredPart::Rotation : role}]
                    .append(drive);
        }
    }

    Result<QList<Channel>> channels() const
    {
        // Channels that are joined leave an empty place.
        QList<std::optional<Channel>> images;
        for (const Channel &channel : m_clip.channels()) {
            const int node = m_binding.nodeOf(images.size());
            if (!m_rig.parts().humanoid.isEmpty() && (isGaze(channel) || isExpression(channel)))
                images.append(mirroredFaceChannel(channel));
            else
                images.append(node < 0 ? channel : movedTo(m_symmetry.twins[node], channel, node));
        }
        for (const PoseBinding::Drive &drive : m_binding.drives()) {
            const int twin = m_symmetry.twinFor(drive);
            images[drive.channel].reset();
            if (drive.meaning.role == MirroredPart::Weights) {
                images[drive.channel] =
                    movedTo(twin,
                            withMirroredMorphs(m_clip.channels()[drive.channel], drive.meaning,
                                               m_rig.nodes()[drive.node].morphTargets,
                                               m_rig.nodes()[twin].morphTargets),
                            drive.node);
            }
        }
        for (const auto &[place, drives] : m_parts) {
            const auto [node, part] = place;
            const Result<Channel> image = imageOf(node, part, drives);
            if (!image)
                return image.diagnostics();
            images[drives.first().channel] = movedTo(m_symmetry.twins[node], *image, node);
        }
        QList<Channel> all;
        for (const std::optional<Channel> &image : std::as_const(images)) {
            if (image)
                all.append(*image);
        }
        return all + imagesOfRest();
    }

    Diagnostics warnings() const
    {
        QList<Channel> alone;
        QList<Channel> askew;
        for (const auto &[place, drives] : m_parts) {
            const Channel &channel = m_clip.channels()[drives.first().channel];
            const Tracks tracks = tracksOf(channel);
            const Numbers rest = partOf(m_rig.nodes()[place.first].rest, place.second);
            const bool rests = isWhole(drives) && std::ranges::all_of(tracks, &Track::standsStill)
                && isSameValue(channel.valueAt(0).numbers(), rest);
            if (!rests && m_symmetry.loners.contains(place.first))
                alone.append(channel);
            if (!rests && place.second == MirroredPart::Scale
                && !m_reflection.twinAxesOf(place.first) && !scalesEvenly(drives))
                askew.append(channel);
        }
        Diagnostics warnings;
        const auto warn = [&warnings](const QString &text) {
            warnings.append(Diagnostic::warning("mirroring: " + text));
        };
        if (m_symmetry.planeIsGuessed && !m_parts.empty()) {
            const QVector3D left = m_symmetry.normal;
            warn(
                QString::asprintf("the rig does not show where its sides are, so they are taken to "
                                  "lie along (%.2g, %.2g, %.2g); name a pair of nodes as in Wing.L "
                                  "and Wing.R",
                                  std::abs(left.x()) < 1e-3F ? 0 : left.x(),
                                  std::abs(left.y()) < 1e-3F ? 0 : left.y(),
                                  std::abs(left.z()) < 1e-3F ? 0 : left.z()));
        } else if (!alone.isEmpty()) {
            warn("these have no twin, by name or by place, and stay on their side: "
                 + listOfChannels(alone));
        }
        if (!m_symmetry.lopsided.isEmpty() && !m_parts.empty()) {
            const int node = m_symmetry.lopsided.first();
            warn(QStringLiteral(
                     "at rest \"%1\" is no mirror image of \"%2\", so each side only moves "
                     "from its own rest as the other did")
                     .arg(m_rig.channelNode(node), m_rig.channelNode(m_symmetry.twins[node])));
        }
        if (!askew.isEmpty())
            warn("the twins' axes lie otherwise, so these stretch another way: "
                 + listOfChannels(askew));
        return warnings;
    }

private:
    using Drives = QList<PoseBinding::Drive>;

    static bool isSameValue(const Numbers &a, const Numbers &b)
    {
        const bool isRotation = a.size() == 4;
        return distanceBetween(a, b, isRotation)
            <= 5e-5 * (isRotation ? 1 : std::hypot(a[0], a[1], a[2]));
    }

    static bool isWhole(const Drives &drives)
    {
        const ChannelMeaning &meaning = drives.first().meaning;
        return drives.size() == 1
            && (meaning.role == MirroredPart::Rotation
                || (meaning.role != MirroredPart::Euler
                    && meaning.components == QList<qsizetype>{0, 1, 2}));
    }

    bool scalesEvenly(const Drives &drives) const
    {
        const Channel &channel = m_clip.channels()[drives.first().channel];
        return drives.first().meaning.components == QList<qsizetype>{0, 0, 0}
        || (isWhole(drives)
            && std::ranges::all_of(channel.components()[0].keyFrames(), [&](const KeyFrame &key) {
                   const Numbers size = channel.valueAt(key.time()).numbers();
                   return isSameValue(size, {size[0], size[0], size[0]});
               }));
    }

    Channel movedTo(int twin, Channel channel, int node) const
    {
        if (twin == node)
            return channel;
        channel.setNode(m_rig.channelNode(twin));
        const int joint = channel.jointIndex();
        const auto skin = std::ranges::find_if(m_rig.skins(), [=](const Rig::Skin &one) {
            return one.joints.value(joint, -1) == node;
        });
        channel.setJointIndex(skin == m_rig.skins().end() ? -1 : int(skin->joints.indexOf(twin)));
        return channel;
    }

    Channel plainChannel(int node, MirroredPart part, const QList<QList<KeyFrame>> &keys) const
    {
        const ChannelType type = keys.size() == 4 ? ChannelType::Quaternion : ChannelType::Vector3D;
        Channel channel(std::array{"Location", "Rotation", "Scale"}[size_t(part)], type,
                        namedComponents(type, keys));
        channel.setNode(m_rig.channelNode(node));
        channel.setJointIndex(int(m_rig.skins().value(0).joints.indexOf(node)));
        return channel;
    }

    Result<Channel> imageOf(int node, MirroredPart part, const Drives &drives) const
    {
        const LinearMap map = m_reflection.mapOf(node, part);
        const auto exact = isWhole(drives)
            ? mappedChannel(m_clip.channels()[drives.first().channel], map, m_clip.tolerance(),
                            m_clip.length())
            : std::nullopt;
        return exact ? *exact : fittedImageOf(node, part, drives, map);
    }

    /// For Euler angles, single axes and the like.
    Result<Channel> fittedImageOf(int node, MirroredPart part, const Drives &drives,
                                  const LinearMap &map) const
    {
        QList<Channel> own;
        for (const PoseBinding::Drive &drive : drives)
            own.append(m_clip.channels()[drive.channel]);
        const Result<AnimationClip> unrolled = withoutExtrapolation(withChannels(m_clip, own));
        if (!unrolled)
            return unrolled.diagnostics();
        const PoseBinding binding(*unrolled, m_rig);
        const Function valueAt = [&](double time) {
            return map(partOf(binding.poseAt(time).placement(node), part));
        };
        const QList<float> corners = cornerTimesOf(binding);
        Extent extent;
        for (const float time : subdivided(corners, 0.1, 4, 100)) {
            const Numbers value = valueAt(time);
            for (qsizetype i = 0; i < value.size(); ++i)
                extent.include(i, value[i]);
        }
        const bool turns = part == MirroredPart::Rotation;
        const double tolerance = extent.absolute(
            turns ? ChannelType::Quaternion : ChannelType::Vector3D, m_clip.tolerance());
        KeyWriter writer(tolerance);
        writer.append(Span::constant(0, 0, valueAt(0), turns));
        for (qsizetype i = 1; i < corners.size(); ++i) {
            const FitSettings settings{.tolerance = tolerance,
                                       .rotation = turns,
                                       .resolution = (corners[i] - corners[i - 1]) / 256,
                                       .maximumSpans = 100'000};
            if (fit(valueAt, corners[i - 1], corners[i], settings, writer.sink())
                != FitStatus::Done)
                return tooManyKeys(own.first());
        }
        return plainChannel(node, part, writer.keys());
    }

    /// Where the rest pose is uneven, what the clip leaves at rest has an image that is not.
    QList<Channel> imagesOfRest() const
    {
        QList<Channel> channels;
        for (const int node : m_parts.empty() ? QList<int>() : m_rig.order()) {
            const int twin = m_symmetry.twins[node];
            for (const auto part :
                 {MirroredPart::Translation, MirroredPart::Rotation, MirroredPart::Scale}) {
                const Numbers image =
                    m_reflection.mapOf(node, part)(partOf(m_rig.nodes()[node].rest, part));
                if (m_parts.contains({node, part})
                    || isSameValue(image, partOf(m_rig.nodes()[twin].rest, part)))
                    continue;
                QList<QList<KeyFrame>> keys;
                for (const double number : image)
                    keys.append({KeyFrame(0, number, Interpolation::Linear)});
                channels.append(plainChannel(twin, part, keys));
            }
        }
        return channels;
    }

    const PoseBinding &m_binding;
    const AnimationClip &m_clip;
    Rig m_rig;
    const Symmetry &m_symmetry;
    Reflection m_reflection;
    std::map<std::pair<int, MirroredPart>, Drives> m_parts;
};

/// Enough of them to tell how a person stands.
QList<Pose> somePosesOf(const PoseBinding &binding)
{
    constexpr qsizetype MostPoses = 300;
    const QList<float> times = subdivided(cornerTimesOf(binding), 1.0 / 30, 1, 30);
    QList<Pose> poses;
    for (qsizetype i = 0; i < times.size(); i += 1 + times.size() / MostPoses)
        poses.append(binding.poseAt(times[i]));
    return poses;
}

Result<AnimationClip> mirrorImageOf(const AnimationClip &clip)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const PoseBinding binding(clip, clip.rig());
    const Symmetry symmetry = Symmetry::of(clip.rig(), somePosesOf(binding));
    const ClipMirror mirror(binding, symmetry);
    Result<QList<Channel>> channels = mirror.channels();
    Diagnostics warnings = mirror.warnings();

    QList<Channel> strays;
    for (qsizetype i = 0; i < clip.channels().size(); ++i) {
        const Channel &channel = clip.channels()[i];
        if (binding.nodeOf(i) < 0 && !channel.node().isEmpty())
            strays.append(channel);
    }
    if (!strays.isEmpty()) {
        warnings.append(Diagnostic::warning(
            "mirroring: these are about no node of the rig, and stay as they are: "
            + listOfChannels(strays)));
    }
    // Channels without a node move the whole, as if it hung from one more.
    if (channels && clip.rig().parts().subject < 0) {
        const Rig whole = *Rig::create({.nodes = {Rig::Node()}, .subject = 0});
        QList<Channel> ofWhole = *channels;
        QList<Channel> ofNodes = *channels;
        const auto movesWhole = [](const Channel &channel) {
            return channel.node().isEmpty() && channel.jointIndex() < 0 && meaningOf(channel);
        };
        ofWhole.removeIf(std::not_fn(movesWhole));
        ofNodes.removeIf(movesWhole);
        AnimationClip part = withChannels(clip, ofWhole);
        part.setRig(whole);
        const auto images =
            ClipMirror(PoseBinding(part, whole), {Pose(whole), symmetry.normal, {0}}).channels();
        channels = images ? Result(ofNodes + *images) : images;
    }
    if (!channels)
        return channels.diagnostics();
    const Result<AnimationClip> result = validated(withChannels(clip, *channels));
    return result ? Result(*result, warnings) : result;
}

} // namespace

Result<AnimationClip> mirrored(const AnimationClip &clip)
{
    if (clip.rig().isNull())
        return Diagnostic::error("cannot mirror: the clip has no rig; read it from glTF or BVH");
    return withinMemory([&clip] { return mirrorImageOf(clip); });
}

} // namespace ClipKit
