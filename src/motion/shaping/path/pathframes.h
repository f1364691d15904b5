#pragma once

#include "curve/rotation.h"
#include "motion/shaping/path/pathcurve.h"

namespace ClipKit::Internal {

/// Which way the object faces at each distance along a path.
///
/// It stays level while its heading allows. Near the vertical, where "level" swings round faster
/// and faster, it carries its up axis along without twisting instead, and over that whole steep
/// stretch rolls just enough to come out level again: upright, or upside down as in a loop.
class PathFrames
{
public:
    PathFrames(const PathCurve &curve, const PathMotion &motion);

    Rotation rotationAt(double distance) const;

    /// Whether the path runs through the point to look at, other than at an open end.
    bool passesThroughTarget() const;

    /// A distance that is too small to see, and yet large enough to tell a corner's sides apart.
    double margin() const { return 1e-9 * m_curve.length(); }

private:
    struct Station
    {
        double distance = 0;
        Vector3 heading;
        /// Carried from the station before without a twist.
        Vector3 carriedUp = {};
        /// The steep stretch that goes on from here, or -1.
        qsizetype stretch = -1;
        /// Elsewhere, 1 for upright and -1 for upside down.
        double side = 1;
    };

    /// Twists are about the heading, from the carried up axis.
    struct SteepStretch
    {
        double start;
        double end;
        double startTwist;
        double endTwist;
    };

    Vector3 headingAt(double distance) const;
    double pitchSine(const Station &station) const;
    void placeStations();
    void addStationsUpTo(const Station &station);
    void startLapWhereLevel();
    void carryUp();
    std::vector<std::pair<size_t, size_t>> findSteepStretches() const;
    void levelOut();
    Vector3 upAt(double distance, const Vector3 &heading) const;
    double leanAt(double distance, const Vector3 &right) const;

    const PathCurve &m_curve;
    Vector3 m_forward;
    Vector3 m_up;
    Vector3 m_worldUp;
    std::optional<Vector3> m_target;
    double m_lookAhead;
    double m_leanPerCurvature;
    double m_leanWindow;
    Rotation m_fromOwnAxes;
    std::vector<Station> m_stations;
    std::vector<SteepStretch> m_stretches;
};

} // namespace ClipKit::Internal
