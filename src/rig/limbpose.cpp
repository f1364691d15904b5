#include "rig/limbpose.h"

namespace ClipKit::Internal {

LimbPose::LimbPose(const Pose &pose, const Anatomy::Limb &limb)
    : m_limb(limb), m_upper(localOf(pose, limb.upper))
{
    const QList<int> &parents = RigData::of(pose.rig()).parents;
    const auto downTo = [&](const Affine &space, int top, int node) {
        return parents[node] == top ? space : space * spaceBelow(pose, top, parents[node]);
    };
    m_aboveLower = downTo(m_upper, limb.upper, limb.lower);
    const Affine lower = times(m_aboveLower, localOf(pose, limb.lower));
    m_aboveTip = downTo(lower, limb.lower, limb.tip);
    m_tip = times(m_aboveTip, localOf(pose, limb.tip));
    m_knee = lower.translation() - root();
    m_first = lengthOf(m_knee);
    m_second = lengthOf(m_tip.translation() - lower.translation());
}

QQuaternion LimbPose::reach(Pose &pose, QVector3D goal, std::optional<QVector3D> pole,
                            double weight) const
{
    const QVector3D end = m_tip.translation() - root();
    const QVector3D wanted = goal - root();
    const double first = m_first;
    const double second = m_second;
    double distance = lengthOf(wanted);
    if (!(first > 0 && second > 0 && std::isfinite(distance)))
        return {};
    distance = std::clamp(distance, std::abs(first - second), first + second);
    const double forward =
        distance > 0 ? (distance * distance + first * first - second * second) / (2 * distance) : 0;
    const double sideways = std::sqrt(std::max(0.0, first * first - forward * forward));

    // The usual bend comes in by degrees as the limb straightens, so the knee cannot flutter.
    const QVector3D along = directionOf(end.isNull() ? m_knee : end);
    const QVector3D thigh = m_knee / m_first;
    QVector3D bend = across(thigh, along);
    if (const float present = lengthOf(bend); present < 0.02F) {
        const QVector3D usual = directionOf(mapVector(m_upper, m_limb.usualBend));
        const float help = std::min(0.02F, float(sideways / first)) - present;
        bend = across(present < 1e-4F ? usual : bend + usual * std::max(0.0F, help), along);
    }
    const QVector3D hinge = directionOf(cross(along, bend));

    // The whole limb swings to the goal and twists to the pole, and then only the hinge is used.
    const QVector3D aim = wanted.isNull() ? along : directionOf(wanted);
    QQuaternion swing = quickArc(along, aim, hinge);
    if (pole) {
        if (const QVector3D toPole = across(directionOf(*pole - root()), aim);
            lengthOf(toPole) > 1e-5F)
            swing =
                twistBetween(turned(swing, bend), across(directionOf(toPole), aim), aim) * swing;
    }
    const QVector3D knee = along * float(forward) + cross(hinge, along) * float(sideways);
    const QQuaternion lift = quickArc(thigh, knee / m_first, hinge);
    const QVector3D shin = turned(lift.conjugated(), along * float(distance) - knee);
    const QQuaternion upperTurn = shareOf(swing * lift, weight);
    const QQuaternion lowerTurn =
        shareOf(quickArc((end - m_knee) / m_second, shin / m_second, hinge), weight);
    setRotation(pose, m_limb.upper, upperTurn * rotationIn(pose, m_limb.upper));
    setRotation(pose, m_limb.lower,
                Inverse(m_aboveLower).turn(lowerTurn) * rotationIn(pose, m_limb.lower));
    return upperTurn * lowerTurn;
}

void LimbPose::turnTip(Pose &pose, const QQuaternion &carried, const QQuaternion &wanted) const
{
    setRotation(pose, m_limb.tip,
                Inverse(m_aboveTip).turn(carried.conjugated() * wanted)
                    * rotationIn(pose, m_limb.tip));
}

} // namespace ClipKit::Internal
