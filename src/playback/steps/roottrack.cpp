#include "playback/steps/roottrack.h"

#include <algorithm>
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

Placement RootTrack::localIn(const float *frame) const
{
    Placement local = m_rest;
    for (size_t axis = 0; axis < 3; ++axis) {
        if (translation[axis])
            local.translation[int(axis)] = frame[*translation[axis]];
    }
    if (const float *q = turn ? frame + *turn : nullptr)
        local.rotation = {q[0], q[1], q[2], q[3]};
    return local;
}

RootTrack::Place RootTrack::placeIn(const float *frame) const
{
    const Placement local = localIn(frame);
    const QVector3D place = m_parent.map(local.translation);
    const QQuaternion sinceRest =
        m_parentRotation * local.rotation * (m_parentRotation * m_rest.rotation).conjugated();
    const double heading =
        !isTurning ? 0 : 2 * std::atan2(double(sinceRest.y()), double(sinceRest.scalar()));
    // This is the cosine of half its tilt.
    const bool isUpturned = isTurning && std::hypot(sinceRest.y(), sinceRest.scalar()) < 0.5F;
    return {{place.x(), isVertical ? place.y() - m_parent.map(m_rest.translation).y() : 0,
             place.z(), std::remainder(heading, 2 * std::numbers::pi)},
            isUpturned};
}

void RootTrack::takeOutOf(float *frame, const Stride &place) const
{
    const Placement local = localIn(frame);
    const QVector3D stays = m_intoParent.map(m_parent.map(local.translation) - place.translation());
    for (size_t axis = 0; axis < 3; ++axis) {
        if (translation[axis])
            frame[*translation[axis]] = stays[int(axis)];
    }
    if (turn) {
        const QQuaternion q = m_parentRotation.conjugated() * place.rotation().conjugated()
            * m_parentRotation * local.rotation;
        storeRotation(Rotation::of(q).normalized(), frame + *turn);
    }
}

Runs RootTrack::runs() const
{
    Runs runs;
    for (const std::optional<uint32_t> &axis : translation) {
        if (axis)
            runs.append({*axis, 1});
    }
    if (turn)
        runs.append({*turn, 4});
    return runs;
}

RootPath::RootPath(double length, std::function<RootTrack::Place(double)> sample,
                   const RootTrack &track)
    : m_length(length), m_sample(std::move(sample)), m_track(track)
{
    m_loop = at(length).then(at(0).inverse());
}

RootPath::Heading RootPath::uprightFrom(double time, double step) const
{
    constexpr int Halvings = 12;
    double upright = time;
    do {
        time = std::exchange(upright, std::clamp(upright + step, 0.0, m_length));
        if (time == upright)
            return {time};
    } while (m_sample(upright).isUpturned);
    for (int i = 0; i < Halvings; ++i) {
        const double middle = (time + upright) / 2;
        (m_sample(middle).isUpturned ? time : upright) = middle;
    }
    return {upright, m_sample(upright).onGround.angle};
}

Stride RootPath::at(double time)
{
    if (m_latest.first == time)
        return m_latest.second;
    auto [place, isUpturned] = m_sample(time);
    if (isUpturned) {
        const double step = std::max(1.0 / 30, m_length / 10'000);
        if (time < m_before.time || time > m_after.time) {
            m_before = uprightFrom(time, -step);
            m_after = uprightFrom(time, step);
        }
        const double before = m_before.angle.value_or(m_after.angle.value_or(0));
        const double turn =
            std::remainder(m_after.angle.value_or(before) - before, 2 * std::numbers::pi);
        place.angle = turn == 0
            ? before
            : before + turn * (time - m_before.time) / (m_after.time - m_before.time);
    }
    m_latest = {time, place};
    return place;
}

Stride RootPath::between(double start, double end, qint64 loops)
{
    if (loops == 0 && end == start)
        return {};
    const Stride from = at(start);
    Stride stride = from.inverse().then(m_loop.repeated(loops)).then(at(end));
    stride.angle = std::remainder(stride.angle, 2 * std::numbers::pi);
    return stride;
}

} // namespace ClipKit::Internal
