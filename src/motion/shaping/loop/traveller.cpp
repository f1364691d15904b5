#include "motion/shaping/loop/traveller.h"

#include "rig/motionbound.h"

#include <numbers>

namespace ClipKit::Internal {

Traveller::Place Traveller::Place::moved(double angle, GroundPoint by) const
{
    return {point * std::polar(1.0, angle) + by, height, Rotation::fromTurn(0, angle, 0) * turn};
}

std::optional<Traveller> Traveller::of(const PoseBinding &binding)
{
    const Rig &rig = binding.rig();
    if (rig.isNull())
        return {};
    const Pose rest(rig);
    Traveller found;
    found.m_channels = binding.clip().channels();
    found.m_rigSize = rigSizeOf(rest);
    const auto channelOf = [&](int node, ChannelMeaning::Role role, ChannelType type) {
        for (const PoseBinding::Drive &drive : binding.drives()) {
            if (drive.node == node && drive.meaning.role == role
                && found.m_channels.at(drive.channel).type() == type)
                return drive.channel;
        }
        return qsizetype(-1);
    };
    for (const int node : rig.order()) {
        found.location = channelOf(node, ChannelMeaning::Role::Translation, ChannelType::Vector3D);
        if (found.location < 0)
            continue;
        found.rotation = channelOf(node, ChannelMeaning::Role::Rotation, ChannelType::Quaternion);
        found.node = node;
        found.m_rest = rest.placement(node);
        found.m_parent = worldOf(rest, rig.parentOf(node)).toMatrix();
        found.m_parentTurn = Rotation::of(worldRotationOf(rest, rig.parentOf(node)));
        constexpr int Looks = 23;
        for (int look = 1; look <= Looks; ++look) {
            const double time = binding.clip().length() * look / Looks;
            if (std::abs(found.at(time).point - found.at(0).point) > 1e-3 * found.m_rigSize)
                return found;
        }
        // What moves below a node that turns does not move over the ground.
        if (found.at(0).turn.angleTo(found.at(binding.clip().length() / 3).turn) > 1e-3)
            return found;
    }
    return {};
}

Traveller::Place Traveller::placeOf(const Placement &placement) const
{
    const QVector3D place = m_parent.map(placement.translation);
    return {{place.z(), place.x()},
            place.y(),
            m_parentTurn * Rotation::of(placement.rotation)
                * (m_parentTurn * Rotation::of(m_rest.rotation)).conjugated()};
}

Traveller::Place Traveller::at(double seconds) const
{
    return placeOf(
        {m_channels[location].valueAt(seconds).toVector3D(),
         rotation < 0 ? m_rest.rotation : m_channels[rotation].valueAt(seconds).toQuaternion()});
}

Placement Traveller::placementAt(const Place &place) const
{
    const QVector3D point(float(place.point.imag()), float(place.height),
                          float(place.point.real()));
    return {m_parent.inverted().map(point),
            (m_parentTurn.conjugated() * place.turn * m_parentTurn * Rotation::of(m_rest.rotation))
                .normalized()
                .toQuaternion()};
}

double Traveller::skewOf(GroundPoint way, const Place &start) const
{
    const double skew = std::remainder(start.heading() - std::arg(way), std::numbers::pi / 4);
    return rotation >= 0 && goesFar(way) && std::abs(skew) < std::numbers::pi / 12 ? skew : 0;
}

} // namespace ClipKit::Internal
