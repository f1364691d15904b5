#pragma once

#include "curve/numbers.h"
#include "curve/segment.h"

#include <functional>

namespace ClipKit::Internal {

/// The segments of several components over the same stretch of time.
struct CLIPKIT_CORE_EXPORT Span
{
    enum class Blend : quint8 {
        Separate,   // each part stands alone
        Normalized, // a quaternion: each part on its own, then normalised
        Slerp,      // a quaternion: all parts are linear, or share one easing
    };

    SmallList<Segment, 4> parts;
    Blend blend = Blend::Separate;

    static Span constant(double start, double end, const Numbers &value, bool rotation);
    static Span linear(double start, double end, const Numbers &from, const Numbers &to,
                       bool rotation);

    double start() const { return parts[0].start; }
    double end() const { return parts[0].end; }
    bool isRotation() const { return blend != Blend::Separate; }
    bool has(Segment::Shape shape) const;
    bool isFlat() const;

    /// The numbers at the ends as stored, so a quaternion need not be of unit length.
    Numbers from() const;
    Numbers to() const;
    Numbers valueAt(double time) const;

    Span between(double first, double last) const;
    Span reversed() const;
    Span negated() const;
    /// The same motion, moved and stretched to other times.
    Span retimed(double first, double last) const;

    /// Gives the parts one shape where that leaves the curves as they are; a flat part takes any.
    /// Returns false, changing nothing, if an eased part stands in the way.
    bool unifyShapes();
};

/// Receives spans in order of time. Neighbours that do not meet in value are a jump.
using SpanSink = std::function<void(const Span &)>;

/// The largest difference in any component, or the angle in radians between two rotations.
CLIPKIT_CORE_EXPORT double distanceBetween(const Numbers &a, const Numbers &b, bool rotation);

} // namespace ClipKit::Internal
