#include "model/avatarmotion.h"

#include "rig/anatomy.h"
#include "rig/spaces.h"

#include <QtCore/QtMath>

namespace ClipKit::Internal {
namespace {

void turnFollower(Pose &pose, const Model::Follower &follower)
{
    const Rig &rig = pose.rig();
    const QQuaternion rest = rig.nodes()[follower.node].rest.rotation;
    const QQuaternion sourceRest = rig.nodes()[follower.source].rest.rotation;
    const QQuaternion source = rotationIn(pose, follower.source);
    QQuaternion turn = sourceRest.conjugated() * source;
    if (follower.kind == Model::Follower::Roll) {
        turn = rest.conjugated() * source * sourceRest.conjugated() * rest;
        turn = arcBetween(turned(turn, follower.axis), follower.axis) * turn;
    } else if (follower.kind == Model::Follower::Aim) {
        const QVector3D way = Inverse(worldOf(pose, rig.parentOf(follower.node)))
                                  .point(worldOf(pose, follower.source).translation())
            - pose.placement(follower.node).translation;
        turn = arcBetween(follower.axis, turned(rest.conjugated(), way));
    }
    setRotation(pose, follower.node, rest * shareOf(turn, follower.weight));
}

float mappedGaze(const Model::Eyes::Range &range, float degrees)
{
    return range.output * std::clamp(degrees / std::max(range.input, 0.01F), 0.0F, 1.0F);
}

} // namespace

AvatarMotion::AvatarMotion(Model model, std::function<void(const QString &, float)> gazed)
    : PoseConstraint(nullptr), m_model(std::move(model)), m_gazed(std::move(gazed))
{
    m_springs.setJoints(m_model.rig(), m_model.parts().springs, m_model.parts().colliders);
}

bool AvatarMotion::isNeededBy(const Model &model)
{
    const Model::Parts &parts = model.parts();
    return parts.eyes || !parts.springs.isEmpty() || !parts.followers.isEmpty();
}

void AvatarMotion::setSwinging(bool swings)
{
    m_swings = swings;
    m_springs.stop();
    changed(Change::Value);
}

void AvatarMotion::setGazePoint(std::optional<QVector3D> point)
{
    m_point = point;
    changed(Change::Value);
}

void AvatarMotion::setGazeTurn(const QQuaternion &turn)
{
    m_turn = turn;
    changed(Change::Value);
}

void AvatarMotion::turnEyes(Pose &pose, const Model::Eyes &eyes) const
{
    const Anatomy &anatomy = Anatomy::of(pose.rig());
    const QVector3D left = cross(anatomy.up, anatomy.forward);
    QVector3D sight = turned(m_turn.normalized(), {0, 0, 1});
    if (const int head = anatomy.bones.value("head", -1); m_point && head >= 0) {
        const QVector3D way = mapVector(anatomy.rest[size_t(head)],
                                        Inverse(worldOf(pose, head)).point(*m_point) - eyes.offset);
        sight = directionOf({dot(way, left), dot(way, anatomy.up), dot(way, anatomy.forward)});
    }
    // To the left, and down.
    const float yaw = qRadiansToDegrees(std::atan2(sight.x(), sight.z()));
    const float pitch = qRadiansToDegrees(std::atan2(-sight.y(), std::hypot(sight.x(), sight.z())));
    if (eyes.areExpressions) {
        m_gazed(QStringLiteral("lookLeft"), mappedGaze(eyes.outer, yaw));
        m_gazed(QStringLiteral("lookRight"), mappedGaze(eyes.outer, -yaw));
        m_gazed(QStringLiteral("lookDown"), mappedGaze(eyes.down, pitch));
        m_gazed(QStringLiteral("lookUp"), mappedGaze(eyes.up, -pitch));
        return;
    }
    for (const auto &[name, side] : {std::pair("leftEye", 1.0F), {"rightEye", -1.0F}}) {
        const int eye = anatomy.bones.value(name, -1);
        if (eye < 0 || (!m_point && m_turn.isIdentity()))
            continue;
        const QQuaternion turn =
            QQuaternion::fromAxisAndAngle(
                anatomy.up,
                side * (mappedGaze(eyes.outer, side * yaw) - mappedGaze(eyes.inner, -side * yaw)))
            * QQuaternion::fromAxisAndAngle(
                left, mappedGaze(eyes.down, pitch) - mappedGaze(eyes.up, -pitch));
        setRotation(pose, eye,
                    pose.rig().nodes()[eye].rest.rotation
                        * Inverse(anatomy.rest[size_t(eye)]).turn(turn));
    }
}

bool AvatarMotion::solve(Pose &pose, int /*node*/, double seconds, const Affine &scene)
{
    if (const auto &eyes = m_model.parts().eyes)
        turnEyes(pose, *eyes);
    for (const Model::Follower &follower : m_model.parts().followers)
        turnFollower(pose, follower);
    return m_swings && m_springs.swing(pose, scene, seconds);
}

} // namespace ClipKit::Internal
