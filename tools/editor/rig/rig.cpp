#include "tools/editor/rig/rig.h"

#include "editor/clipdocument.h"
#include "tools/editor/rig/standin.h"

#include <QtCore/QScopedValueRollback>

namespace ClipKit::EditorApp {

PosedModel::PosedModel(ClipDocument &document) : m_document(document)
{
    connect(&document, &ClipDocument::clipChanged, this, [this] {
        bind();
        // A paste or an undo can bring a node that the stand-in lacks.
        if (m_isStandIn && !m_clip.missingNodes().isEmpty())
            adopt(standInFor(m_document.clips()));
    });
    connect(&document, &ClipDocument::currentTimeChanged, this, &PosedModel::updatePose);
    connect(&document, &ClipDocument::selectionChanged, this, &PosedModel::followDocument);
    setModel({});
}

void PosedModel::setModel(std::optional<Model> model)
{
    m_isStandIn = !model;
    adopt(model ? std::move(*model) : standInFor(m_document.clips()));
    select(m_model.nodes.size() == 1 ? 0 : -1);
}

void PosedModel::adopt(Model model)
{
    m_model = std::move(model);
    m_joints.clear();
    for (const Model::Skin &skin : std::as_const(m_model.skins))
        m_joints.unite({skin.joints.begin(), skin.joints.end()});
    m_selected = -1;
    m_chosenByHand = false;
    m_clip = BoundClip(m_model, m_document.clip());
    m_pose = m_clip.poseAt(m_document.currentTime());
    Q_EMIT modelChanged();
    Q_EMIT selectedChanged();
    Q_EMIT motionChanged();
    Q_EMIT poseChanged();
}

void PosedModel::bind()
{
    m_clip = BoundClip(m_model, m_document.clip());
    Q_EMIT motionChanged();
    updatePose();
}

void PosedModel::updatePose()
{
    m_pose = m_clip.poseAt(m_document.currentTime());
    Q_EMIT poseChanged();
}

QString PosedModel::labelOf(int node) const
{
    const QString &name = m_model.nodes[node].name;
    if (!name.isEmpty())
        return m_isStandIn ? name.section(u'/', -1) : name;
    const qsizetype joint = m_model.lookup.joints.indexOf(node);
    return joint < 0 ? tr("Object") : tr("Joint %1").arg(joint);
}

void PosedModel::select(int node)
{
    if (node < 0 || node >= m_model.nodes.size())
        node = -1;
    const QScopedValueRollback selecting(m_selecting, true);
    const QList<Channel> channels = m_document.clip().channels();
    const auto own = std::ranges::find_if(channels, [&](const Channel &channel) {
        return node >= 0 && m_model.lookup.find(channel) == node;
    });
    if (node != m_selected)
        m_document.clearSelection();
    // The channels may know the node by a longer name.
    m_document.selectNode(own != channels.end() ? own->node() : m_model.nodes.value(node).name);
    if (own != channels.end() && node != m_selected)
        m_document.setCurrentCurve({own - channels.begin(), 0});
    if (m_selected == node && m_chosenByHand == (node >= 0))
        return;
    m_selected = node;
    m_chosenByHand = node >= 0;
    Q_EMIT selectedChanged();
}

void PosedModel::followDocument()
{
    const Editing::CurveId current = m_document.currentCurve();
    if (m_selecting || !m_document.curves().contains(current))
        return;
    const int node = m_model.lookup.find(m_document.curves()[current].channel());
    if (std::exchange(m_selected, node) != node)
        Q_EMIT selectedChanged();
}

QList<WantedKey> PosedModel::keysOfSelected(Part part, const NodePose &wanted) const
{
    Editing::ChannelAddress fresh{{}, m_model.nodes[m_selected].name};
    if (const QList<Drive> &drives = m_clip.drivesOf(m_selected); !drives.isEmpty()) {
        fresh = {{}, drives[0].channel.node(), drives[0].channel.jointIndex()};
    } else {
        // A SkeletonMapping goes by joint indices, which must all be of the skin that the clip
        // uses.
        const auto fitsClip = [this](const Model::Skin &skin) {
            return std::ranges::all_of(m_document.clip().channels(), [&](const Channel &channel) {
                return channel.jointIndex() < 0
                    || skin.joints.value(channel.jointIndex(), -1) == m_model.lookup.find(channel);
            });
        };
        const auto skin = std::ranges::find_if(m_model.skins, [&](const Model::Skin &candidate) {
            return candidate.joints.contains(m_selected) && fitsClip(candidate);
        });
        if (skin != m_model.skins.end())
            fresh.jointIndex = int(skin->joints.indexOf(m_selected));
        else if (m_isStandIn)
            fresh.jointIndex = int(m_model.lookup.joints.indexOf(m_selected));
    }
    return keysFor(part, m_clip.drivesOf(m_selected), fresh, m_document.currentTime(),
                   m_pose[m_selected], wanted);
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
    if (m_selected >= 0)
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
    if (m_selected >= 0)
        keyAllParts(tr("Key Pose"), m_pose.at(m_selected));
}

void PosedModel::keyRestPose()
{
    if (m_selected >= 0)
        keyAllParts(tr("Key Rest Pose"),
                    {m_model.nodes.at(m_selected).rest, m_model.nodes.at(m_selected).weights});
}

} // namespace ClipKit::EditorApp
