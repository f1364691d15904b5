#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// Between two keys a rotation takes the short way. This adds keys beside those of `wanted` until
/// the curves pass through those very angles, and the other keys still have the ones in `before`.
/// Those that an earlier turn added there go.
/// The keys must be at their rotations already. Returns why it failed, if it did.
QString spellOutTurns(Draft &draft, qsizetype channel, const Curve &before,
                      const QMap<qsizetype, Angles> &wanted);

/// Gives the selected keys a value. An angle is reached by the turn that it says.
QString typeValue(Draft &draft, double value, double falloff);

} // namespace ClipKit::Internal::Editing
