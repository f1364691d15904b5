#include "tools/editor/rig/posedmodel.h"

#include "editor/clipdocument.h"

namespace ClipKit::EditorApp {

PosedModel::PosedModel(ClipDocument &document) : m_document(document)
{
    connect(&document, &ClipDocument::clipChanged, this, [this] {
        const int before = selected();
        bind();
        // A paste or an undo can bring a node that the stand-in lacks.
        if (m_isStandIn && !missingNodesOf(m_binding).isEmpty()) {
            if (const Model wider = standInFor(m_document.clips()); wider.rig() != m_model.rig())
                return adopt(wider);
        }
        Q_EMIT motionChanged();
        Q_EMIT poseChanged();
        if (selected() != before)
            Q_EMIT selectedChanged();
    });
    connect(&document, &ClipDocument::currentTimeChanged, this, [this] {
        updatePose();
        Q_EMIT poseChanged();
    });
    connect(&document, &ClipDocument::selectedNodeChanged, this, &PosedModel::selectedChanged);
    setModel({});
}

void PosedModel::setModel(const Model &model)
{
    m_isStandIn = model.isNull();
    m_chosenByHand = false;
    m_document.selectAddress({});
    adopt(m_isStandIn ? standInFor(m_document.clips()) : model);
    select(m_model.rig().nodeCount() == 1 ? 0 : -1);
}

void PosedModel::adopt(const Model &model)
{
    m_model = model;
    bind();
    Q_EMIT modelChanged();
    Q_EMIT selectedChanged();
    Q_EMIT motionChanged();
    Q_EMIT poseChanged();
}

void PosedModel::bind()
{
    m_binding = PoseBinding(m_document.clip(), m_model.rig());
    m_finder.emplace(m_model.rig(), m_document.clip().rig());
    updatePose();
}

void PosedModel::updatePose()
{
    m_pose = m_binding.poseAt(m_document.currentTime());
    m_world.resize(size_t(m_model.rig().nodeCount()));
    computeWorld(m_pose, m_world);
}

QList<Drive> PosedModel::drivesOf(int node) const
{
    QList<Drive> drives;
    for (const PoseBinding::Drive &drive : m_binding.drives()) {
        if (drive.node == node)
            drives.append({m_binding.clip().channels()[drive.channel], drive.meaning});
    }
    return drives;
}

NodePose PosedModel::poseOf(int node) const
{
    const std::span<const float> weights = m_pose.weights(node);
    return {m_pose.placement(node), {weights.begin(), weights.end()}};
}

QString PosedModel::labelOf(int node) const
{
    const Rig &rig = m_model.rig();
    const QString name = m_isStandIn ? rig.nodes()[node].name : rig.channelNode(node);
    if (!name.isEmpty())
        return name;
    const qsizetype joint = rig.skins().value(0).joints.indexOf(node);
    return joint < 0 ? tr("Object") : tr("Joint %1").arg(joint);
}

int PosedModel::nodeAt(const Editing::ChannelAddress &address) const
{
    Channel channel;
    channel.setNode(address.node);
    channel.setJointIndex(address.jointIndex);
    const Result<int> found = m_finder->find(channel);
    return found ? *found : -1;
}

/// How the clip's channels know the node, or how a new one should.
Editing::ChannelAddress PosedModel::addressOf(int node) const
{
    const QList<Channel> &channels = m_binding.clip().channels();
    for (qsizetype i = 0; i < channels.size(); ++i) {
        if (m_binding.nodeOf(i) == node && !channels[i].name().startsWith(u'/'))
            return {{}, channels[i].node(), channels[i].jointIndex()};
    }
    const Rig &rig = m_model.rig();
    const bool isMadeUp = m_isStandIn && rig != m_binding.clip().rig();
    Editing::ChannelAddress address{{}, rig.channelNode(node), jointIndexOf(node)};
    if (!isMadeUp && nodeAt(address) == node)
        return address;
    QStringList path;
    for (int step = node; step >= 0 && step != rig.parts().subject; step = rig.parentOf(step))
        path.prepend(isMadeUp ? rig.nodes()[step].name : rig.channelNode(step));
    address.node = path.join(u'/');
    return address;
}

/// A SkeletonMapping goes by joint indices, which must all be of the skin that the clip uses.
int PosedModel::jointIndexOf(int node) const
{
    const QList<Channel> &channels = m_binding.clip().channels();
    for (const Rig::Skin &skin : m_model.rig().skins()) {
        bool fits = skin.joints.contains(node);
        for (qsizetype i = 0; fits && i < channels.size(); ++i) {
            fits = channels[i].jointIndex() < 0
                || skin.joints.value(channels[i].jointIndex(), -1) == m_binding.nodeOf(i);
        }
        if (fits)
            return int(skin.joints.indexOf(node));
    }
    return -1;
}

int PosedModel::selected() const
{
    const auto &address = m_document.selectedAddress();
    return address && m_finder ? nodeAt(*address) : -1;
}

void PosedModel::select(int node)
{
    const bool exists = node >= 0 && node < m_model.rig().nodeCount();
    const bool wasByHand = std::exchange(m_chosenByHand, exists);
    if (selected() != (exists ? node : -1) || !exists) {
        m_document.clearSelection();
        m_document.selectAddress(exists ? std::optional(addressOf(node)) : std::nullopt);
    }
    if (wasByHand != exists)
        Q_EMIT selectedChanged();
}

QList<WantedKey> PosedModel::keysOfSelected(Part part, const NodePose &wanted) const
{
    const int node = selected();
    return keysFor(part, m_model.rig().nodes()[node], drivesOf(node), addressOf(node),
                   m_document.currentTime(), poseOf(node), wanted);
}

void PosedModel::write(const QString &text, const QList<WantedKey> &keys)
{
    const bool ownStep = !m_document.isEditing();
    if (ownStep)
        m_document.beginEdit(text);
    const bool written = std::ranges::all_of(keys, [this](const WantedKey &key) {
        return m_document.setKey(key.address, key.time, key.value);
    });
    if (!written)
        m_document.cancelEdit();
    else if (ownStep)
        m_document.commitEdit();
}

void PosedModel::setKey(Part part, const NodePose &wanted)
{
    if (selected() >= 0)
        write(tr("Set Key"), keysOfSelected(part, wanted));
}

void PosedModel::keyAllParts(const QString &text, const NodePose &wanted)
{
    QList<WantedKey> keys;
    for (const Part part : {Part::Location, Part::Scale, Part::Rotation, Part::Weights}) {
        if (part != Part::Weights || !wanted.weights.isEmpty())
            keys.append(keysOfSelected(part, wanted));
    }
    write(text, keys);
}

void PosedModel::keyPose()
{
    if (selected() >= 0)
        keyAllParts(tr("Key Pose"), poseOf(selected()));
}

void PosedModel::keyRestPose()
{
    if (selected() < 0)
        return;
    const Rig::Node &node = m_model.rig().nodes()[selected()];
    NodePose rest{node.rest, {}};
    for (const Rig::MorphTarget &target : node.morphTargets)
        rest.weights.append(target.restWeight);
    keyAllParts(tr("Key Rest Pose"), rest);
}

} // namespace ClipKit::EditorApp
