#include "editor/app/arm.h"
#include "support/testing.h"
#include "tools/editor/viewport/gizmodrag.h"

#include <QtCore/QRandomGenerator>

using namespace ClipKit;
using namespace ClipKit::EditorApp;

/// Drags on a node under a random parent: turned, stretched, and half of the time mirrored.
class GizmoTest : public QObject
{
    Q_OBJECT

    using Kind = GizmoHandle::Kind;
    static constexpr int Trials = 300;

    QRandomGenerator m_random{8};
    QList<Rig::Node> m_nodes;
    OrbitCamera m_camera{.size = {800, 600}};

    float between(double low, double high) { return float(low + m_random.bounded(high - low)); }
    QVector3D vector(double low, double high)
    {
        return {between(low, high), between(low, high), between(low, high)};
    }
    const Placement &parent() const { return m_nodes[0].rest; }
    const Placement &child() const { return m_nodes[1].rest; }
    QVector3D placeOf(const Placement &local) const
    {
        return parent().matrix().map(local.translation);
    }
    QPointF pixelOf(QVector3D point) const { return m_camera.toScreen(point).value_or(QPointF()); }

    /// One of the node's axes in the world, without the parent's stretch.
    QVector3D axisOf(const Placement &local, int axis) const
    {
        QVector3D unit;
        unit[axis] = 1;
        const QVector3D mirror(parent().scale.x() < 0 ? -1 : 1, 1, 1);
        return parent().rotation * (mirror * (local.rotation * unit));
    }

    Gizmo randomGizmo(Part tool, bool localAxes)
    {
        const auto placement = [this] {
            return Placement{vector(-2, 2), QQuaternion::fromEulerAngles(vector(-180, 180)),
                             vector(0.3, 3)};
        };
        m_nodes = {{"parent", {1}, placement()}, {"child", {}, placement()}};
        m_nodes[0].rest.scale[0] *= m_random.bounded(2) == 0 ? 1 : -1;
        m_camera.target = placeOf(child()) + vector(-1, 1);
        m_camera.distance = between(8, 30);
        m_camera.yaw = between(-180, 180);
        m_camera.pitch = between(-80, 80);
        const auto space = NodeSpace::of(Pose(*Rig::create({m_nodes})), 1);
        return {tool, space.value_or(NodeSpace()), localAxes, m_camera};
    }

    float facing(QVector3D direction) const
    {
        return std::abs(
            QVector3D::dotProduct(direction, (m_camera.eye() - placeOf(child())).normalized()));
    }

private slots:
    void aMoveFollowsThePointerAlongItsAxis()
    {
        for (int trial = 0; trial < Trials; ++trial) {
            const bool local = trial % 2 == 0;
            const Gizmo gizmo = randomGizmo(Part::Location, local);
            const int axis = trial % 3;
            QVector3D way;
            way[axis] = 1;
            way = local ? axisOf(child(), axis) : way;
            if (facing(way) > 0.9F)
                continue;
            const QVector3D origin = placeOf(child());
            GizmoDrag drag(gizmo, {Kind::Line, axis}, pixelOf(origin + 0.5F * way));
            const QPointF pointer = pixelOf(origin + 1.8F * way);
            VERIFY_POINT(placeOf(drag.moveTo(pointer, 0)), origin + 1.3F * way, 1e-3);
            VERIFY_POINT(placeOf(drag.moveTo(pointer, 0.5F)), origin + 1.5F * way, 1e-3);
        }
    }

    void aTurnIsTheSameTurnInTheWorld()
    {
        for (int trial = 0; trial < Trials; ++trial) {
            const Gizmo gizmo = randomGizmo(Part::Rotation, trial % 2 == 0);
            const GizmoHandle ring{Kind::Ring, trial % 3};
            const QVector3D axis = gizmo.directionOf(ring);
            if (facing(axis) < 0.35F)
                continue;
            const QVector3D spoke = gizmo.directionOf({Kind::Ring, (trial + 1) % 3});
            const auto pointer = [&](float degrees) {
                return pixelOf(placeOf(child())
                               + QQuaternion::fromAxisAndAngle(axis, degrees) * spoke);
            };
            const float degrees = between(-170, 170);
            const Placement turned = GizmoDrag(gizmo, ring, pointer(0)).moveTo(pointer(degrees), 0);
            for (int i = 0; i < 3; ++i) {
                VERIFY_POINT(axisOf(turned, i),
                             QQuaternion::fromAxisAndAngle(axis, degrees) * axisOf(child(), i),
                             1e-3);
            }
            QCOMPARE(turned.translation, child().translation);
        }
    }

    void aScaleChangesOnlyItsOwnAxis()
    {
        for (int trial = 0; trial < Trials; ++trial) {
            const Gizmo gizmo = randomGizmo(Part::Scale, true);
            const int axis = trial % 3;
            const QVector3D way = axisOf(child(), axis);
            if (facing(way) > 0.9F)
                continue;
            GizmoDrag drag(gizmo, {Kind::Line, axis}, pixelOf(placeOf(child()) + way));
            QVector3D wanted = child().scale;
            wanted[axis] *= 1.5F;
            VERIFY_POINT(drag.moveTo(pixelOf(placeOf(child()) + 1.5F * way), 0).scale, wanted,
                         1e-3);
        }
    }

    void itKeepsItsSizeOnScreen()
    {
        const NodeSpace space{
            {}, {}, {}, {QVector3D(1, 0, 0), QVector3D(0, 1, 0), QVector3D(0, 0, 1)}};
        for (const float distance : {1e-3F, 1.0F, 1e4F}) {
            const Gizmo gizmo(Part::Location, space, false, {{}, distance, 0, 0, {800, 600}});
            QCOMPARE(gizmo.handleAt({400 + Gizmo::Radius, 300}), GizmoHandle(Kind::Line, 0));
            QCOMPARE(gizmo.handleAt({400, 300 - Gizmo::Radius}), GizmoHandle(Kind::Line, 1));
            QVERIFY(!gizmo.handleAt({410 + Gizmo::Radius, 300}));
        }
    }

    void aFlattenedParentLeavesNoGizmo()
    {
        randomGizmo(Part::Location, true);
        m_nodes[0].rest.scale[1] = 0;
        m_nodes[0].rest.rotation = {};
        QVERIFY(!NodeSpace::of(Pose(*Rig::create({m_nodes})), 1));
    }
};

CLIPKIT_TEST(GizmoTest)
#include "gizmo_test.moc"
