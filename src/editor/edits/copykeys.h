#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// The selected keys, as a clip with a channel for each track: "Location/1" holds Location's Y.
AnimationClip copiedKeys(const Draft &draft);

/// Adds copied keys so that the earliest stands at `time`, in place of any that they land on.
/// Keys from one curve go to `current`, and keys from one node to the node of `current`, if they
/// fit there; others go back to where they came from. Returns why it failed, if it did.
QString pasteKeys(Draft &draft, const AnimationClip &copied, double time, CurveId current);

} // namespace ClipKit::Internal::Editing
