#include "playback/mixing/roottrack.h"

#include <numbers>

namespace ClipKit::Internal {

Stride Stride::then(const Stride &next) const
{
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {x + cosine * next.x + sine * next.z, y + next.y, z - sine * next.x + cosine * next.z,
            angle + next.angle};
}

Stride Stride::inverse() const
{
    return Stride{.angle = -angle}.then({-x, -y, -z});
}

Stride Stride::repeated(qint64 times) const
{
    Stride total;
    Stride power = times < 0 ? inverse() : *this;
    for (qint64 left = std::abs(times); left > 0; left /= 2, power = power.then(power)) {
        if (left % 2 != 0)
            total = total.then(power);
    }
    return total;
}

QQuaternion Stride::rotation() const
{
    return {float(std::cos(angle / 2)), 0, float(std::sin(angle / 2)), 0};
}

void RootTrack::setRig(const Rig &rig, int node)
{
    const Pose rest(rig);
    m_rest = rest.placement(node);
    m_parent = worldOf(rest, rig.parentOf(node));
    m_intoParent = Affine::fromMatrix(m_parent.toMatrix().inverted());
    m_parentRotation = worldRotationOf(rest, rig.parentOf(node));
}

Placement RootTrack::localIn(const Frame &frame) const
{
    Placement local = m_rest;
    for (size_t axis = 0; axis < 3; ++axis) {
        if (translation[axis])
            local.translation[int(axis)] = frame.numbers[*translation[axis]];
    }
    if (const float *q = turn ? &frame.turns[*turn] : nullptr)
        local.rotation = {q[0], q[1], q[2], q[3]};
    return local;
}

Stride RootTrack::placeIn(const Frame &frame) const
{
    const Placement local = localIn(frame);
    const QVector3D place = m_parent.map(local.translation);
    const QQuaternion sinceRest =
        m_parentRotation * local.rotation * (m_parentRotation * m_rest.rotation).conjugated();
    const double heading = 2 * std::atan2(double(sinceRest.y()), double(sinceRest.scalar()));
    return {place.x(), isVertical ? place.y() - m_parent.map(m_rest.translation).y() : 0, place.z(),
            std::remainder(heading, 2 * std::numbers::pi)};
}

void RootTrack::takeOutOf(Frame &frame) const
{
    const Stride place = placeIn(frame);
    const Placement local = localIn(frame);
    const QVector3D stays = m_intoParent.map(m_parent.map(local.translation) - place.translation());
    for (size_t axis = 0; axis < 3; ++axis) {
        if (translation[axis])
            frame.numbers[*translation[axis]] = stays[int(axis)];
    }
    if (turn) {
        const QQuaternion q = m_parentRotation.conjugated() * place.rotation().conjugated()
            * m_parentRotation * local.rotation;
        storeRotation(Rotation::of(q).normalized(), &frame.turns[*turn]);
    }
}

} // namespace ClipKit::Internal
