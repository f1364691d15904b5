#pragma once

#include "editor/edits/draft.h"

#include <numbers>

namespace ClipKit::Internal::Editing {

/// How much of a change is left at this share of its reach.
inline double falloffWeight(double way)
{
    return way > 1 - 1e-4 ? 0 : (1 + std::cos(way * std::numbers::pi)) / 2;
}

/// Changed keys, and how much of each one's change another key takes.
using Shares = QList<std::pair<qsizetype, double>>;

/// Visits the other keys within `reach` seconds of a `changed` one.
void visitNeighbours(const Track &before, const KeyIndices &changed, double reach,
                     const std::function<void(qsizetype index, const Shares &)> &visit);

/// The keys within `reach` seconds of a `changed` one take a share of its change, which dies away
/// smoothly. `before` has the same keys, as they were.
void spreadChange(const Track &before, TrackKeys &keys, const KeyIndices &changed, double reach);

} // namespace ClipKit::Internal::Editing
