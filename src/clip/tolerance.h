#pragma once

namespace ClipKit {

/// How far anything baked or lowered may stray from the exact curve.
struct Tolerance
{
    /// A fraction of the channel's value range. Float precision is the floor.
    double value = 1e-4;
    /// For rotations, in degrees.
    double angle = 0.01;
    /// In the channel's own units. Above 0, it takes the place of `value`.
    double absolute = 0;

    bool operator==(const Tolerance &) const = default;
};

} // namespace ClipKit
