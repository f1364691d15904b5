#pragma once

#include "clip/animationclip.h"
#include "playback/targets/channeltarget.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

/// Finds what only QML knows of, such as "font.pixelSize" or "Layout.margins".
using QmlSlotFinder = PropertySlot (*)(QObject *object, const QString &path);
/// The QML module calls this as it is loaded.
CLIPKIT_CORE_EXPORT void setQmlSlotFinder(QmlSlotFinder finder);

/// PropertySlot::find(), and whatever else Qt Quick could animate at that path.
CLIPKIT_CORE_EXPORT PropertySlot findSlot(QObject *object, const QString &path);

/// The clip as it is to be bound: each channel has its target's node, if that names one.
AnimationClip withNodesOfTargets(AnimationClip clip, const QList<ChannelTarget> &targets);

/// The property of the object, or of an entity's component, that has this name or else means what
/// it does. The morph targets are those of the node in the clip's rig.
CLIPKIT_CORE_EXPORT Result<TargetProperty>
findProperty(QObject *object, const Channel &channel, const QString &name,
             const QList<Rig::MorphTarget> &morphTargets = {});

/// The location (0), rotation (1) or scale (2) of a node. Its slot is not valid if there is none.
TargetProperty placementProperty(QObject *object, size_t part);

} // namespace ClipKit::Internal
