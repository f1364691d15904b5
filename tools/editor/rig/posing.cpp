#include "tools/editor/rig/posing.h"

#include "editor/clipdocument.h"
#include "rig/retarget/bonematch.h"

#include <ClipKit/TypedKeys>

#include <QtCore/QMimeData>
#include <QtGui/QClipboard>
#include <QtGui/QGuiApplication>

namespace ClipKit::EditorApp {

namespace {

/// A .clipkit file with one key in each channel.
constexpr QLatin1String PoseType("application/x-clipkit-pose");
constexpr std::array Parts{Part::Location, Part::Scale, Part::Rotation, Part::Weights};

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
    const Result<ClipFile> file =
        readClipData(clipboardHasPose() ? QGuiApplication::clipboard()->mimeData()->data(PoseType)
                                        : QByteArray(),
                     ClipFormat::Native);
    if (!file)
        return refuse(tr("The clipboard holds no pose."));
    AnimationClip copied = file->clips.value(0);
    copied.setRig(rig);
    const Result<AnimationClip> shown = mirror ? mirrored(copied) : copied;
    if (!shown)
        return refuse(shown.errorString());

    const Pose pose = PoseBinding(*shown, rig).poseAt(0);
    const QMap<int, int> twins =
        mirror ? Internal::BoneMatch::acrossSides(rig).sources : QMap<int, int>();
    const PoseBinding binding(copied, rig);
    QList<PoseChange> changes;
    for (const PoseBinding::Drive &drive : binding.drives()) {
        const Part part = partOf(drive.meaning.role);
        const int node = part == Part::Weights ? drive.node : twins.value(drive.node, drive.node);
        if (const NodePose wanted = PosedModel::poseIn(pose, node); needsKey(node, part, wanted))
            changes.append({node, part, wanted});
    }
    if (changes.isEmpty())
        return refuse(tr("The model has none of the nodes of the pose that was copied."));
    m_rig.key(mirror ? tr("Paste Mirrored") : tr("Paste Pose"), changes);
}

} // namespace ClipKit::EditorApp
