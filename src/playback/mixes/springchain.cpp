
#include "playback/mixes/constraints.h"
#include "playback/mixes/partaccess.h"
#include "rig/anatomy.h"
#include "rig/springs.h"

namespace ClipKit {

SpringChain::SpringChain(QObject *parent)
    : PoseConstraint(parent), m_springs(std::make_unique<Internal::Springs>())
{
}

SpringChain::~SpringChain() = default;

void SpringChain::setAmount(const char *what, double &field, double value,
                            void (SpringChain::*notify)())
{
    if (!accepts(what, value, false) || value == field)
        return;
    unbind();
    assign(field, value, notify, Change::Value);
}

void SpringChain::setStiffness(double stiffness)
{
    setAmount("stiffness", m_stiffness, stiffness, &SpringChain::stiffnessChanged);
}

void SpringChain::setDrag(double drag)
{
    setAmount("drag", m_drag, drag, &SpringChain::dragChanged);
}

void SpringChain::setRadius(double radius)
{
    setAmount("radius", m_radius, radius, &SpringChain::radiusChanged);
}

void SpringChain::setGravity(QVector3D gravity)
{
    if (!accepts("gravity", gravity) || gravity == m_gravity)
        return;
    unbind();
    assign(m_gravity, gravity, &SpringChain::gravityChanged, Change::Value);
}

Result<int> SpringChain::bind(const Rig &rig)
{
    Result<int> top = find(rig, node());
    if (!top)
        return top;
    Model::SpringJoint like{.stiffness = float(m_stiffness),
                            .drag = float(m_drag),
                            .gravity = m_gravity,
                            .radius = float(m_radius)};
    QList<Model::Collider> colliders = drawnModel().parts().colliders;
    // One that the chain lies in at rest was made for other springs.
    const std::vector<Affine> &rest = Internal::Anatomy::of(rig).rest;
    colliders.removeIf([&](const Model::Collider &collider) {
        return rest[size_t(collider.node)]
                   .map(collider.start)
                   .distanceToPoint(rest[size_t(*top)].translation())
            < collider.radius;
    });
    for (int i = 0; i < colliders.size(); ++i)
        like.colliders.append(i);
    QList<Model::SpringJoint> joints = Internal::springJointsFrom(rig, *top, like);
    // What ends a chain and is no bone, such as a mesh, is only carried.
    joints.removeIf([&](const Model::SpringJoint &joint) {
        return joint.node != *top && rig.nodes()[joint.node].children.isEmpty()
            && !rig.isJoint(joint.node);
    });
    m_nodes.clear();
    for (Model::SpringJoint &joint : joints) {
        m_nodes.append(joint.node);
        for (const int child : rig.nodes()[joint.node].children) {
            if (const QVector3D end = rig.nodes()[child].rest.translation;
                end.length() > joint.tail.length())
                joint.tail = end;
        }
    }
    m_springs->setJoints(rig, joints, colliders);
    return top;
}

QList<int> SpringChain::endsFrom(int /*node*/) const
{
    return m_nodes;
}

bool SpringChain::solve(Pose &pose, int /*node*/, double seconds, const Affine &scene)
{
    return m_springs->swing(pose, scene, seconds, weight());
}

void SpringChain::restart()
{
    m_springs->stop();
}

} // namespace ClipKit
