#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// Two clips. The first has the selected keys, in a channel for each track: "Location/1" holds
/// Location's Y. The second has their channels with one key each, for a clip that lacks them.
QList<AnimationClip> copiedKeys(const Draft &draft);

/// Adds copied keys so that the earliest stands at `time`, in place of any that they land on.
/// Keys from one curve go to `current`, and keys from one node to the node of `current`, if they
/// fit there; others go back to where they came from. Returns why it failed, if it did.
QString pasteKeys(Draft &draft, const QList<AnimationClip> &clips, double time, CurveId current);

} // namespace ClipKit::Internal::Editing
