#include "formats/files.h"
#include "rig/retarget/retargeting.h"
#include "support/randomclips.h"
#include "support/seed.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Pose>
#include <ClipKit/Simplify>

using namespace ClipKit;
using namespace Testing;

/// Simplifying, mirroring and retargeting, on rigs as files have them.
class ReshapingTest : public QObject
{
    Q_OBJECT

    struct RigMaker
    {
        int add(const QString &name, int parent, QVector3D offset, const QQuaternion &turn = {})
        {
            parts.nodes.append({name, {}, {offset, turn}});
            if (parent >= 0)
                parts.nodes[parent].children.append(int(parts.nodes.size()) - 1);
            return int(parts.nodes.size()) - 1;
        }
        Rig::Parts parts;
    };

    /// Its hips are 1 above its feet. A connector is a bone without length that is named like the
    /// thigh.
    static Rig humanoid(bool hasRoot, bool hasConnectors = false)
    {
        RigMaker maker;
        const int hips = maker.add("Hips", hasRoot ? maker.add("root", -1, {}) : -1, {0, 1, 0});
        const int spine = maker.add("Spine", hips, {0, 0.3F, 0});
        maker.add("Head", maker.add("Neck", spine, {0, 0.25F, 0}), {0, 0.1F, 0});
        for (const auto &[side, x] : {std::pair(QString("_L"), 1.0F), {"_R", -1.0F}}) {
            int bone = maker.add("UpperArm" + side, spine, {0.2F * x, 0.2F, 0});
            maker.add("Hand" + side, maker.add("LowerArm" + side, bone, {0.3F * x, 0, 0}),
                      {0.3F * x, 0, 0});
            bone = maker.add("UpperLeg" + side,
                             hasConnectors ? maker.add("__UpperLeg" + side, hips, {}) : hips,
                             {0.1F * x, 0, 0});
            maker.add("Foot" + side, maker.add("LowerLeg" + side, bone, {0, -0.5F, 0}),
                      {0, -0.5F, 0});
        }
        return *Rig::create(maker.parts);
    }

    static AnimationClip on(const Rig &rig, AnimationClip clip)
    {
        clip.setRig(rig);
        return clip;
    }

    static Channel turning(const QString &node, QVector3D axis, float degrees)
    {
        return QuaternionChannel("Rotation")
            .node(node)
            .key(0, {})
            .key(1, QQuaternion::fromAxisAndAngle(axis, degrees));
    }

    static QVector3D placeOf(const QString &node, const AnimationClip &clip, double time = 1,
                             QVector3D point = {})
    {
        return worldOf(*poseAt(clip, clip.rig(), time), clip.rig().indexOf(node)).map(point);
    }

private Q_SLOTS:
    void aTwistThatMovesNoJointIsKept()
    {
        RigMaker maker;
        maker.add("tip", maker.add("grip", -1, {}), {1, 0, 0});
        QuaternionChannel twist("Rotation");
        for (int key = 0; key <= 30; ++key)
            twist.key(
                key / 30.0,
                QQuaternion::fromAxisAndAngle(1, 0, 0, float(80 * std::sin(key * M_PI / 30))));
        const AnimationClip clip = on(*Rig::create(maker.parts), {twist.node("grip")});
        const auto fewer = simplified(clip, Tolerance{.absolute = 1e-4});
        VERIFY_OK(fewer);
        VERIFY_NEAR(distance(fewer->valueAt("Rotation", 0.5).toQuaternion(),
                             QQuaternion::fromAxisAndAngle(1, 0, 0, 80)),
                    0, 0.35);
    }

    void aConnectorIsNotTakenForTheThigh()
    {
        const auto result = retargeted(
            on(humanoid(false, true), {turning("UpperLeg_L", {1, 0, 0}, -60)}), humanoid(true));
        VERIFY_OK(result);
        VERIFY_NEAR(distance(placeOf("Foot_L", *result), QVector3D(0.1F, 0.5F, std::sqrt(0.75F))),
                    0, 1e-3);
    }

    void aRootsTravelStaysInTheRootAndWhatIsLeftOutIsNamed()
    {
        Rig::Parts parts = humanoid(true, true).parts();
        parts.nodes[1].children.append(int(parts.nodes.size()));
        parts.nodes.append({"Tail", {}, {{0, 0, -0.2F}}});
        const auto result =
            retargeted(on(*Rig::create(parts),
                          {Vector3DChannel("Location").node("root").key(0, {}).key(1, {0, 0, 3}),
                           turning("Tail", {0, 1, 0}, 30)}),
                       humanoid(true));
        VERIFY_OK(result);
        VERIFY_NEAR(distance(placeOf("root", *result), QVector3D(0, 0, 3)), 0, 1e-3);
        VERIFY_NEAR(distance(placeOf("Hips", *result), QVector3D(0, 1, 3)), 0, 1e-3);
        VERIFY_CONTAINS(messagesOf(result.diagnostics()), "Tail");
    }

    void aBvhRootThatIsRelativeToItsOffsetStandsOnTheFloor()
    {
        const auto sunk =
            on(humanoid(false),
               {Vector3DChannel("Location").node("Hips").key(0, {0, 1, 0}).key(1, {0.02F, 1, 0})});
        const QByteArrayList halves = QByteArray(*writeClipData({{sunk}}, ClipFormat::Bvh))
                                          .replace("Frame Time", "\f")
                                          .split('\f');
        QByteArrayList frames = halves[1].split('\n');
        for (QByteArray &frame : frames)
            frame = QString(frame).replace(QRegularExpression("^(\\S+) 1 "), "\\1 0 ").toUtf8();
        const auto file =
            readClipData(halves[0] + "Frame Time" + frames.join('\n'), ClipFormat::Bvh);
        VERIFY_OK(file);
        VERIFY_NEAR(placeOf("Foot_L", *retargeted(file->clips[0], humanoid(true))).y(), 0, 1e-3);
    }

    void aMirrorFindsThePlaneAndTheSides_data()
    {
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<QVector3D>("left");
        QTest::newRow("it faces sideways")
            << QStringList{"Wing.L", "Tip.L", "Wing.R", "Tip.R"} << QVector3D(0, 0, -1);
        QTest::newRow("numbered") << QStringList{"b_LeftWing_3", "b_LeftTip_4", "b_RightWing_5",
                                                 "b_RightTip_6"}
                                  << QVector3D(1, 0, 0);
        QTest::newRow("Japanese") << QStringList{"左腕", "左腕2", "右腕", "右腕2"}
                                  << QVector3D(1, 0, 0);
        QTest::newRow("by place alone") << QStringList{"a", "b", "c", "d"} << QVector3D(1, 0, 0);
    }

    void aMirrorFindsThePlaneAndTheSides()
    {
        QFETCH(QStringList, names);
        QFETCH(QVector3D, left);
        const QVector3D ahead = QVector3D::crossProduct(left, {0, 1, 0});
        RigMaker maker;
        const int body = maker.add("Body", -1, {});
        maker.add("Nose", body, ahead + QVector3D(0, 0.1F, 0));
        maker.add(names[1], maker.add(names[0], body, left), left);
        maker.add(names[3], maker.add(names[2], body, -left), -left);
        const auto image =
            mirrored(on(*Rig::create(maker.parts),
                        {turning(names[0], ahead, 90),
                         Vector3DChannel("Location").node("Body").key(1, 3 * ahead + left)}));
        VERIFY_OK(image);
        VERIFY_NEAR(distance(placeOf(names[3], *image), 3 * ahead - 2 * left + QVector3D(0, 1, 0)),
                    0, 1e-4);
        VERIFY_NEAR(distance(placeOf(names[1], *image), 3 * ahead + left), 0, 1e-4);
    }

    void randomMotionSurvivesSimplifyingAndTwoMirrors()
    {
        constexpr double Distance = 1e-3;
        RandomClips random(freshSeed(),
                           {.shortestSegment = 0.05, .longestSegment = 0.3, .latestStart = 0.1});
        const auto anywhere = [&random] {
            return QVector3D(float(random.between(0.2, 1)), float(random.between(-1, 1)),
                             float(random.between(-1, 1)));
        };
        const QVector3D flip(-1, 1, 1);
        for (int round = 0; round < 12; ++round) {
            RigMaker maker;
            maker.add("Body", -1, {0, 1, 0});
            QList<std::array<int, 2>> pairs{{0, 0}};
            for (int count = 2 + random.below(3); count > 0; --count) {
                const auto [leftParent, rightParent] = pairs[random.below(int(pairs.size()))];
                const QVector3D offset = anywhere();
                const QQuaternion turn = random.rotation().normalized();
                const QString name = "Bone" + QString::number(count);
                pairs.append({maker.add(name + ".L", leftParent, offset, turn),
                              maker.add(name + ".R", rightParent, offset * flip,
                                        {turn.scalar(), -flip * turn.vector()})});
            }
            const Rig rig = *Rig::create(maker.parts);
            AnimationClip clip = on(
                rig,
                {Vector3DChannel("Location").node("Body").key(0, anywhere()).key(1, anywhere())});
            for (const Rig::Node &node : rig.nodes()) {
                Channel channel = random.channel("Rotation", ChannelType::Quaternion);
                channel.setNode(node.name);
                if (random.chance(0.6))
                    clip.appendChannel(channel);
            }
            const auto fewer = simplified(clip, Tolerance{.absolute = Distance});
            const auto image = mirrored(*fewer);
            const auto back = mirrored(*image);
            VERIFY_OK(fewer);
            VERIFY_OK(back);
            for (int i = 0; i < 40; ++i) {
                const double time = random.between(0, clip.length());
                for (const auto [one, other] : std::as_const(pairs)) {
                    const QString name = rig.channelNode(one);
                    const QVector3D kept = placeOf(name, *fewer, time);
                    VERIFY_NEAR(distance(kept, placeOf(name, clip, time)), 0, Distance);
                    VERIFY_NEAR(
                        distance(placeOf(rig.channelNode(other), *image, time), kept * flip), 0,
                        Distance);
                    VERIFY_NEAR(distance(placeOf(name, *back, time), kept), 0, Distance);
                }
            }
        }
    }

    void thoseWhoAskTheSameShareOneRetargeting()
    {
        const auto ask = [](float degrees) {
            return Internal::sharedRetargeted(
                on(humanoid(false), {turning("Neck", {1, 0, 0}, degrees)}), false, humanoid(true),
                {});
        };
        const auto first = ask(10);
        QCOMPARE(ask(10), first);
        QVERIFY(ask(20) != first);
    }
};

CLIPKIT_TEST(ReshapingTest)

#include "reshaping_test.moc"
