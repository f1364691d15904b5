#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/PoseTarget>

#include <QtCore/QtMath>

#include <deque>

using namespace ClipKit;
using namespace Testing;

class ChainIKTest : public QObject
{
    Q_OBJECT

    QRandomGenerator m_random{freshSeed()};

    /// Hinges along any axes and with any limits, on a base that may be scaled, and then a tip.
    struct Arm
    {
        Arm(QRandomGenerator &random, int hinges) : random(random), tip(hinges + 1)
        {
            const float size = std::pow(10.0F, between(-2, 2));
            Rig::Parts parts{
                {{"base", {1}, {anyDirection() * size, anyTurn(), QVector3D(1, 1, 1) * size}}}};
            for (int node = 1; node <= tip; ++node) {
                const QVector3D offset = anyDirection() * between(0.2, 1);
                length += node > 1 ? offset.length() * size : 0;
                parts.nodes.append({QString::number(node),
                                    node < tip ? QList{node + 1} : QList<int>(),
                                    {offset, anyTurn()}});
                if (node == tip)
                    break;
                JointLimit &limit = limits.emplace_back();
                limit.setNode(node);
                limit.setAxis(anyDirection());
                limit.setMinimum(between(-170, -10));
                limit.setMaximum(between(10, 170));
                ik.setLimits(ik.limits() << &limit);
            }
            rig = *Rig::create(parts);
            ik.setNode(tip);
        }

        float between(double low, double high) { return float(low + random.bounded(high - low)); }
        QVector3D anyDirection()
        {
            return QVector3D(between(-1, 1), between(-1, 1), between(-1, 1)).normalized();
        }
        QQuaternion anyTurn()
        {
            return QQuaternion::fromAxisAndAngle(anyDirection(), between(0, 360));
        }

        /// Each hinge goes that share of the way from its minimum to its maximum.
        Pose bent(const std::function<double(int hinge)> &share) const
        {
            Pose pose(rig);
            for (int node = 1; const JointLimit &limit : limits) {
                Placement own = pose.placement(node);
                own.rotation *= QQuaternion::fromAxisAndAngle(
                    limit.axis(),
                    float(std::lerp(limit.minimum(), limit.maximum(), share(node - 1))));
                pose.setPlacement(node++, own);
            }
            return pose;
        }
        Pose anyPose()
        {
            return bent([this](int) { return random.bounded(1.0); });
        }
        QVector3D tipIn(const Pose &pose) const { return worldOf(pose, tip).translation(); }
        Pose solved(QVector3D goal, double seconds = 0)
        {
            Pose pose(rig);
            ik.setGoal(goal);
            ik.applyTo(pose, seconds);
            return pose;
        }
        double missOf(const Pose &pose) const
        {
            return tipIn(pose).distanceToPoint(ik.goal()) / length;
        }

        /// In degrees, the furthest that a hinge is past its limit or off its axis.
        double breachIn(const Pose &pose) const
        {
            double worst = 0;
            for (int node = 1; const JointLimit &limit : limits) {
                QQuaternion turn =
                    rig.nodes()[node].rest.rotation.conjugated() * pose.placement(node).rotation;
                turn *= turn.scalar() < 0 ? -1 : 1;
                const double angle = qRadiansToDegrees(
                    2
                    * std::atan2(QVector3D::dotProduct(turn.vector(), limit.axis()),
                                 turn.scalar()));
                worst = std::max(
                    {worst, angle - limit.maximum(), limit.minimum() - angle,
                     115.0 * QVector3D::crossProduct(turn.vector(), limit.axis()).length()});
                ++node;
            }
            return worst;
        }
        double widestTurn(const Pose &from, const Pose &to) const
        {
            double widest = 0;
            for (int node = 1; node <= tip; ++node)
                widest = std::max(
                    widest, distance(from.placement(node).rotation, to.placement(node).rotation));
            return widest;
        }

        QRandomGenerator &random;
        int tip;
        float length = 0;
        Rig rig;
        std::deque<JointLimit> limits;
        ChainIK ik;
    };

    static Rig straightChain()
    {
        return *Rig::create({{{"a", {1}},
                              {"b", {2}, {{0, 1, 0}}},
                              {"c", {3}, {{0, 1, 0}}},
                              {"d", {}, {{0, 1, 0}}},
                              {"other"}}});
    }

private Q_SLOTS:
    void reachableGoalsAreMetWithinTheLimits_data()
    {
        QTest::addColumn<bool>("withRotation");
        QTest::newRow("place") << false;
        QTest::newRow("place and rotation") << true;
    }
    void reachableGoalsAreMetWithinTheLimits()
    {
        QFETCH(bool, withRotation);
        int met = 0;
        for (int round = 0; round < 200; ++round) {
            Arm arm(m_random, 3 + round % 5);
            for (int goal = 0; goal < 5; ++goal) {
                const Pose wanted = arm.anyPose();
                if (withRotation)
                    arm.ik.setGoalRotation(worldRotationOf(wanted, arm.tip));
                const Pose pose = arm.solved(arm.tipIn(wanted));
                VERIFY_NEAR(arm.breachIn(pose), 0, 1e-3);
                met += arm.missOf(pose) < 1e-3
                    && (!withRotation
                        || distance(worldRotationOf(pose, arm.tip), arm.ik.goalRotation()) < 0.2);
            }
        }
        qInfo("%d of 1000 goals are met", met);
        QVERIFY(met >= 990);
    }

    void aSmoothGoalGivesSmoothJoints()
    {
        double widest = 0;
        int met = 0;
        for (int round = 0; round < 50; ++round) {
            Arm arm(m_random, 3 + round % 5);
            const double phase = arm.between(0, 100);
            Pose last;
            for (int frame = 0; frame < 200; ++frame) {
                // No hinge of this arm turns by more than 2° a frame.
                const Pose pose = arm.solved(arm.tipIn(arm.bent([&](int hinge) {
                    return 0.5
                        + 0.45 * std::sin(phase * (hinge + 1) + frame * (0.006 + 0.001 * hinge));
                })),
                                             1.0 / 60);
                VERIFY_NEAR(arm.breachIn(pose), 0, 1e-3);
                widest = frame == 0 ? widest : std::max(widest, arm.widestTurn(last, pose));
                met += arm.missOf(pose) < 1e-3;
                last = pose;
            }
        }
        qInfo("at most %.1f degrees a frame; on its goal in %d of 10000 frames", widest, met);
        QVERIFY(widest < 15);
        QVERIFY(met > 8000);
    }

    void outOfReachItGetsAsNearAsAnyPoseAndHoldsStill()
    {
        for (int round = 0; round < 30; ++round) {
            Arm arm(m_random, 3 + round % 5);
            const QVector3D goal = worldOf(Pose(arm.rig), 1).translation()
                + arm.anyDirection() * arm.length * arm.between(1.1, 4);
            Pose pose = arm.solved(goal);
            for (int frame = 0; frame < 20; ++frame)
                pose = arm.solved(goal, 1.0 / 60);
            for (int other = 0; other < 200; ++other)
                QVERIFY(arm.missOf(pose) < arm.missOf(arm.anyPose()) + 5e-3);
            VERIFY_NEAR(arm.widestTurn(pose, arm.solved(goal, 1.0 / 60)), 0, 0.1);
            pose.reset();
            QVERIFY(!arm.ik.applyTo(pose));
        }
    }

    void aStraightChainWithoutLimitsBendsToAGoalOnItsOwnLine()
    {
        ChainIK ik;
        ik.setNode("d");
        ik.setRoot("a");
        ik.setGoal({0, 2, 0});
        ik.setGoalRotation(aboutX(70));
        Pose pose(straightChain());
        ik.applyTo(pose);
        VERIFY_NEAR(distance(worldOf(pose, 3).translation(), QVector3D(0, 2, 0)), 0, 1e-3);
        VERIFY_NEAR(distance(worldRotationOf(pose, 3), aboutX(70)), 0, 0.1);
    }

    void aWeightGoesPartOfTheWayAndALimitMayChange()
    {
        JointLimit limit;
        limit.setNode("c");
        limit.setAxis({1, 0, 0});
        ChainIK ik;
        ik.setNode("d");
        ik.setLimits({&limit});
        ik.setGoal({0, 2, 1});
        ik.setWeight(0.5);
        PoseTarget body(straightChain());
        body.setConstraints({&ik});
        VERIFY_NEAR(distance(body.pose().placement(2).rotation, aboutX(45)), 0, 0.01);
        limit.setMaximum(30);
        VERIFY_NEAR(distance(body.pose().placement(2).rotation, aboutX(15)), 0, 0.01);
    }
};

CLIPKIT_TEST(ChainIKTest)
#include "chainik_test.moc"
