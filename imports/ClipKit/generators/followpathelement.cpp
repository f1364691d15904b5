#include "ClipKit/generators/followpathelement.h"

#include "ClipKit/generators/quickpath.h"

namespace ClipKit::Qml {

void FollowPathElement::setPath(QObject *path)
{
    if (path == m_path)
        return;
    if (m_path)
        m_path->disconnect(this);
    if (path)
        connect(path, &QObject::destroyed, this, &FollowPathElement::_q_forgetOutline);
    if (isQuickPath(path))
        connect(path, SIGNAL(changed()), this, SLOT(_q_forgetOutline()));
    m_outline.reset();
    assign(m_path, path, &FollowPathElement::pathChanged);
}

void FollowPathElement::_q_forgetOutline()
{
    m_outline.reset();
    edited();
}

Result<PathMotion> FollowPathElement::motionOnQuickPath(PathMotion motion)
{
    if (!m_points.isEmpty())
        return Diagnostic::error("path: it has both points and a Path; give it only one");
    if (!m_outline)
        m_outline = outlineOfQuickPath(m_path);
    if (!m_outline->isOk())
        return m_outline->diagnostics();
    const QPainterPath &outline = m_outline->value();
    const PathPlane plane = m_plane == XY ? PathPlane::XY
        : m_plane == YZ                   ? PathPlane::YZ
                                          : PathPlane::XZ;
    motion.points = bezierPoints(outline, plane, m_origin);
    motion.shape = PathShape::Bezier;
    motion.closed = motion.closed || motion.points.first() == motion.points.last();
    return motion;
}

Result<PathMotion> FollowPathElement::motionThroughPoints(PathMotion motion) const
{
    for (const QVariant &point : m_points) {
        const auto value = ChannelValue::fromVariant(point, ChannelType::Vector3D);
        if (!value)
            return Diagnostic::error(
                QStringLiteral("path: point %1 is neither a vector3d nor a list of three numbers")
                    .arg(motion.points.size()));
        motion.points.append(value->toVector3D() + m_origin);
    }
    if (m_shape == Bezier || m_shape == Polyline)
        motion.shape = m_shape == Bezier ? PathShape::Bezier : PathShape::Polyline;
    return motion;
}

Result<ClipContent> FollowPathElement::produce(const ClipSettings &settings)
{
    PathMotion timed = m_motion;
    timed.endTime = m_endTime.value_or(settings.length.value_or(m_motion.startTime + 1));
    timed.tolerance = settings.tolerance;
    const auto motion = m_path ? motionOnQuickPath(timed) : motionThroughPoints(timed);
    if (!motion)
        return motion.diagnostics();

    if (!m_baked || m_baked->first != *motion)
        m_baked.emplace(*motion, followPath(*motion));
    const Result<AnimationClip> &clip = m_baked->second;
    if (!clip)
        return clip.diagnostics();
    return ClipContent{clip->channels()};
}

} // namespace ClipKit::Qml
