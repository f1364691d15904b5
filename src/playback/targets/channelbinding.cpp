#include "playback/targets/channelbinding.h"

#include "clip/tracks.h"
#include "playback/targets/loaders.h"
#include "playback/targets/poseslot.h"
#include "playback/targets/propertylookup.h"
#include "playback/targets/scenelookup.h"
#include "rig/facechannels.h"
#include "rig/nodefinder.h"

#include <algorithm>
#include <map>

namespace ClipKit::Internal {
namespace {

/// Binds the channels of one clip to one object, and what is below it.
class ChannelBinder
{
public:
    ChannelBinder(const AnimationClip &clip, QObject *target)
        : m_clip(clip), m_target(target), m_holder(PoseHolder::of(target))
    {
    }

    /// No diagnostics, if the node may yet be made.
    Result<ChannelBinding> bind(qsizetype index, const QString &name, bool isOwnTarget)
    {
        const Channel &channel = m_clip.channels()[index];
        const bool isWhole = isAboutTheTarget(channel, m_clip.rig()) || (isOwnTarget && !m_holder);
        const bool mayBePose = m_holder && name == channel.name();
        if (mayBePose && !isWhole && poseSlot(index))
            return bindToPose(index);
        const bool isPointer = name.startsWith(u'/');
        if (mayBePose && (isPointer || !isWhole) && !poseSlot(index)) {
            if (const auto [object, own] =
                    m_holder->lookOf(name, m_pose->nodeOf(index), channel.type());
                object)
                return bindToObject(index, object, own);
        }
        const Result<ChannelBinding> binding =
            isWhole ? bindToObject(index, m_target, name) : bindBelow(index, name);
        if (binding)
            return binding;
        if (mayBePose && poseSlot(index))
            return bindToPose(index);
        const bool mayBeExpression = mayBePose && isExpression(channel);
        if (const auto [object, own] =
                mayBeExpression ? m_holder->expressionOf(name) : std::pair<QObject *, QString>();
            object) {
            ChannelBinding weight = *bindToObject(index, object, own);
            weight.hasRest = true;
            return weight;
        }
        if (m_holder && m_holder->animatedPose().rig().isNull() && (isPointer || !isWhole))
            return Diagnostics(); // it says why itself
        for (const QObject *loader : loaders()) {
            if (isLoading(loader))
                return Diagnostics();
        }
        if (mayBePose && !isWhole)
            return *std::ranges::find(m_pose->warnings(), index, &Diagnostic::channel);
        QString cause = binding.diagnostics().first().message;
        for (const QObject *loader : loaders()) {
            if (!adviceOnLoader(loader).isEmpty())
                cause = cause.section(u';', 0, 0) + adviceOnLoader(loader);
        }
        return notPlayed(channel, cause, index);
    }

    QObjectList loaders() const
    {
        return m_scene ? m_scene->loaders : m_holder ? QObjectList{m_target} : QObjectList();
    }

    /// Qt Quick 3D's importers start the file's animations by themselves.
    void takeOverFromImporter() const
    {
        if (!m_scene)
            return;
        // A timeline that is switched off puts the importer's numbers back.
        const bool hasStopped = stopTimelines();
        for (const auto &[node, rest] : m_scene->misplaced) {
            constexpr const char *Restored = "_clipkitRestored";
            if (!hasStopped && node->property(Restored).isValid())
                continue;
            node->setProperty(Restored, true);
            node->setProperty("scale", rest.scale);
            node->setProperty("rotation", rest.rotation);
        }
    }

private:
    bool stopTimelines() const
    {
        if (m_scene->timelines.isEmpty())
            return false;
        QSet<const QObject *> placed;
        for (int node = 0; node < m_scene->objects.size(); ++node) {
            const NodeTree::Node &known = m_scene->tree.nodes[node];
            const bool isNamedByFile = !known.alias.isEmpty();
            if (!m_finder->isPlaced(node) && !known.isOfSource
                && !(isNamedByFile && m_found.contains(node)))
                continue;
            placed.insert(m_scene->objects[node]);
            for (const QObject *morph : objectsInList(m_scene->objects[node], "morphTargets"))
                placed.insert(morph);
        }
        const auto movesModel = [&placed](const QObject *group) {
            return group && placed.contains(group->property("target").value<QObject *>());
        };
        bool hasStopped = false;
        for (QObject *timeline : m_scene->timelines) {
            if (std::ranges::none_of(objectsInList(timeline, "keyframeGroups"), movesModel))
                continue;
            for (QObject *animation : objectsInList(timeline, "animations"))
                animation->setProperty("running", false);
            hasStopped = hasStopped || timeline->property("enabled").toBool();
            timeline->setProperty("enabled", false);
        }
        return hasStopped;
    }

    bool poseSlot(qsizetype index)
    {
        if (!m_pose) {
            m_pose.emplace(m_clip, m_holder->animatedPose().rig());
            m_poseSlots = PoseSlot::allOf(*m_pose, *m_holder);
        }
        return m_poseSlots[index] != nullptr;
    }

    ChannelBinding bindToPose(qsizetype index) const
    {
        return {index,
                {.type = m_clip.channels()[index].type(),
                 .conversion = TargetProperty::Conversion::Pose,
                 .slot = PropertySlot(m_target, {}),
                 .pose = m_poseSlots[index]},
                true};
    }

    Result<ChannelBinding> bindToObject(qsizetype index, QObject *object, const QString &name) const
    {
        const Channel &channel = m_clip.channels()[index];
        const Rig &rig = m_clip.rig();
        const int own = rig.indexOf(channel.node());
        const auto property =
            findProperty(object, channel, name,
                         own < 0 ? QList<Rig::MorphTarget>() : rig.nodes()[own].morphTargets);
        if (!property)
            return property.diagnostics();
        const bool hasRest = object->inherits("Qt3DCore::QJoint") || rig.isJoint(own)
            || property->spread || (own >= 0 && m_scene && m_scene->tree.isImported);
        return ChannelBinding{index, *property, hasRest};
    }

    Result<ChannelBinding> bindBelow(qsizetype index, const QString &name)
    {
        if (!m_scene) {
            m_scene.emplace(m_target, m_clip.rig());
            m_finder.emplace(m_scene->tree, m_clip.rig());
        }
        const Result<int> node = m_finder->find(m_clip.channels()[index]);
        if (!node)
            return node.diagnostics();
        m_found.insert(*node);
        const auto binding = bindToObject(index, m_scene->objects[*node], name);
        return binding ? Result(*binding, node.diagnostics()) : binding;
    }

    const AnimationClip &m_clip;
    QObject *m_target;
    PoseHolder *m_holder;
    std::optional<Scene> m_scene;
    std::optional<NodeFinder> m_finder;
    QSet<int> m_found;
    std::optional<PoseBinding> m_pose;
    QList<std::shared_ptr<const PoseSlot>> m_poseSlots;
};

} // namespace

bool isAboutTheTarget(const Channel &channel, const Rig &rigOfClip)
{
    return channel.node().isEmpty() && channel.jointIndex() < 0 && rigOfClip.parts().subject < 0;
}

Bindings bindChannels(const AnimationClip &labelled, QObject *target,
                      const QList<ChannelTarget> &ownTargets, const QList<bool> &skip)
{
    const AnimationClip clip = withNodesOfTargets(labelled, ownTargets);
    std::map<QObject *, ChannelBinder> binders;
    Bindings bindings;
    for (qsizetype i = 0; i < clip.channels().size(); ++i) {
        if (skip.value(i))
            continue;
        const Channel &channel = clip.channels()[i];
        const ChannelTarget own = ownTargets.value(i);
        QObject *object = own.object ? own.object.data() : target;
        if (!object) {
            bindings.warnings.append(notPlayed(channel, "there is no target to animate", i));
            continue;
        }
        const auto binding =
            binders.try_emplace(object, clip, object)
                .first->second.bind(i, own.property.isEmpty() ? channel.name() : own.property,
                                    own.object && own.node.value_or(QString()).isEmpty());
        if (binding)
            bindings.channels.append(*binding);
        bindings.warnings += binding.diagnostics();
    }
    for (const auto &[object, binder] : binders) {
        bindings.loaders += binder.loaders();
        binder.takeOverFromImporter();
    }

    // A camera is aimed from wherever this frame has put it.
    std::stable_partition(
        bindings.channels.begin(), bindings.channels.end(), [](const ChannelBinding &binding) {
            return binding.property.conversion != TargetProperty::Conversion::CameraAim;
        });
    return bindings;
}

} // namespace ClipKit::Internal
