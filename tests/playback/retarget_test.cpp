#include "playback/people.h"
#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Retarget>

using namespace ClipKit;
using namespace Testing;

class RetargetTest : public QObject
{
    Q_OBJECT

    QRandomGenerator m_random{freshSeed()};

    Person anybody(Person::Rest rest = Person::Rest::Stance)
    {
        return {m_random, Person::Family(m_random.bounded(int(Person::FamilyCount))), rest};
    }

    static QStringList bothSides(const QStringList &parts)
    {
        QStringList roles;
        for (const QString &part : parts)
            roles << part + ".l" << part + ".r";
        return roles;
    }

private Q_SLOTS:
    void anyPersonMovesAsAnyOther_data()
    {
        QTest::addColumn<bool>("liesAlongX");
        QTest::newRow("from a stance") << false;
        QTest::newRow("from a rest pose along x") << true;
    }
    void anyPersonMovesAsAnyOther()
    {
        QFETCH(bool, liesAlongX);
        for (int round = 0; round < 20; ++round) {
            const Person from = anybody(liesAlongX ? Person::Rest::AlongX : Person::Rest::Stance);
            const Person to = anybody();
            const AnimationClip clip = from.dance(m_random);
            const auto result = retargeted(clip, to.rig());
            VERIFY_OK(result);
            for (int frame = 0; frame < 12; ++frame) {
                const Pose theirs = *poseAt(clip, from.rig(), frame / 32.0);
                const Pose ours = *poseAt(*result, to.rig(), frame / 32.0);
                for (const QString &role : QStringList{"hips", "chest", "head"}
                         + bothSides({"upperarm", "forearm", "hand", "index", "thigh", "shin",
                                      "foot", "toe"})) {
                    const double degrees =
                        distance(to.turnOf(ours, role), from.turnOf(theirs, role));
                    QVERIFY2(degrees < 0.5,
                             qPrintable(QStringLiteral("%1 is %2° off").arg(role).arg(degrees)));
                }
                for (const QString &role : bothSides({"twist", "goal"}))
                    QVERIFY(result->indexOf("Rotation", to.rig().channelNode(to.node(role))) < 0);
                // A foot that rests on its edge gives the floor a little too low.
                VERIFY_NEAR(to.clearanceOf(ours), 0, 0.01);
                const auto wayOf = [](const Person &person, const Pose &pose) {
                    return (person.positionOf(pose, "thigh.l") + person.positionOf(pose, "thigh.r"))
                        * QVector3D(1, 0, 1) / person.legLength();
                };
                VERIFY_NEAR(distance(wayOf(to, ours), wayOf(from, theirs)), 0, 1e-3);
            }
        }
    }

    void aCycleKeepsItsKeysAndItsSeam()
    {
        const Person from = anybody();
        const Person to = anybody();
        AnimationClip clip = from.dance(m_random);
        const double cycle = clip.length();
        QList<Channel> channels = clip.channels();
        for (Channel &channel : channels)
            channel.setPostExtrapolation(Extrapolation::Repeat);
        clip.setChannels(channels);
        clip.setLength(3 * cycle);
        const auto result = retargeted(clip, to.rig());
        VERIFY_OK(result);
        for (const double frame : {0.03, 4.0, 7.0, 10.0}) {
            const double time = 2 * cycle + frame / 32;
            VERIFY_NEAR(distance(to.turnOf(*poseAt(*result, to.rig(), time), "hand.l"),
                                 from.turnOf(*poseAt(clip, from.rig(), time), "hand.l")),
                        0, 0.5);
        }
    }

    void aRigRetargetedToItselfOrItsTwinIsUnchanged()
    {
        const Person person = anybody();
        const AnimationClip clip = person.dance(m_random);
        QVERIFY(*retargeted(clip, person.rig()) == clip);

        Rig::Parts parts = person.rig().parts();
        parts.nodes.append({"Camera"});
        const Rig twin = *Rig::create(parts);
        const Pose pose = *poseAt(*retargeted(clip, twin), twin, 0.25);
        for (const QString &role : bothSides({"hand", "toe", "little"}) + QStringList{"head"})
            VERIFY_NEAR(distance(person.positionOf(pose, role),
                                 person.positionOf(*poseAt(clip, person.rig(), 0.25), role)),
                        0, 1e-4);
    }

    void aMirrorChangesTheSidesOver()
    {
        for (int round = 0; round < 10; ++round) {
            const Person person = anybody();
            const AnimationClip clip = person.dance(m_random);
            const Pose pose = *poseAt(clip, person.rig(), 0.25);
            const Pose image = *poseAt(*mirrored(clip), person.rig(), 0.25);
            for (const QString part : {"hand", "index", "shin", "toe", "goal"}) {
                VERIFY_NEAR(distance(person.positionOf(image, part + ".l"),
                                     person.positionOf(pose, part + ".r") * QVector3D(-1, 1, 1)),
                            0, 1e-4);
            }
        }
    }

    void aMirrorRepeatsWhatRepeats()
    {
        const Rig rig = *Rig::create({{{.name = "top"}}});
        Channel turn = NumberChannel("eulerRotation.y").node("top").key(0, 0).key(0.25, 40);
        turn.setInterpolation(Interpolation::Linear);
        turn.setPostExtrapolation(Extrapolation::Repeat);
        AnimationClip clip{turn};
        clip.setLength(2);
        clip.setRig(rig);
        const AnimationClip image = *mirrored(clip);
        for (const double time : {0.1, 0.2499, 0.2501, 1.4999, 1.5001, 1.9}) {
            const QQuaternion rotation = poseAt(image, rig, time)->placement(0).rotation;
            VERIFY_NEAR(rotation.toEulerAngles().y(), -160 * std::fmod(time, 0.25), 0.02);
        }
    }

    void aMirrorWinksWithTheOtherEye()
    {
        const Rig rig =
            *Rig::create({{{.name = "face",
                            .morphTargets = {{"eyeBlinkLeft"}, {"jawOpen"}, {"eyeBlinkRight"}}}}});
        for (AnimationClip clip :
             {AnimationClip{ListChannel("Weights").node("face").key(1, {0.75, 0.5, 0})},
              AnimationClip{NumberChannel("eyeBlinkLeft").node("face").key(1, 0.75),
                            NumberChannel("blendShape.jawOpen").node("face").key(1, 50)}}) {
            clip.setRig(rig);
            const Pose image = *poseAt(*mirrored(clip), rig, 1);
            QVERIFY(std::ranges::equal(image.weights(0), std::array{0.0F, 0.5F, 0.75F}));
        }
    }

    void correctionsWinAndCanNameAStrangersBones()
    {
        const Person from(m_random, Person::Mixamo);
        const Person to(m_random, Person::Unreal);
        const BoneNames match =
            *matchBones(from.rig(), to.rig(), {{"mixamorig:Head", ""}, {"mixamorig:Neck", "head"}});
        QCOMPARE(match.value("mixamorig:LeftForeArm"), "lowerarm_l");
        QCOMPARE(match.value("mixamorig:Neck"), "head");
        QVERIFY(!match.contains("mixamorig:Head"));
        VERIFY_CONTAINS(
            matchBones(from.rig(), to.rig(), {{"mixamorig:Head", "haed"}}).errorString(),
            "did you mean \"head\"");

        Rig::Parts parts = to.rig().parts();
        for (int node = 0; node < parts.nodes.size(); ++node)
            parts.nodes[node].name = QStringLiteral("骨%1").arg(node);
        const Rig stranger = *Rig::create(parts);
        VERIFY_CONTAINS(matchBones(from.rig(), stranger).errorString(), "target is no humanoid");
        BoneNames given;
        for (const QString &role :
             bothSides({"upperarm", "forearm", "hand", "thigh", "shin", "foot"})
                 + QStringList{"head"})
            given.insert(from.rig().channelNode(from.node(role)),
                         stranger.channelNode(to.node(role)));
        QCOMPARE(matchBones(from.rig(), stranger, given)->value("mixamorig:Hips"),
                 stranger.channelNode(to.node("hips")));
    }

    void whatIsNoHumanoidGoesByEqualNames()
    {
        const Rig lamp = *Rig::create({{{"base", {1}}, {"arm", {}, {{0, 1, 0}}}}});
        const Rig large =
            *Rig::create({{{"base", {1}, {{}, aboutY(90)}}, {"arm", {}, {{0, 3, 0}, aboutX(40)}}}});
        AnimationClip clip{still("Location", QVector3D(1, 0, 0), "base"),
                           still("Rotation", aboutX(25), "arm")};
        clip.setRig(lamp);
        const Pose pose = *poseAt(*retargeted(clip, large), large, 0);
        VERIFY_NEAR(distance(worldOf(pose, 1).translation(), QVector3D(3, 3, 0)), 0, 1e-5);
        VERIFY_NEAR(distance(worldRotationOf(pose, 1), aboutX(25) * aboutY(90) * aboutX(40)), 0,
                    1e-3);
        VERIFY_CONTAINS(retargeted(clip, anybody().rig()).errorString(),
                        "no bones called base, arm");
        VERIFY_CONTAINS(retargeted({still("x", 1.0)}, lamp).errorString(), "has no rig");
    }
};

CLIPKIT_TEST(RetargetTest)
#include "retarget_test.moc"
