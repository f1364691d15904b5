#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// Which channel is meant. Without a node, the joint's index tells channels apart.
struct ChannelAddress
{
    QString name;
    QString node = {};
    int jointIndex = -1;
};

/// -1 if there is none.
qsizetype channelAt(const AnimationClip &clip, const ChannelAddress &address);

// Each of these selects the keys that it makes or finds. A string returned is why it failed.

/// Makes one curve pass through a point.
void placeKey(Draft &draft, CurveId id, double time, double value);

/// Keys a whole channel, which is added if the clip has none at this address.
QString keyChannel(Draft &draft, const ChannelAddress &address, double time,
                   const ChannelValue &value);

/// Adds a key to each curve without changing its shape; an easing that is cut is fitted to the
/// clip's tolerance. Where a curve cycles, the key goes to the same place in the keyed cycle.
QString splitCurves(Draft &draft, const QList<CurveId> &ids, double time);

/// A channel goes when all its keys do. Otherwise each of its curves keeps at least one.
QString removeSelectedKeys(Draft &draft);

} // namespace ClipKit::Internal::Editing
