#include "formats/files.h"
#include "support/randomclips.h"
#include "support/seed.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Pose>
#include <ClipKit/Retarget>

#include <QtCore/QJsonArray>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class VrmaTest : public QObject
{
    Q_OBJECT

    /// A T-pose below a root, whose bones have axes of their own. The head hangs from a helper.
    static Rig avatar(RandomClips &random, const QQuaternion &facing = {}, bool hasTable = true)
    {
        Rig::Parts parts;
        QHash<QString, int> nodes;
        QList<Placement> world;
        const auto add = [&](const QString &name, const QString &parent, QVector3D at) {
            const Placement own{facing * at, random.rotation().normalized()};
            const Placement above = world.value(nodes.value(parent, -1));
            if (!parent.isEmpty())
                parts.nodes[nodes[parent]].children.append(int(world.size()));
            nodes.insert(name, int(world.size()));
            if (hasTable && name.front().isLower())
                parts.humanoid.insert(name, nodes[name]);
            const QQuaternion back = above.rotation.conjugated();
            parts.nodes.append(
                {name, {}, {back * (own.translation - above.translation), back * own.rotation}});
            world.append(own);
        };
        add("Root", {}, {});
        add("hips", "Root", {0, 1, 0});
        add("spine", "hips", {0, 1.2F, 0});
        add("Helper", "spine", {0, 1.4F, 0});
        add("head", "Helper", {0, 1.6F, 0});
        add("leftEye", "head", {0.03F, 1.7F, 0.1F});
        for (const auto &[side, x] : {std::pair{QString("left"), 1.F}, {QString("right"), -1.F}}) {
            add(side + "UpperArm", "spine", {0.2F * x, 1.4F, 0});
            add(side + "LowerArm", side + "UpperArm", {0.5F * x, 1.4F, 0});
            add(side + "Hand", side + "LowerArm", {0.8F * x, 1.4F, 0});
            add(side + "UpperLeg", "hips", {0.1F * x, 0.9F, 0});
            add(side + "LowerLeg", side + "UpperLeg", {0.1F * x, 0.5F, 0});
            add(side + "Foot", side + "LowerLeg", {0.1F * x, 0.1F, 0});
        }
        return *Rig::create(parts);
    }

    /// The left arm rises by 60° in a second, on a rig that faces as given.
    static AnimationClip wave(const Rig &rig, const QQuaternion &facing = {})
    {
        const int arm = rig.indexOf("leftUpperArm");
        const Pose rest(rig);
        const QQuaternion raised = worldRotationOf(rest, rig.parentOf(arm)).conjugated()
            * QQuaternion::fromAxisAndAngle(facing * QVector3D(0, 0, 1), 60)
            * worldRotationOf(rest, arm);
        AnimationClip clip{QuaternionChannel("Rotation")
                               .node("leftUpperArm")
                               .key(0, rest.placement(arm).rotation, Interpolation::Linear)
                               .key(1, raised)};
        clip.setRig(rig);
        return clip;
    }

    static AnimationClip withFace(AnimationClip clip)
    {
        clip.appendChannel(NumberChannel("happy").key(0, 0).key(1, 1));
        clip.appendChannel(NumberChannel("blinkLeft").key(0, 0, Interpolation::Constant).key(1, 1));
        clip.appendChannel(NumberChannel("smug").key(0, 0.5));
        clip.appendChannel(
            QuaternionChannel("lookAt").key(0, {}).key(1, QQuaternion::fromEulerAngles(10, 30, 0)));
        return clip;
    }

    static QVector3D placeOf(const QString &bone, const AnimationClip &clip, double time)
    {
        return worldOf(*poseAt(clip, clip.rig(), time), clip.rig().parts().humanoid.value(bone))
            .translation();
    }

    const QQuaternion m_backwards{0, 0, 1, 0};
    RandomClips m_random{1};

private slots:
    void anyHumanoidComesOutFacingForwardsInATPose()
    {
        for (const auto &[facing, hasTable] : {std::pair{QQuaternion(), true},
                                               {m_backwards, true},
                                               {QQuaternion::fromEulerAngles(90, 0, 0), false}}) {
            const auto data = writeClipData({{wave(avatar(m_random, facing, hasTable), facing)}},
                                            ClipFormat::Vrma);
            VERIFY_OK(data);
            const QJsonObject json = gltfJsonOf(*data);
            QCOMPARE(json["extensionsUsed"].toArray(), QJsonArray{"VRMC_vrm_animation"});
            const QJsonValue bones =
                json["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"];
            QVERIFY(bones["hips"].isObject() && bones["leftEye"].isUndefined());
            for (const QJsonValue node : json["nodes"].toArray())
                QVERIFY(node["rotation"].isUndefined());
            const AnimationClip back = readClipData(*data, ClipFormat::Vrma)->clips.value(0);
            VERIFY_VALUE(
                (placeOf("leftHand", back, 1) - placeOf("leftUpperArm", back, 1)).normalized(),
                QVector3D(0.5F, std::sqrt(0.75F), 0));
        }
    }

    void randomMotionPutsEveryBoneWhereItWas()
    {
        RandomClips random(freshSeed(),
                           {.shortestSegment = 0.1, .longestSegment = 0.3, .latestStart = 0.1});
        for (const QQuaternion &facing : {QQuaternion(), m_backwards}) {
            AnimationClip clip;
            for (const char *node : {"hips", "spine", "Helper", "leftUpperArm", "rightLowerLeg"}) {
                Channel channel = random.channel("Rotation", ChannelType::Quaternion);
                channel.setNode(node);
                clip.appendChannel(channel);
            }
            clip.appendChannel(
                Vector3DChannel("Location").node("Root").key(0, {}).key(1, {1, 0, 2}));
            clip.setRig(avatar(random, facing));
            const auto back = roundTrip({{clip}}, ClipFormat::Vrma);
            VERIFY_OK(back);
            for (int i = 0; i < 20; ++i) {
                const double time = random.between(0, clip.length());
                for (const char *bone : {"hips", "leftHand", "rightHand", "rightFoot"})
                    VERIFY_NEAR(distance(placeOf(bone, back->clips[0], time),
                                         facing * placeOf(bone, clip, time)),
                                0, 1e-3);
                const auto turnOfHead = [time](const AnimationClip &own) {
                    const int head = own.rig().parts().humanoid["head"];
                    return worldRotationOf(*poseAt(own, own.rig(), time), head)
                        * worldRotationOf(Pose(own.rig()), head).conjugated();
                };
                VERIFY_NEAR(distance(turnOfHead(back->clips[0]),
                                     facing * turnOfHead(clip) * facing.conjugated()),
                            0, 0.05);
            }
        }
    }

    void aCycleJumpsAtItsSeam()
    {
        // Several multiples of this period lie just after the nearest float.
        constexpr double Period = 0.1;
        AnimationClip clip = wave(avatar(m_random));
        Channel arm = clip.channels().first();
        arm = QuaternionChannel("Rotation")
                  .node(arm.node())
                  .key(0, arm.valueAt(0).toQuaternion(), Interpolation::Linear)
                  .key(Period, arm.valueAt(1).toQuaternion());
        arm.setPostExtrapolation(Extrapolation::Repeat);
        clip.setChannels({arm});
        clip.setLength(1);
        const auto back = roundTrip({{clip}}, ClipFormat::Vrma);
        VERIFY_OK(back);
        for (int cycle = 0; cycle < 10; ++cycle) {
            const double time = cycle * Period + 0.001;
            VERIFY_NEAR(distance(placeOf("leftHand", back->clips[0], time),
                                 placeOf("leftHand", clip, 0.001)),
                        0, 1e-3);
        }
    }

    void anExpressionIsAWeightAndTheGazeATurn()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("wave.vrma");
        QVERIFY(
            !hasErrors(writeClipFile(path, {{withFace(wave(avatar(m_random)))}}, {.cubic = true})));
        const QJsonObject json = gltfJsonOf(readFile(path));
        const QJsonValue table = json["extensions"]["VRMC_vrm_animation"];
        QCOMPARE(table["expressions"]["preset"].toObject().keys(),
                 QStringList({"blinkLeft", "happy"}));
        QCOMPARE(table["expressions"]["custom"].toObject().keys(), QStringList{"smug"});
        for (const QJsonValue sampler : json["animations"][0]["samplers"].toArray())
            QVERIFY(sampler["interpolation"].isUndefined());

        ClipFile file = *readClipFile(path);
        QCOMPARE(file.clips.value(0).valueAt("blinkLeft", 0.99), 0.0);
        const AnimationClip mirror = *mirrored(file.clips[0]);
        const AnimationClip moved = *retargeted(file.clips[0], avatar(m_random, m_backwards));
        for (const ClipFormat format : {ClipFormat::Vrma, ClipFormat::Gltf}) {
            const AnimationClip back = roundTrip({{mirror}, path}, format)->clips.value(0);
            QCOMPARE(back.valueAt("happy", 1), 1.0);
            QCOMPARE(back.valueAt("blinkRight", 1),
                     format == ClipFormat::Vrma ? ChannelValue(1.0) : ChannelValue());
            VERIFY_NEAR(
                distance(back.valueAt("lookAt", 1), QQuaternion::fromEulerAngles(10, -30, 0)), 0,
                1e-3);
        }
        const AnimationClip back = roundTrip({{moved}}, ClipFormat::Vrma)->clips.value(0);
        QCOMPARE(back.valueAt("smug", 1), 0.5);
        VERIFY_NEAR(distance(back.valueAt("lookAt", 1), QQuaternion::fromEulerAngles(10, 30, 0)), 0,
                    1e-3);
    }

    void whatTheFormatForbidsIsNamed()
    {
        for (const Channel &channel :
             QList<Channel>{Vector3DChannel("Location").node("head").key(0, {1, 1, 1}),
                            Vector3DChannel("Scale").node("hips").key(0, {2, 2, 2}),
                            QuaternionChannel("Rotation").node("leftEye").key(0, {}),
                            NumberChannel("lookUp").key(0, 1)}) {
            AnimationClip clip = wave(avatar(m_random));
            clip.appendChannel(channel);
            const auto data = writeClipData({{clip}}, ClipFormat::Vrma);
            VERIFY_CONTAINS(messagesOf(data.diagnostics()), "channel \"" + channel.name());
            QCOMPARE(readClipData(*data, ClipFormat::Vrma)->clips.value(0).channels().size(), 1);
        }
        VERIFY_CONTAINS(
            writeClipData(*readClipFile(dataPath("arm.bvh")), ClipFormat::Vrma).errorString(),
            "humanoid");
        VERIFY_CONTAINS(
            writeClipData({{wave(avatar(m_random))}}, ClipFormat::Glb, "a.vrm").errorString(),
            "needs an avatar");
    }
};

CLIPKIT_TEST(VrmaTest)
#include "vrma_test.moc"
