#pragma once

#include "curve/keyframe.h"
#include "curve/span.h"

#include <span>

namespace ClipKit::Internal {

/// Keys that are evaluated together: one component, or the four of a quaternion on shared times.
/// This is where keys get their meaning. It is a view: the keys, sorted by time, must outlive it.
struct CLIPKIT_CORE_EXPORT Track
{
    enum class End : quint8 { First, Last };

    SmallList<std::span<const KeyFrame>, 4> components; // none of them empty
    Interpolation interpolation = Interpolation::Bezier;
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;

    qsizetype width() const { return components.size(); }
    bool isRotation() const { return width() == 4; }
    qsizetype keyCount() const { return qsizetype(components[0].size()); }
    const KeyFrame &key(qsizetype component, qsizetype index) const
    {
        return components[component][size_t(index)];
    }
    double keyTime(qsizetype index) const { return key(0, index).time(); }
    double firstTime() const { return keyTime(0); }
    double lastTime() const { return keyTime(keyCount() - 1); }
    Numbers keyValue(qsizetype index) const;

    /// The last key at or before `time`, or -1. A time that rounds to a key's counts as that key's.
    qsizetype keyIndexAt(double time) const;

    /// From key `index` to the next. A rotation may end on the negative of the next key.
    Span span(qsizetype index) const;

    /// Rotations come out normalised.
    Numbers valueAt(double time) const;

    /// Whether the value is the same at all times.
    bool standsStill() const;

    /// Per second, the slope that Extend carries on with beyond an end.
    Numbers outerSlope(End end) const;
};

inline bool isCyclic(Extrapolation mode)
{
    return mode != Extrapolation::Hold && mode != Extrapolation::Extend;
}

} // namespace ClipKit::Internal
