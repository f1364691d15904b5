#include "rig/posebinding.h"

#include "clip/nearestname.h"
#include "clip/tracks.h"
#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

QString whyItMovesNoNode(const Channel &channel, const Rig::Node &node)
{
    QStringList names{"Location", "Rotation", "Scale"};
    for (const Rig::MorphTarget &target : node.morphTargets)
        names << "Weights" << target.name << "blendShape." + target.name;
    names.removeAll(channel.name());
    return QStringLiteral("that node has nothing of this name that takes a %1")
               .arg(typeName(channel.type()))
        + suggestion(channel.name(), names);
}

} // namespace

PoseBinding::PoseBinding(const AnimationClip &clip, const Rig &rig) : m_clip(clip), m_rest(rig)
{
    NodeFinder finder(rig, clip.rig());
    QHash<int, qsizetype> turnOfNode;
    for (const Channel &channel : clip.channels()) {
        const qsizetype index = m_nodes.size();
        const Result<int> node = finder.find(channel);
        m_nodes.append(node ? *node : -1);
        const auto meaning =
            node ? meaningOf(channel, rig.nodes()[*node].morphTargets) : std::nullopt;
        if (meaning) {
            addMoves(m_drives.emplace_back(Drive{index, *node, *meaning}), turnOfNode);
            continue;
        }
        const QString cause =
            node ? whyItMovesNoNode(channel, rig.nodes()[*node]) : node.errorString();
        m_warnings.append(notPlayed(channel, cause, index));
    }
}

void PoseBinding::addMoves(const Drive &drive, QHash<int, qsizetype> &turnOfNode)
{
    using Role = ChannelMeaning::Role;
    const auto &[channel, node, meaning] = drive;
    if (meaning.role == Role::Euler && !turnOfNode.contains(node)) {
        turnOfNode.insert(node, m_turns.size());
        const Move none{-1, 0, 0};
        m_turns.append({Pose::rotationIndex(node),
                        {none, none, none},
                        m_rest.placement(node).rotation.toEulerAngles()});
    }
    const size_t first = meaning.role == Role::Translation ? m_rest.translationIndex(node)
        : meaning.role == Role::Scale                      ? m_rest.scaleIndex(node)
        : meaning.role == Role::Weights                    ? m_rest.weightsIndex(node)
                                                           : Pose::rotationIndex(node);
    const QList<qsizetype> components =
        meaning.role == Role::Rotation ? QList<qsizetype>{0, 1, 2, 3} : meaning.components;
    for (qsizetype i = 0; i < components.size(); ++i) {
        const Move move{channel, components[i], first + size_t(i), float(meaning.factor)};
        if (move.component >= 0 && meaning.role == Role::Euler)
            m_turns[turnOfNode[node]].angles[size_t(i)] = move;
        else if (move.component >= 0)
            m_moves.append(move);
    }
}

Pose PoseBinding::poseAt(double seconds) const
{
    QList<ChannelValue> values(m_nodes.size());
    for (const Drive &drive : m_drives)
        values[drive.channel] = m_clip.channels()[drive.channel].valueAt(seconds);
    Pose pose = m_rest;
    for (const Move &move : m_moves)
        pose.numbers()[move.to] = float(values[move.channel][move.component] * move.factor);
    for (const Turn &turn : m_turns) {
        QVector3D angles = turn.rest;
        for (int axis = 0; axis < 3; ++axis) {
            if (const Move &angle = turn.angles[size_t(axis)]; angle.channel >= 0)
                angles[axis] = float(values[angle.channel][angle.component]);
        }
        storeEulerAngles(angles, &pose.numbers()[turn.to]);
    }
    return pose;
}

void storeEulerAngles(QVector3D angles, float *rotation)
{
    const QQuaternion turn = QQuaternion::fromEulerAngles(angles);
    std::ranges::copy(std::array{turn.scalar(), turn.x(), turn.y(), turn.z()}, rotation);
}

} // namespace ClipKit::Internal
