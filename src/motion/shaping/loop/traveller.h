#pragma once

#include "curve/rotation.h"
#include "rig/posebinding.h"

#include <complex>

namespace ClipKit::Internal {

/// A place on the ground as z + ix, so that a turn about y is a product.
using GroundPoint = std::complex<double>;

/// The node that takes a clip's rig over the ground, as seen in the rig's space.
class Traveller
{
public:
    struct Place
    {
        GroundPoint point;
        double height = 0;
        /// Since rest.
        Rotation turn = {};

        double heading() const { return 2 * std::atan2(turn.y, turn.w); }
        /// Turned about the origin, and then moved.
        Place moved(double angle, GroundPoint by) const;
    };

    /// The highest node that moves over the ground, if there is one.
    static std::optional<Traveller> of(const PoseBinding &binding);

    Place at(double seconds) const;
    Place atRest() const { return placeOf(m_rest); }
    Placement placementAt(const Place &place) const;
    /// Whether that is a journey, and not just the sway of one who stays.
    bool goesFar(GroundPoint way) const { return std::abs(way) > 0.05 * m_rigSize; }
    /// The angle from a way to the nearest of the eight directions that the node has at `start`.
    /// It is 0 for a way that is plainly meant to lie between them.
    double skewOf(GroundPoint way, const Place &start) const;

    int node = -1;
    /// The indices of its channels. It may have no rotation, and then that is -1.
    qsizetype location = -1;
    qsizetype rotation = -1;

private:
    Place placeOf(const Placement &placement) const;

    QList<Channel> m_channels;
    Placement m_rest;
    QMatrix4x4 m_parent;
    Rotation m_parentTurn;
    double m_rigSize = 0;
};

} // namespace ClipKit::Internal
