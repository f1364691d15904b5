#include "playback/people.h"
#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/InverseKinematics>
#include <ClipKit/PoseTarget>

#include <QtCore/QtMath>

using namespace ClipKit;
using namespace Testing;

class ConstraintsTest : public QObject
{
    Q_OBJECT

    QRandomGenerator m_random{freshSeed()};

    float between(double low, double high) { return float(low + m_random.bounded(high - low)); }
    QVector3D anyDirection()
    {
        return QVector3D(between(-1, 1), between(-1, 1), between(-1, 1)).normalized();
    }
    QQuaternion anyTurn() { return QQuaternion::fromAxisAndAngle(anyDirection(), between(0, 360)); }

    /// A body, maybe mirrored and at any scale, and a limb of three nodes, which may be straight.
    Rig anyLimb(bool straight)
    {
        const float size = std::pow(10.0F, between(-2, 2));
        const QVector3D along = anyDirection();
        return *Rig::create(
            {{{"body",
               {1},
               {anyDirection() * size, anyTurn(),
                QVector3D(m_random.bounded(2) ? 1 : -1, 1, 1) * size}},
              {"upper", {2}, {anyDirection(), anyTurn()}},
              {"lower", {3}, {along * between(0.5, 1), straight ? QQuaternion() : anyTurn()}},
              {"tip", {}, {along * between(0.5, 1), anyTurn()}}}});
    }

    static QVector3D at(const Pose &pose, int node) { return worldOf(pose, node).translation(); }
    static double degreesBetween(QVector3D a, QVector3D b)
    {
        return qRadiansToDegrees(
            std::atan2(QVector3D::crossProduct(a, b).length(), QVector3D::dotProduct(a, b)));
    }

private Q_SLOTS:
    void theTipGetsToAGoalInReachAndTheKneeToThePolesSide()
    {
        for (int round = 0; round < 2000; ++round) {
            Pose pose(anyLimb(round % 3 == 0));
            const QVector3D hip = at(pose, 1);
            const float first = (at(pose, 2) - hip).length();
            const float second = (at(pose, 3) - at(pose, 2)).length();
            const QVector3D aim = anyDirection();
            const QVector3D goal = hip + aim * between(std::abs(first - second), first + second);
            const QVector3D side = QVector3D::crossProduct(aim, anyDirection()).normalized();
            const bool hasPole = round % 2 == 0;
            reach(pose, 3, goal,
                  hasPole ? std::optional(hip + (side + aim) * first) : std::nullopt);
            VERIFY_NEAR((at(pose, 3) - goal).length() / (first + second), 0, 1e-4);
            if (hasPole) {
                const QVector3D knee = (at(pose, 2) - hip) / first;
                VERIFY_NEAR(QVector3D::dotProduct(knee, QVector3D::crossProduct(aim, side)), 0,
                            1e-4);
                QVERIFY(QVector3D::dotProduct(knee, side) >= -1e-4F);
            }
        }
    }

    void aGoalOutOfReachGivesAStraightLimbThatDoesNotJitter()
    {
        for (int round = 0; round < 200; ++round) {
            const Pose rest(anyLimb(round % 2 == 0));
            const QVector3D hip = at(rest, 1);
            const float length =
                (at(rest, 2) - hip).length() + (at(rest, 3) - at(rest, 2)).length();
            const QVector3D aim = anyDirection();
            std::optional<Pose> previous;
            for (const float far : {1.001F, 1.01F, 2.0F, 50.0F}) {
                Pose pose = rest;
                reach(pose, 3, hip + aim * length * far);
                VERIFY_NEAR((at(pose, 3) - hip - aim * length).length() / length, 0, 1e-4);
                for (int node = 1; previous && node < 3; ++node)
                    VERIFY_NEAR(
                        distance(pose.placement(node).rotation, previous->placement(node).rotation),
                        0, 0.1);
                previous = pose;
            }
        }
    }

    void aLimbThatIsThereAlreadyStaysAsItIs()
    {
        for (int round = 0; round < 200; ++round) {
            const Pose rest(anyLimb(false));
            Pose pose = rest;
            reach(pose, 3, at(rest, 3));
            VERIFY_NEAR((at(pose, 2) - at(rest, 2)).length() / (at(rest, 2) - at(rest, 1)).length(),
                        0, 3e-3);
        }
    }

    void aStraightLegBendsItsKneeForwards()
    {
        Pose pose(*Rig::create(
            {{{"thigh", {1}}, {"shin", {2}, {{0, -1, 0}}}, {"foot", {}, {{0, -1, 0}}}}}));
        reach(pose, 2, {0, -1.2F, 0});
        VERIFY_NEAR(distance(at(pose, 1), QVector3D(0, -0.6F, 0.8F)), 0, 1e-5);
    }

    void aNodeLooksAsFarAsItMay()
    {
        for (int round = 0; round < 500; ++round) {
            const Pose rest(anyLimb(false));
            const QVector3D aim = anyDirection();
            const double limit = between(0, 200);
            const double weight = round % 2 == 0 ? 1 : between(0, 1);
            Pose pose = rest;
            const float size = (at(rest, 2) - at(rest, 1)).length();
            lookAt(pose, 2, at(rest, 2) + aim * size * 3, {0, 0, 1}, limit, weight);
            const QVector3D looks =
                (worldOf(pose, 2).toMatrix() * worldOf(rest, 2).toMatrix().inverted())
                    .mapVector({0, 0, 1});
            const double whole = degreesBetween({0, 0, 1}, aim);
            const double turned = std::min(whole, limit) * weight;
            VERIFY_NEAR(degreesBetween({0, 0, 1}, looks), turned, 0.01);
            VERIFY_NEAR(degreesBetween(looks, aim), whole - turned, 0.01);
        }
    }

    void anyHumanoidKnowsItsBonesAndWhichWayItFaces()
    {
        for (int round = 0; round < 50; ++round) {
            const Person person(m_random, Person::Family(round % Person::FamilyCount));
            const Pose rest(person.rig());
            const auto place = [&](const char *role) { return at(rest, person.node(role)); };
            Pose pose = rest;
            TwoBoneIK leg;
            leg.setNode("leftFoot");
            leg.setGoal(0.7F * place("foot.l") + 0.3F * place("thigh.l"));
            leg.applyTo(pose);
            QVERIFY(person.positionOf(pose, "shin.l").z() > 0.1F);
            VERIFY_NEAR(distance(person.turnOf(pose, "foot.l"), person.turnOf(rest, "foot.l")), 0,
                        0.01);

            TwoBoneIK arm; // which has a twist bone
            arm.setNode("rightHand");
            arm.setGoal((place("hand.r") + place("upperarm.r")) / 2);
            arm.setGoalRotation(anyTurn());
            arm.applyTo(pose);
            VERIFY_NEAR((at(pose, person.node("hand.r")) - arm.goal()).length()
                            / (place("hand.r") - arm.goal()).length(),
                        0, 1e-3);
            VERIFY_NEAR(distance(worldRotationOf(pose, person.node("hand.r")), arm.goalRotation()),
                        0, 0.01);
            QVERIFY(pose.placement(person.node("twist.r"))
                    == rest.placement(person.node("twist.r")));

            LookAt look;
            look.setNode("head");
            look.setGoal(place("hand.l"));
            look.applyTo(pose);
            const QQuaternion turn = person.turnOf(pose, "head");
            VERIFY_NEAR(
                degreesBetween(turn * QVector3D(0, 0, 1),
                               person.positionOf(rest, "hand.l") - person.positionOf(rest, "head")),
                0, 0.05);
            VERIFY_NEAR((turn * QVector3D(1, 0, 0)).y(), 0, 1e-3);
        }
    }

    void theSecondHalvesOfRigifysBonesArePassedOver()
    {
        const Placement along{{0.15F, 0, 0}};
        Pose pose(*Rig::create({{{"upper_arm.L", {1}},
                                 {"upper_arm.L.001", {2}, along},
                                 {"forearm.L", {3}, along},
                                 {"forearm.L.001", {4}, along},
                                 {"hand.L", {}, along}}}));
        reach(pose, 4, {0.3F, 0, 0.3F});
        VERIFY_NEAR(distance(at(pose, 4), QVector3D(0.3F, 0, 0.3F)), 0, 1e-5);
        VERIFY_NEAR(distance(pose.placement(2).rotation, QQuaternion()), 90, 1e-3);
        QVERIFY(pose.placement(1) == along && pose.placement(3) == along);
    }

    void withANullUpALookTakesTheShortestWay()
    {
        Pose pose(figure());
        lookAt(pose, 0, {4, 3, 1}, {}, 180, 1, QVector3D());
        VERIFY_NEAR(
            distance(pose.placement(0).rotation, QQuaternion::rotationTo({0, 0, 1}, {4, 3, 1})), 0,
            1e-3);
    }

    void constraintsFollowTheirPropertiesAndDoNotBuildUp()
    {
        PoseTarget body(figure());
        auto look = std::make_unique<LookAt>();
        look->setNode("spine");
        look->setGoal({5, 1, 0});
        look->setWeight(0.5);
        body.setConstraints({look.get()});
        VERIFY_NEAR(distance(body.pose().placement(2).rotation, aboutY(45)), 0, 1e-4);
        look->setMaximumAngle(60);
        VERIFY_NEAR(distance(body.pose().placement(2).rotation, aboutY(30)), 0, 1e-4);
        look.reset();
        QCOMPARE(body.pose().placement(2).rotation, QQuaternion());
    }

    void badInputGetsOneWarningEach()
    {
        WarningLog log;
        PoseTarget body(figure());
        TwoBoneIK stump;
        stump.setNode("leg");
        LookAt lost;
        lost.setNode("spin");
        body.setConstraints({&stump, &lost});
        for (int frame = 0; frame < 3; ++frame) {
            stump.setGoal({float(qQNaN()), 0, 0});
            lost.setGoal({float(frame), 0, 0});
            QVERIFY(body.pose() == Pose(figure()));
        }
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 3);
        VERIFY_CONTAINS(warnings[0], "goal must be finite");
        VERIFY_CONTAINS(warnings[1], "no grandparent");
        VERIFY_CONTAINS(warnings[2], "did you mean \"spine\"");
    }
};

CLIPKIT_TEST(ConstraintsTest)
#include "constraints_test.moc"
