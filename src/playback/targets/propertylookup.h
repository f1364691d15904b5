#pragma once

#include "clip/animationclip.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

/// The property of the object, or of an entity's component, that has this name or else means what
/// it does. The morph targets are those of the node in the clip's rig.
Result<TargetProperty> findProperty(QObject *object, const Channel &channel, const QString &name,
                                    const QList<Rig::MorphTarget> &morphTargets = {});

/// The location (0), rotation (1) or scale (2) of a node. Its slot is not valid if there is none.
TargetProperty placementProperty(QObject *object, size_t part);

} // namespace ClipKit::Internal
