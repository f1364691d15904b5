#pragma once

#include "motion/timeline/performance.h"
#include "playback/targets/channeltarget.h"
#include "playback/targets/propertyslot.h"
#include "porting/portingglobal.h"

namespace ClipKit::Internal {

/// The value of a Clip that is played inside another.
struct InnerClip
{
    AnimationClip clip;
    QList<ChannelTarget> targets;
    bool isLoading = false;
};

struct PortOptions
{
    /// For animations that name no target, and for those that name no property either.
    ChannelTarget fallback = {};
    /// Replaces the root's own.
    std::optional<int> loops = {};
    QString node = {};
    Tolerance tolerance = {};
    /// Set where the port is to become a clip. Without it the port is to be played, and what plays
    /// itself is left to do so.
    std::function<Result<InnerClip>(QObject *clip)> fetchClip = {};
};

/// A Qt Quick animation as it stood when it was read. With errors, only the last three are of use.
struct Port
{
    std::shared_ptr<const Score> score;
    ScoreNames names;
    QList<ChannelTarget> targets;     // for each group of cells
    QList<PropertySlot> properties;   // likewise
    QList<QPointer<QObject>> scripts; // the ScriptAction of each marker, in a port that is played
    bool isOnlyForPlaying = false;    // to become a clip, it has to be read again
    bool isLoading = false;           // the clip of a ClipAnimation is

    QList<QPointer<QObject>> elements; // every object that was read
    Diagnostics diagnostics;           // `key` is the index in `culprits`
    QList<QPointer<QObject>> culprits;

    static Port read(QObject *animation, const PortOptions &options);
};

/// What a property holds now, with whatever is not a number replaced as Qt Quick would read it.
CLIPKIT_PORTING_EXPORT ChannelValue presentValue(const PropertySlot &slot);

} // namespace ClipKit::Internal
