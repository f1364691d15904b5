#include "motion/shaping/path/followpath.h"

#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "curve/fit.h"
#include "motion/shaping/path/pathframes.h"
#include "motion/shaping/path/pathtiming.h"
#include "motion/shaping/weldingwriter.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

bool isUsablePoint(QVector3D point)
{
    return Vector3::of(point).length() < 1e20; // false for NaN too
}

QString faultOfPoints(const PathMotion &motion)
{
    const qsizetype count = motion.points.size();
    if (count < 2)
        return QStringLiteral("it needs at least two points, but has %1").arg(count);
    if (motion.shape == PathShape::Bezier && count % 3 != 1 && !(motion.closed && count % 3 == 0))
        return QStringLiteral(
                   "a Bezier path needs a point and then three more for each curve (4, 7, "
                   "10 and so on; a closed one may leave out the last), but has %1")
            .arg(count);
    for (qsizetype i = 0; i < count; ++i) {
        if (!isUsablePoint(motion.points[i]))
            return QStringLiteral("point %1 is not finite, or is too large").arg(i);
    }
    return {};
}

QString faultOfTiming(const PathMotion &motion)
{
    if (const QString fault = faultOfTime(motion.startTime); !fault.isNull())
        return "startTime " + fault;
    if (const QString fault = faultOfTime(motion.endTime); !fault.isNull())
        return "endTime " + fault;
    if (float(motion.endTime) <= float(motion.startTime))
        return QStringLiteral("endTime (%1 s) must be after startTime (%2 s)")
            .arg(motion.endTime)
            .arg(motion.startTime);
    return faultOf(motion.easing);
}

QString faultOfFacing(const PathMotion &motion)
{
    if (!motion.orient && !motion.lookAt)
        return {};
    for (const auto &[label, axis] : {std::pair{"forward", motion.forward},
                                      {"up", motion.up},
                                      {"worldUp", motion.worldUp.value_or(motion.up)}}) {
        if (!isUsablePoint(axis) || axis.isNull())
            return label + QStringLiteral(" must be finite and not zero");
    }
    const Vector3 forward = Vector3::of(motion.forward).normalized();
    if (forward.cross(Vector3::of(motion.up).normalized()).length() < 1e-4)
        return QStringLiteral("forward is parallel to up; they must be two different axes of the "
                              "object");
    if (motion.lookAt && !isUsablePoint(*motion.lookAt))
        return QStringLiteral("lookAt is not finite, or is too large");
    if (!std::isfinite(motion.lookAhead) || motion.lookAhead < 0)
        return QStringLiteral("lookAhead is %1; it must be finite and not negative")
            .arg(motion.lookAhead);
    if (!std::isfinite(float(motion.banking)))
        return QStringLiteral("banking is %1; it must be finite").arg(motion.banking);
    return {};
}

Diagnostic pathError(const QString &cause)
{
    return Diagnostic::error("path: " + cause);
}

/// Fits one visit at a time, so that keys fall on the path's corners and the cost stays linear.
class PathBaker
{
public:
    PathBaker(const PathCurve &curve, const PathMotion &motion)
        : m_curve(curve), m_motion(motion), m_timing(curve, motion), m_visits(m_timing.visits())
    {
    }

    bool hasUsableEasing() const { return !m_visits.empty(); }

    /// The tolerance goes by each leg's own size, or speed and heading would suffer on small ones.
    Result<Channel> location() const
    {
        const auto toleranceOn = [this](const PathVisit &visit) {
            const double start = m_timing.distanceAt(visit.start, visit);
            // Half the detail is less than the leg's extent along some axis.
            return absoluteTolerance(ChannelType::Vector3D, m_curve.detailOf(visit.leg) / 2,
                                     m_curve.pointAt(start).length() / 4 + 1e-3 * m_curve.length(),
                                     m_motion.tolerance);
        };
        return bake("Location", ChannelType::Vector3D, 0, toleranceOn, [this](double distance) {
            const Vector3 point = m_curve.pointAt(distance);
            return Numbers{point.x, point.y, point.z};
        });
    }

    Result<Channel> rotation() const
    {
        const PathFrames frames(m_curve, m_motion);
        if (frames.passesThroughTarget())
            return pathError("lookAt lies on the path, where there is no direction to it");
        const auto toleranceOn = [this](const PathVisit & /*visit*/) {
            return absoluteTolerance(ChannelType::Quaternion, 0, 0, m_motion.tolerance);
        };
        return bake("Rotation", ChannelType::Quaternion, frames.margin(), toleranceOn,
                    [&frames](double distance) { return frames.rotationAt(distance).numbers(); });
    }

private:
    template<typename ToleranceOn, typename ValueAt>
    Result<Channel> bake(const QString &name, ChannelType type, double margin,
                         ToleranceOn toleranceOn, ValueAt valueAt) const
    {
        WeldingWriter writer(toleranceOn(m_visits.front()));
        for (const PathVisit &visit : m_visits) {
            const FitSettings settings{.tolerance = toleranceOn(visit),
                                       .rotation = type == ChannelType::Quaternion,
                                       .smooth = true,
                                       .resolution = m_timing.resolution()};
            const FitStatus status =
                fit([&](double time) { return valueAt(m_timing.distanceAt(time, visit, margin)); },
                    visit.start, visit.end, settings, writer.sink());
            if (status != FitStatus::Done || writer.keys()[0].size() > MaximumKeyCount)
                return pathError(QStringLiteral("it cannot be followed in %1 keys; raise the "
                                                "tolerance, or use fewer points")
                                     .arg(MaximumKeyCount));
        }
        Channel channel(name, type, namedComponents(type, writer.keys()));
        channel.setNode(m_motion.node);
        return channel;
    }

    const PathCurve &m_curve;
    const PathMotion &m_motion;
    PathTiming m_timing;
    std::vector<PathVisit> m_visits;
};

} // namespace

Result<AnimationClip> followPath(const PathMotion &motion)
{
    AnimationClip clip;
    clip.setTolerance(motion.tolerance);
    Diagnostics faults = clip.validate();
    for (const QString &fault :
         {faultOfPoints(motion), faultOfTiming(motion), faultOfFacing(motion)}) {
        if (!fault.isNull())
            faults.append(pathError(fault));
    }
    if (hasErrors(faults))
        return faults;

    std::vector<PathCubic> cubics = pathCubics(motion.points, motion.shape, motion.closed);
    if (cubics.empty())
        return pathError("it has no length, because all its points are the same");
    const PathCurve curve(std::move(cubics), motion.closed);
    const PathBaker baker(curve, motion);
    if (!baker.hasUsableEasing())
        return pathError("the easing swings too far beyond the path's ends");

    std::vector<Result<Channel>> channels{baker.location()};
    if (motion.orient || motion.lookAt)
        channels.push_back(baker.rotation());
    for (const Result<Channel> &channel : channels) {
        if (!channel)
            return channel.diagnostics();
        clip.appendChannel(*channel);
    }
    return validated(clip);
}

} // namespace ClipKit
