#include "formats/cliprig.h"

#include "clip/tracks.h"
#include "formats/gltf/gltftables.h"
#include "rig/channelmeaning.h"
#include "rig/nodefinder.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// "Smile" for the channels "blendShape.Smile" and "Weights.Smile".
QString morphTargetNamedBy(const Channel &channel)
{
    const QString name = channel.name().section(u'.', 1);
    return !meaningOf(channel) && meaningOf(channel, {{name}}) ? name : QString();
}

class RigGrower
{
public:
    RigGrower(const Rig &rig, Writing &writing)
        : m_given(rig), m_parts(rig.parts()), m_writing(writing)
    {
    }

    QList<int> nodesOf(const AnimationClip &clip)
    {
        NodeFinder finder(m_given, clip.rig());
        QList<int> nodes;
        for (const Channel &channel : clip.channels()) {
            const Result<int> found = finder.find(channel);
            const bool needsNode = meaningOf(channel) || isVisibility(channel)
                || !morphTargetNamedBy(channel).isEmpty();
            nodes.append(found ? *found : needsNode ? bareNodeOf(channel) : -1);
            if (nodes.last() >= 0)
                addMorphTargets(channel, m_parts.nodes[nodes.last()].morphTargets);
        }
        return nodes;
    }

    Rig finish()
    {
        // A clip's target is the node without a name, and names are looked up below it.
        const int subject = m_bare.value(QString(), -1);
        for (int node = m_given.nodeCount(); node < m_parts.nodes.size(); ++node)
            (subject < 0 || node == subject ? m_parts.roots : m_parts.nodes[subject].children) +=
                node;
        return valueOrRefuse(Rig::create(m_parts));
    }

private:
    int bareNodeOf(const Channel &channel)
    {
        QString name = channel.node();
        if (channel.jointIndex() >= 0) {
            m_writing.note("dropped joint indices, for want of a model with a skin", channel);
            if (name.isEmpty())
                name = QStringLiteral("joint_%1").arg(channel.jointIndex());
        }
        if (!m_bare.contains(name)) {
            m_bare.insert(name, int(m_parts.nodes.size()));
            m_parts.nodes.append({name});
        }
        return m_bare[name];
    }

    static void addMorphTargets(const Channel &channel, QList<Rig::MorphTarget> &targets)
    {
        if (const auto meaning = meaningOf(channel)) {
            if (meaning->role == ChannelMeaning::Role::Weights && targets.isEmpty())
                targets.resize(channel.components().size());
        } else if (const QString name = morphTargetNamedBy(channel);
                   !name.isEmpty() && !meaningOf(channel, targets)) {
            targets.append({name});
        }
    }

    Rig m_given;
    Rig::Parts m_parts;
    Writing &m_writing;
    QHash<QString, int> m_bare;
};

} // namespace

QList<Result<int>> nodesIn(const Rig &rig, const AnimationClip &clip)
{
    NodeFinder finder(rig, clip.rig());
    QList<Result<int>> nodes;
    for (const Channel &channel : clip.channels())
        nodes.append(finder.find(channel));
    return nodes;
}

ClipRig rigForWriting(const QList<AnimationClip> &clips, Writing &writing)
{
    const auto rigged =
        std::ranges::find_if(clips, [](const AnimationClip &clip) { return !clip.rig().isNull(); });
    RigGrower grower(rigged == clips.end() ? Rig() : rigged->rig(), writing);
    QList<QList<int>> nodes;
    for (const AnimationClip &clip : clips)
        nodes.append(grower.nodesOf(clip));
    return {grower.finish(), nodes};
}

} // namespace ClipKit::Internal
