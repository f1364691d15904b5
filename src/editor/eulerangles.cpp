#include "editor/eulerangles.h"

#include <QtCore/QtMath>

namespace ClipKit::Internal::Editing {
namespace {

// Closer to straight up or down than this, a float quaternion no longer tells yaw from roll.
constexpr double GimbalLock = 1e-5;

/// Moves each angle by whole turns towards the guide, and returns the distance that is left.
double unwind(Angles &angles, const Angles &guide)
{
    double distance = 0;
    for (size_t i = 0; i < angles.size(); ++i) {
        angles[i] += 360 * std::round((guide[i] - angles[i]) / 360);
        distance += std::abs(guide[i] - angles[i]);
    }
    return distance;
}

double degreesOf(double sine, double cosine)
{
    return qRadiansToDegrees(std::atan2(sine, cosine));
}

} // namespace

Rotation rotationOf(const Angles &angles)
{
    return Rotation::fromTurn(0, qDegreesToRadians(angles[1]), 0)
        * Rotation::fromTurn(qDegreesToRadians(angles[0]), 0, 0)
        * Rotation::fromTurn(0, 0, qDegreesToRadians(angles[2]));
}

Angles anglesOf(const Rotation &rotation, const Angles &guide)
{
    const auto [w, x, y, z] = rotation.normalized();
    const double rollSine = 2 * (x * y + w * z);
    const double rollCosine = 1 - 2 * (x * x + z * z);
    const double pitchCosine = std::sqrt(rollSine * rollSine + rollCosine * rollCosine);
    const double pitch = degreesOf(2 * (w * x - y * z), pitchCosine);
    if (pitchCosine < GimbalLock) {
        const double heading = degreesOf(2 * (w * y - x * z), 1 - 2 * (y * y + z * z));
        Angles locked{pitch, heading + (pitch > 0 ? guide[2] : -guide[2]), guide[2]};
        unwind(locked, guide);
        return locked;
    }
    Angles upright{pitch, degreesOf(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)),
                   degreesOf(rollSine, rollCosine)};
    Angles overhead{180 - pitch, upright[1] + 180, upright[2] + 180};
    const bool staysUpright = unwind(upright, guide) <= unwind(overhead, guide);
    return staysUpright ? upright : overhead;
}

Angles angleSlopes(const Rotation &rotation, const Angles &angles, const Numbers &slopes)
{
    const Rotation slope = Rotation::of(slopes);
    if (slope.length() == 0)
        return {};
    const double step = 1e-4 * rotation.length() / slope.length();
    const auto after = [&](double seconds) {
        const Rotation change = slope.scaled(seconds);
        return anglesOf({rotation.w + change.w, rotation.x + change.x, rotation.y + change.y,
                         rotation.z + change.z},
                        angles);
    };
    const Angles earlier = after(-step);
    Angles result = after(step);
    for (size_t i = 0; i < result.size(); ++i)
        result[i] = (result[i] - earlier[i]) / (2 * step);
    return result;
}

Numbers quaternionSlopes(const Rotation &rotation, const Angles &angles, const Angles &slopes)
{
    const double speed = std::hypot(slopes[0], slopes[1], slopes[2]);
    if (speed == 0)
        return {0, 0, 0, 0};
    const double step = 1e-2 / speed;
    const auto after = [&](double seconds) {
        const Angles moved{angles[0] + slopes[0] * seconds, angles[1] + slopes[1] * seconds,
                           angles[2] + slopes[2] * seconds};
        return rotationOf(moved).alignedTo(rotation).scaled(rotation.length()).numbers();
    };
    const Numbers earlier = after(-step);
    Numbers result = after(step);
    for (qsizetype i = 0; i < result.size(); ++i)
        result[i] = (result[i] - earlier[i]) / (2 * step);
    return result;
}

} // namespace ClipKit::Internal::Editing
