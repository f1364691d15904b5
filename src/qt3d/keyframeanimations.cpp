#include "qt3d/keyframeanimations.h"

#include "clip/componentnames.h"
#include "clip/extent.h"
#include "clip/nearestname.h"
#include "clip/validation.h"
#include "curve/keywriter.h"
#include "motion/shaping/operations/clipoperations.h"
#include "motion/timeline/leg.h"
#include "playback/targets/scenelookup.h"

#include <Qt3DAnimation/QAnimationController>
#include <Qt3DAnimation/QKeyframeAnimation>
#include <Qt3DCore/QEntity>
#include <QtCore/QSet>

namespace ClipKit {
namespace {

using namespace Internal;
using Qt3DAnimation::QAnimationController;
using Qt3DAnimation::QAnimationGroup;
using Qt3DAnimation::QKeyframeAnimation;

struct KeyframeGroup
{
    QString name;
    QList<Qt3DAnimation::QAbstractAnimation *> animations;
};

/// Below an entity they are grouped by name, as a controller would.
QList<KeyframeGroup> keyframeGroupsOf(QObject *source)
{
    if (auto *animation = qobject_cast<Qt3DAnimation::QAbstractAnimation *>(source))
        return {{animation->animationName(), {animation}}};
    if (auto *group = qobject_cast<QAnimationGroup *>(source))
        return {{group->name(), group->animationList()}};
    QList<KeyframeGroup> groups;
    if (auto *controller = qobject_cast<QAnimationController *>(source)) {
        for (QAnimationGroup *group : controller->animationGroupList())
            groups += keyframeGroupsOf(group);
        return groups;
    }
    if (const auto *loader = qobject_cast<Qt3DCore::QComponent *>(source))
        source = loader->entities().value(0);
    if (!qobject_cast<Qt3DCore::QEntity *>(source))
        return {};
    for (auto *animation : source->findChildren<Qt3DAnimation::QAbstractAnimation *>()) {
        auto group = std::ranges::find(groups, animation->animationName(), &KeyframeGroup::name);
        if (group == groups.end())
            group = groups.insert(groups.cend(), {animation->animationName(), {}});
        group->animations.append(animation);
    }
    return groups;
}

QString nodeOfAnimation(const QKeyframeAnimation &animation)
{
    const Qt3DCore::QTransform *target = animation.target();
    if (!animation.targetName().isEmpty() || !target)
        return animation.targetName();
    const Qt3DCore::QEntity *entity = target->entities().value(0);
    return entity && !entity->objectName().isEmpty() ? entity->objectName() : target->objectName();
}

QString faultOfAnimation(const QKeyframeAnimation &animation)
{
    const QList<float> positions = animation.framePositions();
    if (positions.isEmpty() || positions.size() != animation.keyframeList().size())
        return QStringLiteral("it has %1 framePositions and %2 keyframes; give it one of each for "
                              "every key")
            .arg(positions.size())
            .arg(animation.keyframeList().size());
    if (!std::ranges::all_of(positions, [](float position) { return std::isfinite(position); })
        || !std::ranges::is_sorted(positions))
        return QStringLiteral("its framePositions must be finite, and in order");
    if (animation.keyframeList().contains(nullptr))
        return QStringLiteral("one of its keyframes is null");
    return faultOf(animation.easing());
}

Channel channelOfKeyframes(const char *name, const QList<double> &times,
                           const QList<ChannelValue> &values, const QEasingCurve &easing,
                           Tolerance tolerance)
{
    const ChannelType type = values.first().type();
    Extent extent;
    QList<QList<Numbers>> cells;
    for (const ChannelValue &value : values) {
        cells.append(cellValues(value));
        for (qsizetype i = 0; i < value.size(); ++i)
            extent.include(i, value[i]);
    }
    const double absolute = extent.absolute(type, tolerance) / 4;
    QList<QList<KeyFrame>> keys;
    for (qsizetype cell = 0; cell < cells.first().size(); ++cell) {
        KeyWriter writer(absolute);
        for (qsizetype i = 1; i < times.size(); ++i) {
            const Tween tween{cells[i - 1][cell], cells[i][cell], &easing, false, true};
            if (times[i - 1] < times[i])
                tween.spans(times[i - 1], times[i], times[i - 1], times[i], absolute,
                            writer.sink());
        }
        writer.append(Span::constant(times.last(), times.last(), cells.last()[cell],
                                     type == ChannelType::Quaternion));
        keys += writer.keys();
    }
    return {QLatin1String(name), type, namedComponents(type, keys)};
}

/// A position is `scale` times the seconds, plus `offset`.
Result<AnimationClip> clipOfAnimation(const QKeyframeAnimation &animation, double scale,
                                      double offset, Tolerance tolerance)
{
    if (const QString fault = faultOfAnimation(animation); !fault.isNull())
        return Diagnostic::error(fault);
    const QList<float> positions = animation.framePositions();
    const double early = std::min(0.0, (positions.first() - offset) / scale);
    QList<double> times;
    for (const float position : positions)
        times.append((position - offset) / scale - early);
    QList<ChannelValue> locations;
    QList<ChannelValue> rotations;
    QList<ChannelValue> scales;
    for (const Qt3DCore::QTransform *keyframe : animation.keyframeList()) {
        locations.append(keyframe->translation());
        rotations.append(keyframe->rotation());
        scales.append(keyframe->scale3D());
    }

    AnimationClip clip;
    clip.setTolerance(tolerance);
    for (const auto &[name, values] :
         {std::pair{"Location", locations}, {"Rotation", rotations}, {"Scale", scales}}) {
        Channel channel = channelOfKeyframes(name, times, values, animation.easing(), tolerance);
        // Before its first position, Qt 3D's Repeat runs backwards.
        if (animation.startMode() == QKeyframeAnimation::Repeat)
            channel.setPreExtrapolation(Extrapolation::PingPong);
        if (animation.endMode() == QKeyframeAnimation::Repeat)
            channel.setPostExtrapolation(Extrapolation::Repeat);
        clip.appendChannel(channel);
    }
    return early < 0 ? shifted(clip, std::max(early, -clip.length())) : validated(clip);
}

Result<KeyframeGroup> chosenKeyframeGroup(QObject *source, const QString &name)
{
    const QList<KeyframeGroup> groups = keyframeGroupsOf(source);
    if (groups.isEmpty())
        return Diagnostic::error(source
                                     ? describeObject(source) + " has no KeyframeAnimation"
                                     : QStringLiteral("there is no source of KeyframeAnimations"));
    if (name.isEmpty())
        return groups.value(source->property("activeAnimationGroup").toInt(), groups.first());
    const auto named = std::ranges::find(groups, name, &KeyframeGroup::name);
    if (named != groups.end())
        return *named;
    return Diagnostic::error(QStringLiteral("there is no animation \"%1\"").arg(name)
                             + suggestion(name, keyframeAnimationNames(source)));
}

} // namespace

QStringList keyframeAnimationNames(QObject *source)
{
    QStringList names;
    for (const KeyframeGroup &group : keyframeGroupsOf(source))
        names.append(group.name);
    return names;
}

Result<KeyframeClip> fromKeyframeAnimations(QObject *source, const QString &name,
                                            Tolerance tolerance)
{
    const Result<KeyframeGroup> group = chosenKeyframeGroup(source, name);
    if (!group)
        return group.diagnostics();
    const auto *controller = qobject_cast<QAnimationController *>(source);
    const double scale = controller ? controller->positionScale() : 1;
    const double offset = controller ? controller->positionOffset() : 0;
    if (!(scale > 0) || !std::isfinite(scale) || !std::isfinite(offset))
        return Diagnostic::error("positionScale must be above 0, and positionOffset finite; to "
                                 "play backwards, make the player's playbackRate negative");

    KeyframeClip result;
    result.clip.setName(group->name);
    result.clip.setTolerance(tolerance);
    Diagnostics warnings;
    QSet<QString> nodes;
    for (const Qt3DAnimation::QAbstractAnimation *any : group->animations) {
        const auto *animation = qobject_cast<const QKeyframeAnimation *>(any);
        if (!animation) {
            warnings.append(Diagnostic::warning(
                describeObject(any)
                + " is left out, since it blends meshes; animate its position with a "
                  "NumberChannel"));
            continue;
        }
        const QString own = nodeOfAnimation(*animation);
        QString node = own;
        const bool needsName = animation->target() && group->animations.size() > 1;
        for (qsizetype n = nodes.size() + 1; needsName && (node.isEmpty() || nodes.contains(node));
             ++n)
            node = (own.isEmpty() ? QStringLiteral("target") : own) + QString::number(n);
        nodes.insert(node);
        const Result<AnimationClip> clip = clipOfAnimation(*animation, scale, offset, tolerance);
        if (!clip)
            return Diagnostic::error(
                QStringLiteral("KeyframeAnimation%1: %2")
                    .arg(own.isEmpty() ? own : " of \"" + own + u'"', clip.errorString()));
        for (Channel channel : clip->channels()) {
            channel.setNode(node);
            result.clip.appendChannel(channel);
            result.targets.append({animation->target(),
                                   {},
                                   animation->target() ? std::optional(QString()) : std::nullopt});
        }
    }
    if (const Diagnostics faults = result.clip.validate(); hasErrors(faults))
        return faults;
    return {result, warnings};
}

} // namespace ClipKit
