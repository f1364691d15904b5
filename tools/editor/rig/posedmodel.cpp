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
        // Left behind, a pose's keys would be what Copy or Delete takes for the next pose.
        if (std::exchange(m_keysOfPose, {}) == m_document.selection())
            m_document.clearSelection();
        updatePose();
        Q_EMIT poseChanged();
    });
    connect(&document, &ClipDocument::selectedNodeChanged, this, &PosedModel::selectedChanged);
    connect(&document, &ClipDocument::editingChanged, this, [this] { m_beforeEdit = m_binding; });
    setModel({});
}

void PosedModel::setModel(const Model &model)
{
    m_isStandIn = model.isNull();
    m_chosenByHand = false;
    m_document.selectAddresses({});
    AnimationClip blank = m_document.blankClip();
    blank.setRig(model.rig());
    m_document.setBlankClip(blank);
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

QList<Drive> PosedModel::drivesIn(const PoseBinding &binding, int node)
{
    QList<Drive> drives;
    for (const PoseBinding::Drive &drive : binding.drives()) {
        if (drive.node == node)
            drives.append({binding.clip().channels()[drive.channel], drive.meaning});
    }
    return drives;
}

NodePose PosedModel::poseIn(const Pose &pose, int node)
{
    const std::span<const float> weights = pose.weights(node);
    return {pose.placement(node), {weights.begin(), weights.end()}};
}

Editing::Angles PosedModel::anglesOf(int node) const
{
    const double time = m_document.currentTime();
    const Editing::CurveSet &curves = m_document.curves();
    for (const auto &[channel, driven, meaning] : m_binding.drives()) {
        if (driven != node)
            continue;
        if (meaning.role == ChannelMeaning::Role::Euler) {
            const QVector3D angles =
                anglesAt(drivesOf(node), time, m_model.rig().nodes()[node].rest);
            return {angles.x(), angles.y(), angles.z()};
        }
        if (curves.contains({channel, 0}) && curves[{channel, 0}].isAngle()) {
            return {curves[{channel, 0}].valueAt(time), curves[{channel, 1}].valueAt(time),
                    curves[{channel, 2}].valueAt(time)};
        }
    }
    return Editing::anglesOf(Internal::Rotation::of(m_pose.placement(node).rotation), {});
}

bool PosedModel::isCharacter() const
{
    return m_model.rig().nodeCount() > 8;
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
    const auto &addresses = m_document.selectedAddresses();
    return !addresses.isEmpty() && m_finder ? nodeAt(addresses.last()) : -1;
}

QList<int> PosedModel::selection() const
{
    QList<int> nodes;
    for (const Editing::ChannelAddress &address : m_document.selectedAddresses())
        nodes.append(nodeAt(address));
    nodes.removeAll(-1);
    return nodes;
}

QString PosedModel::selectedLabel() const
{
    const qsizetype others = m_document.selectedAddresses().size() - 1;
    if (selected() < 0)
        return {};
    return others > 0 ? tr("%1 and %2 more").arg(labelOf(selected()), QString::number(others))
                      : labelOf(selected());
}

void PosedModel::selectNodes(QList<int> nodes)
{
    nodes.removeIf([this](int node) { return node < 0 || node >= m_model.rig().nodeCount(); });
    const bool wasByHand = std::exchange(m_chosenByHand, !nodes.isEmpty());
    // Emptiness first: Qt 6.4 compares two empty lists by handing memcmp() null pointers.
    if (nodes.isEmpty() || selection() != nodes) {
        QList<Editing::ChannelAddress> addresses;
        for (const int node : std::as_const(nodes))
            addresses.append(addressOf(node));
        m_document.clearSelection();
        m_document.selectAddresses(addresses);
    }
    if (wasByHand != m_chosenByHand)
        Q_EMIT selectedChanged();
}

void PosedModel::toggle(int node)
{
    QList<int> nodes = selection();
    if (!nodes.removeOne(node))
        nodes.append(node);
    selectNodes(nodes);
}

/// From a key to the one on its channel among those that lie along its handle.
static std::optional<Internal::Numbers>
slopesTowards(const WantedKey &key, const QList<WantedKey> &along, Editing::Side side)
{
    const auto next = std::ranges::find(along, key.address.name,
                                        [](const WantedKey &other) { return other.address.name; });
    if (next == along.end())
        return {};
    Internal::Numbers slopes = next->value.numbers();
    if (key.value.type() == ChannelType::Quaternion)
        slopes = Internal::Rotation::of(slopes)
                     .alignedTo(Internal::Rotation::of(key.value.numbers()))
                     .numbers();
    for (qsizetype i = 0; i < slopes.size(); ++i)
        slopes[i] = (slopes[i] - key.value[i])
            / (side == Editing::Side::Left ? -HandleSeconds : HandleSeconds);
    return slopes;
}

void PosedModel::key(const QString &text, const QList<PoseChange> &changes)
{
    const PoseBinding &base = m_document.isEditing() ? m_beforeEdit : m_binding;
    double time = m_document.currentTime();
    Pose present = base.poseAt(time);
    QList<WantedKey> keys;
    for (const PoseChange &change : changes) {
        const std::optional<double> ownTime = change.time;
        if (const double next = ownTime.value_or(m_document.currentTime()); next != time)
            present = base.poseAt(time = next);
        const auto keysTo = [&](const NodePose &wanted) {
            return keysFor(change.part, m_model.rig().nodes()[change.node],
                           drivesIn(base, change.node), addressOf(change.node), time,
                           poseIn(present, change.node), wanted);
        };
        for (WantedKey key : keysTo(change.wanted)) {
            key.fallsOff = !ownTime;
            key.isSelected = change.isSelected;
            key.like = change.like;
            for (const Editing::Side side : Editing::BothSides) {
                if (const auto &along = change.alongHandles[size_t(side)])
                    key.slopes[size_t(side)] = slopesTowards(key, keysTo(*along), side);
            }
            keys.append(key);
        }
    }
    m_document.reviseEdit();
    if (!m_document.setKeys(text, keys))
        m_document.cancelEdit();
    m_keysOfPose = m_document.selection();
    Q_EMIT keyed();
}

} // namespace ClipKit::EditorApp
