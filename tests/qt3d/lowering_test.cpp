#include "support/accuracy.h"
#include "support/stage.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipData>
#include <ClipKit/ClipNode>

#include <Qt3DAnimation/QChannel>

using namespace ClipKit;
using namespace Testing;
using Qt3DAnimation::QKeyFrame;

/// Each way in which Qt 3D misplays valid data, on the real animator.
class LoweringTest : public QObject
{
    Q_OBJECT

    static QQuaternion aboutY(float degrees)
    {
        return QQuaternion::fromAxisAndAngle(0, 1, 0, degrees);
    }

    static Channel bezier(double start, double duration, double out, double in)
    {
        return NumberChannel("a")
            .key(start, 0)
            .rightHandle(start + out * duration, 0.9)
            .key(start + duration, 1)
            .leftHandle(start + in * duration, -0.3);
    }

    static QMap<QString, AnimationClip> traps()
    {
        const auto linear = [](auto builder) {
            return builder.interpolation(Interpolation::Linear);
        };
        const auto turn = [&](const char *name) { return linear(QuaternionChannel(name)); };
        const auto component = [](const char *name, const QList<KeyFrame> &keys) {
            return ChannelComponent(name, keys);
        };
        const QQuaternion far = aboutY(170);
        Channel unequal("Rotation",
                        {component("W", {{0, 1}, {1, far.scalar()}}), component("X", {{0, 0}}),
                         component("Y", {{0, 0}, {1, far.y()}}), component("Z", {{0, 0}})});
        unequal.setInterpolation(Interpolation::Linear);
        return {
            {"Bezier shorter than 1 ms", {bezier(0, 0.0005, 0.33, 0.67)}},
            {"handles near thirds", {bezier(0, 1.0 / 60, 0.34, 0.66)}},
            {"time almost stands still", {bezier(0, 1, 0.98, 0.03)}},
            {"handles of no length", {bezier(0, 1, 0, 1)}},
            {"a frame at 600 s", {NumberChannel("a").key(600, 0).key(600 + 1.0 / 60, 1)}},
            {"2.45 s at 3600 s", {NumberChannel("a").key(3600, 0).key(3602.45, 1)}},
            {"overlong handles", {bezier(0, 1, 2.5, -1)}},
            {"step into the last key",
             {NumberChannel("a").key(0, 1, Interpolation::Constant).key(1, 2)}},
            {"two keys at the last time",
             {linear(NumberChannel("a")).key(0, 1).key(1, 2).key(1, 3)}},
            {"all keys at 0", {NumberChannel("a").key(0, 1).key(0, 2)}},
            {"lower-case components",
             {Channel("a", {component("y", {{0, 1}, {1, 2}}), component("x", {{0, 3}})})}},
            {"rotation in lower case", {turn("rotation").key(0, {}).key(1, -far)}},
            {"Orientation", {turn("Orientation").key(0, {}).key(1, far)}},
            {"unequal key counts", {unequal}},
            {"1 degree with opposite signs", {turn("Rotation").key(0, {}).key(1, -aboutY(1))}},
            {"0.03 degrees", {turn("Rotation").key(0, aboutY(20)).key(1, aboutY(20.03F))}},
            {"half a turn", {turn("Rotation").key(0, aboutY(10)).key(1, aboutY(190))}},
            {"keys not of unit length", {turn("Rotation").key(0, QQuaternion() * 3).key(1, far)}},
            {"equal first keys, ending early",
             {turn("Rotation").key(0, {}).key(1, {}).key(2, far), NumberChannel("a").key(4, 0)}},
            {"equal keys that bulge",
             {QuaternionChannel("Rotation").key(0, {}).rightHandle(0.3, aboutY(60)).key(1, {})}},
            {"a vector called Rotation",
             {linear(Vector4DChannel("RotationLimits")).key(0, {1, 0, 0, 0}).key(1, {0, 5, 0, 0})}},
            {"colour with alpha",
             {ColorChannel("a").key(0, QColor(255, 0, 0, 0)).key(1, QColor(255, 99, 0, 200))}},
            {"colour that overshoots",
             {ColorChannel("a").key(0, Qt::red, QEasingCurve::OutElastic).key(1, Qt::cyan)}},
            {"lists among other channels",
             {NumberChannel("a").key(1, 7),
              ListChannel("b").key(0, {1, 2, 3, 4, 5}).key(1, {5, 4, 3, 2, 1})}},
            {"one name on two joints",
             {NumberChannel("a").jointIndex(0).key(0, 1),
              NumberChannel("a").jointIndex(1).key(0, 2).key(1, 3)}},
        };
    }

    static QList<QKeyFrame> keysOf(const Qt3DAnimation::QAnimationClipData &data, int component = 0)
    {
        const auto &keys = data.begin()->begin()[component];
        return {keys.begin(), keys.end()};
    }

private slots:
    void everyKnownTrapPlaysCorrectly()
    {
        WarningLog log;
        const auto clips = traps();
        const QList<double> errors = worstErrorsOnAnimators(clips.values(), 60);
        for (qsizetype i = 0; i < errors.size(); ++i)
            QVERIFY2(errors[i] <= 1,
                     qPrintable(clips.keys()[i] + ": " + QString::number(errors[i])));
        QCOMPARE(log.take(), QStringList());
    }

    void theEndPoseAndTheSlerpAreExact()
    {
        const auto clips = traps();
        const auto poses =
            playOnAnimators({clips["step into the last key"], clips["two keys at the last time"],
                             clips["all keys at 0"], clips["unequal key counts"]},
                            {{1}, {1}, {0}, {0.25}});
        QCOMPARE(poses[0][0].values[0][0], 2);
        QCOMPARE(poses[1][0].values[0][0], 3);
        QCOMPARE(poses[2][0].values[0][0], 2);
        VERIFY_NEAR(distance(poses[3][0].values[0], aboutY(42.5F)), 0, 0.01);
    }

    void soundKeysPassThroughUntouched()
    {
        const QList<QKeyFrame> keys{QKeyFrame({0.5, 0}, {-1, 0}, {1.5, 0}),
                                    QKeyFrame({2.95F, 5}, {1.95F, 5}, {3.2F, 6}),
                                    QKeyFrame({4, 1}, {3.5F, 1.5F}, {9, 9})};
        Qt3DAnimation::QChannelComponent component("a X");
        for (const QKeyFrame &key : keys)
            component.appendKeyFrame(key);
        Qt3DAnimation::QChannel channel("a");
        channel.appendChannelComponent(component);
        Qt3DAnimation::QAnimationClipData data;
        data.setName("clip");
        data.appendChannel(channel);
        QVERIFY(*toClipData(*fromClipData(data)) == data);

        const auto slerp = toClipData({QuaternionChannel("Rotation")
                                           .interpolation(Interpolation::Linear)
                                           .key(0, {})
                                           .key(1, aboutY(120))});
        QVERIFY(keysOf(*slerp, 2) == (QList{QKeyFrame({0, 0}), QKeyFrame({1, aboutY(120).y()})}));
    }

    void theDurationIsTheLength()
    {
        Stage stage;
        QList<std::pair<Qt3DAnimation::QAnimationClip *, float>> nodes;
        for (const float length : {0.5F, 2.0F, 7.0F}) {
            for (AnimationClip clip :
                 {AnimationClip{NumberChannel("a").key(1, 0).key(2, 1)}, AnimationClip()}) {
                clip.setLength(length);
                nodes.append({*createClip(clip, stage.root()), length});
            }
        }
        stage.step();
        for (const auto &[node, length] : std::as_const(nodes))
            QCOMPARE(node->duration(), length);
    }

    void nodesJointsAndAlphaSurviveTheRoundTrip()
    {
        const AnimationClip clip{NumberChannel("a").node("arm").jointIndex(0).key(0, 1),
                                 NumberChannel("a").jointIndex(1).key(0, 2),
                                 ColorChannel("tint").key(1, QColor(0, 0, 0, 51))};
        const auto back = fromClipData(*toClipData(clip));
        VERIFY_OK(back);
        QCOMPARE(back->channels().size(), 3);
        QCOMPARE(back->valueAt("a", 0, "arm")[0], 1);
        QCOMPARE(back->channels()[1].jointIndex(), 1);
        QCOMPARE(back->valueAt("tint", 0).toColor(), QColor(0, 0, 0, 51));
    }

    void dataThatWouldCrashQt3DIsRefused()
    {
        QVERIFY(
            !toClipData({Channel("a", {ChannelComponent("X", {{0, 0}}), ChannelComponent("Y")})}));
        QVERIFY(
            !toClipData({Channel("a", ChannelType::Vector3D, {ChannelComponent("X", {{0, 0}})})}));
        AnimationClip endless{NumberChannel("a")
                                  .extrapolation(Extrapolation::Hold, Extrapolation::Repeat)
                                  .key(0, 0)
                                  .key(1e-4, 1)};
        endless.setLength(3600);
        VERIFY_CONTAINS(toClipData(endless).errorString(),
                        "channel \"a\": its extrapolation would take more than");
    }
};

CLIPKIT_TEST(LoweringTest)
#include "lowering_test.moc"
