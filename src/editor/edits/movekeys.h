#pragma once

#include "editor/edits/draft.h"

namespace ClipKit::Internal::Editing {

/// A key at time t goes to `pivot + (t - pivot) * stretch + delay`.
struct KeyMove
{
    double delay = 0;
    double pivot = 0;
    double stretch = 1; // above 0
    /// Unless 0, every key then goes to its nearest frame.
    double frameRate = 0;
    /// A key's new value from its curve and its old one. Empty leaves the values alone.
    std::function<double(CurveId, double)> value = {};
    /// How much steeper that makes their handles.
    double gain = 1;
    /// Over how many seconds a change of value dies away among the other keys.
    double falloff = 0;
};

/// Moves the selected keys, which stay selected. They stop together at time 0, pass other keys,
/// and replace those that they land on.
void applyMove(Draft &draft, KeyMove move);

/// Turns the selected keys round within the time that they span, with their handles and easings.
void reverseSelectedKeys(Draft &draft);

} // namespace ClipKit::Internal::Editing
