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
    addTo([this](qsizetype) { return &m_route; }, firsts());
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

std::vector<uint32_t> PoseBinding::firsts() const
{
    std::vector<uint32_t> firsts{0};
    for (const Channel &channel : m_clip.channels())
        firsts.push_back(firsts.back() + uint32_t(numberCountOf(channel)));
    return firsts;
}

void PoseBinding::addTo(const std::function<Route *(qsizetype)> &routeOf,
                        std::span<const uint32_t> firsts, uint32_t offset) const
{
    const auto from = [firsts](const Move &move) {
        return firsts[size_t(move.channel)] + uint32_t(move.component);
    };
    for (const Move &move : m_moves) {
        Route *route = routeOf(move.channel);
        if (route && move.to >= m_rest.translationIndex(0))
            route->addNumber(move.channel, from(move), offset + uint32_t(move.to), move.factor);
        else if (route && move.component == 0)
            route->addTurn(move.channel, from(move), offset + uint32_t(move.to));
    }
    for (const Turn &turn : m_turns) {
        std::array<Route *, 3> routes{};
        std::array<uint32_t, 3> angles{};
        for (size_t axis = 0; axis < 3; ++axis) {
            const Move &angle = turn.angles[axis];
            routes[axis] = angle.channel < 0 ? nullptr : routeOf(angle.channel);
            angles[axis] = routes[axis] ? from(angle) : Route::NoAngle;
        }
        for (size_t axis = 0; axis < 3; ++axis) {
            if (routes[axis] && std::count(routes.begin(), &routes[axis], routes[axis]) == 0)
                routes[axis]->addAngles(turn.angles[axis].channel, angles,
                                        offset + uint32_t(turn.to), turn.rest);
        }
    }
}

Pose PoseBinding::poseAt(double seconds) const
{
    const std::vector<uint32_t> starts = firsts();
    std::vector<float> values(starts.back());
    for (const Drive &drive : m_drives) {
        const ChannelValue value = m_clip.channels()[drive.channel].valueAt(seconds);
        const uint32_t first = starts[size_t(drive.channel)];
        for (uint32_t i = first; i < starts[size_t(drive.channel) + 1]; ++i)
            values[i] = float(value[i - first]);
    }
    Pose pose = m_rest;
    m_route.apply(values.data(), pose.numbers().data());
    return pose;
}

} // namespace ClipKit::Internal
