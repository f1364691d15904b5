#pragma once

#include "curve/track.h"
#include "editor/editorglobal.h"

namespace ClipKit::Internal::Editing {

enum class Side : quint8 { Left, Right };
inline constexpr std::array<Side, 2> BothSides{Side::Left, Side::Right};

inline Side opposite(Side side)
{
    return side == Side::Left ? Side::Right : Side::Left;
}

/// One side of a key as it is played, however it was written. One number per component.
struct Tangents
{
    Numbers slopes;
    Numbers weights;
    double reach = 0; // seconds to the neighbouring key; negative on the left
};

/// Nothing unless a Bezier lies on that side.
std::optional<Tangents> tangentsOf(const Track &track, qsizetype index, Side side);

CLIPKIT_EDITOR_EXPORT bool isAutomatic(const KeyFrame &key, Side side);
/// Whether giving this side a slope would replace an easing or a step.
CLIPKIT_EDITOR_EXPORT bool isTaken(const KeyFrame &key, Side side);
/// Without a weight, the side keeps its own.
void setTangent(KeyFrame &key, Side side, double slope, std::optional<double> weight = {});

/// These take the key's handles along.
void shiftValue(KeyFrame &key, double value, double gain = 1);
void shiftTime(KeyFrame &key, double time, double stretch = 1);
void negate(KeyFrame &key);

} // namespace ClipKit::Internal::Editing
