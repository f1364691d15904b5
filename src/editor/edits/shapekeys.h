#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// What is left empty stays as it is.
struct HandleChange
{
    Side side = Side::Right;
    std::optional<double> slope = {};
    std::optional<double> weight = {};
    /// Leaves the other side where it is, even if the two were aligned.
    bool breaks = false;
};

/// Keys with no Bezier on that side are passed over.
void changeHandles(Draft &draft, const Selection &keys, const HandleChange &change);

// These change the selected keys.
void applyHandleKind(Draft &draft, HandleKind kind);
/// Removes any easing.
void applyInterpolation(Draft &draft, Interpolation interpolation);
/// Passes over a curve's last key, which has no segment to ease.
void applyEasing(Draft &draft, const QEasingCurve &easing);
void adjustEasings(Draft &draft, const std::function<void(QEasingCurve &)> &change);

} // namespace ClipKit::Internal::Editing
