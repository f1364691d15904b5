#include "tools/editor/rig/posing.h"

#include "editor/clipdocument.h"
#include "rig/retarget/retarget.h"
#include "rig/retarget/symmetry.h"

#include <ClipKit/TypedKeys>

#include <QtCore/QMimeData>
#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

#include <map>
#include <set>

namespace ClipKit::EditorApp {

namespace {

/// A .clipkit file with one key in each channel.
constexpr QLatin1String PoseType("application/x-clipkit-pose");
constexpr std::array Parts{Part::Location, Part::Scale, Part::Rotation, Part::Weights};
/// Each is keyed by itself, at a cost that grows with the keys that there are.
constexpr size_t MostMoments = 200;

/// The clipboard's pose, or else its keys, from time 0 on.
std::optional<AnimationClip> copiedMotion()
{
    if (Posing::clipboardHasPose()) {
        const Result<ClipFile> file = readClipData(
            QGuiApplication::clipboard()->mimeData()->data(PoseType), ClipFormat::Native);
        return file ? std::optional(file->clips.value(0)) : std::nullopt;
    }
    ClipDocument scratch;
    return scratch.paste() ? std::optional(scratch.clip()) : std::nullopt;
}

struct DriveKey
{
    PoseBinding::Drive drive;
    KeyFrame key;
};

/// One key for each drive that has any at the moment.
std::map<double, QList<DriveKey>> keysByMoment(const PoseBinding &binding)
{
    std::map<double, QList<DriveKey>> moments;
    for (const PoseBinding::Drive &drive : binding.drives()) {
        const Channel &channel = binding.clip().channels()[drive.channel];
        std::map<double, KeyFrame> telling;
        for (const ChannelComponent &component : channel.components()) {
            for (const KeyFrame &key : component.keyFrames()) {
                // Of a channel's keys at one moment, one that has a shape speaks for all.
                if (KeyFrame &known = telling.try_emplace(key.time(), key).first->second;
                    known == KeyFrame(known.time(), known.value()))
                    known = key;
            }
        }
        for (auto &[time, key] : telling) {
            key.setInterpolation(key.interpolation().value_or(channel.interpolation()));
            moments[time].append({drive, key});
        }
    }
    return moments;
}

double slopeOf(const Editing::Curve &curve, qsizetype index, Editing::Side side)
{
    const KeyFrame &key = curve.key(index);
    const bool isLeft = side == Editing::Side::Left;
    if (const auto handle = isLeft ? key.leftHandle() : key.rightHandle();
        handle && handle->x() != key.time())
        return (handle->y() - key.value()) / (handle->x() - key.time());
    const double slope = (isLeft ? key.inTangent() : key.outTangent())
                             .value_or(curve.handle(index, side).value_or(Editing::Handle()).slope);
    return std::isfinite(slope) ? slope : 0;
}

/// Each key moved a little way along one of its handles. Mirroring that mirrors the handles.
AnimationClip alongHandles(AnimationClip clip, Editing::Side side)
{
    Editing::CurveSet curves;
    curves.reset(false);
    curves.update(clip);
    QList<Channel> channels = clip.channels();
    for (qsizetype channel = 0; channel < channels.size(); ++channel) {
        QList<ChannelComponent> components = channels[channel].components();
        for (const Editing::CurveId id : curves.idsOf(channel)) {
            QList<KeyFrame> keys;
            for (qsizetype i = 0; i < curves[id].keyCount(); ++i) {
                const double rise = slopeOf(curves[id], i, side)
                    * (side == Editing::Side::Left ? -HandleSeconds : HandleSeconds);
                keys.emplace_back(curves[id].keyTime(i), curves[id].keyValue(i) + rise,
                                  Interpolation::Linear);
            }
            components[id.component].setKeyFrames(keys);
        }
        channels[channel].setComponents(components);
    }
    clip.setChannels(channels);
    return clip;
}

} // namespace

QList<int> Posing::posableNodes() const
{
    const Rig &rig = m_rig.model().rig();
    QList<int> nodes = rig.order();
    nodes.removeIf([&](int node) {
        return !rig.skins().isEmpty() && !rig.isJoint(node) && m_rig.drivesOf(node).isEmpty();
    });
    return nodes;
}

void Posing::keyAllParts(const QString &text, const Pose &pose)
{
    QList<PoseChange> changes;
    for (const int node : m_rig.selection()) {
        for (const Part part : Parts) {
            if (part != Part::Weights || !pose.weights(node).empty())
                changes.append({node, part, PosedModel::poseIn(pose, node)});
        }
    }
    m_rig.key(text, changes);
}

void Posing::copyPose()
{
    AnimationClip clip;
    for (const int node : m_rig.selected() < 0 ? posableNodes() : m_rig.selection()) {
        for (const Part part : Parts) {
            const ChannelValue value = valueOf(part, m_rig.poseOf(node));
            if (value.size() == 0)
                continue;
            Channel channel = channelFromKeys(channelNameOf(part), value.type(), {{0, value}});
            channel.setNode(m_rig.model().rig().channelNode(node));
            clip.appendChannel(channel);
        }
    }
    const Result<QByteArray> text = writeClipData({{clip}}, ClipFormat::Native);
    if (!text) {
        m_rig.document().fail(text.errorString());
        return;
    }
    auto *data = new QMimeData;
    data->setData(PoseType, *text);
    QGuiApplication::clipboard()->setMimeData(data);
    Q_EMIT done(m_rig.selected() < 0 ? tr("Copied the whole pose")
                                     : tr("Copied the pose of %1").arg(m_rig.selectedLabel()));
}

bool Posing::clipboardHasPose()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    return data && data->hasFormat(PoseType);
}

/// A rotation always does, or the bone's next key would bend this pose too.
bool Posing::needsKey(int node, Part part, const NodePose &wanted) const
{
    const auto drivesIt = [part](const Drive &drive) { return partOf(drive.meaning.role) == part; };
    const ChannelValue value = valueOf(part, wanted);
    return part == Part::Rotation || std::ranges::any_of(m_rig.drivesOf(node), drivesIt)
        || Internal::distanceBetween(value.numbers(), valueOf(part, m_rig.poseOf(node)).numbers(),
                                     false)
        > 1e-5 * value.toVector3D().length() + 1e-7;
}

void Posing::pastePose(bool mirror)
{
    const auto refuse = [this](const QString &why) { m_rig.document().fail(why); };
    const Rig &rig = m_rig.model().rig();
    std::optional<AnimationClip> copied = copiedMotion();
    if (!copied)
        return refuse(tr("The clipboard holds no pose and no keys."));
    copied->setRig(rig);
    const auto moments = keysByMoment(PoseBinding(*copied, rig));
    if (moments.size() > MostMoments) {
        return refuse(tr("The keys lie on more than %1 moments. Use Mirror Animation for those.")
                          .arg(MostMoments));
    }
    const Result<AnimationClip> shown = mirror ? mirrored(*copied) : *copied;
    if (!shown)
        return refuse(shown.errorString());

    const PoseBinding motion(*shown, rig);
    const auto symmetry = mirror ? Internal::Symmetry::of(rig) : Internal::Symmetry();
    const bool areKeys = !clipboardHasPose();
    std::array<PoseBinding, 2> handles;
    for (const Editing::Side side : Editing::BothSides) {
        const AnimationClip along = alongHandles(*copied, side);
        handles[size_t(side)] = PoseBinding(mirror ? *mirrored(along) : along, rig);
    }
    QList<PoseChange> changes;
    for (const auto &[moment, keys] : moments) {
        const Pose pose = motion.poseAt(moment);
        for (const auto &[drive, key] : keys) {
            const Part part = partOf(drive.meaning.role);
            const int node = mirror ? symmetry.twinFor(drive) : drive.node;
            PoseChange change{node, part, PosedModel::poseIn(pose, node)};
            if (moments.size() > 1)
                change.time = m_rig.document().currentTime() + moment;
            else if (!needsKey(node, part, change.wanted))
                continue;
            change.like = areKeys ? std::optional(key) : std::nullopt;
            for (const Editing::Side side : Editing::BothSides) {
                if (!Editing::isAutomatic(key, side) && !Editing::isTaken(key, side))
                    change.alongHandles[size_t(side)] =
                        PosedModel::poseIn(handles[size_t(side)].poseAt(moment), node);
            }
            changes.append(change);
        }
    }
    if (changes.isEmpty())
        return refuse(tr("The model has none of the nodes that were copied."));
    m_rig.key(mirror ? tr("Paste Mirrored") : tr("Paste Pose"), changes);
}

} // namespace ClipKit::EditorApp
