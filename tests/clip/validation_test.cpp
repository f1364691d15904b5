#include "support/testing.h"

#include <ClipKit/AnimationClip>
#include <ClipKit/ChannelBuilder>

using namespace ClipKit;

class ValidationTest : public QObject
{
    Q_OBJECT

private slots:
    void errorsNameTheChannelTheKeyAndTheCause_data()
    {
        QTest::addColumn<AnimationClip>("clip");
        QTest::addColumn<QString>("message");
        const auto row = [](const AnimationClip &clip, const char *message) {
            QTest::newRow(message) << clip << message;
        };
        const auto good = [] { return NumberChannel("a").key(0, 0); };
        const ChannelComponent x("X", {{0, 0}});

        row({good().key(qQNaN(), 1)}, R"(channel "a", key 1: the time is not a number)");
        row({good().key(qInf(), 1)}, R"(channel "a", key 1: the time is infinite)");
        row({good().key(-1, 1)}, R"(channel "a", key 1 (at -1 s): the time is negative)");
        row({good().key(1, 1e300)}, "key 1 (at 1 s): the value is infinite");
        row({Vector2DChannel("a").node("arm").key(2, {0, NAN})},
            R"("a" of node "arm", key 0 (at 2 s), component Y: the value is not a number)");
        row({good().rightHandle(qQNaN(), 0)}, "the right handle is not finite");
        row({good().inTangent(qQNaN())}, "inTangent is not a number");
        row({good().outWeight(-1)}, "outWeight is -1");
        row({good().rightHandle(1, 1).outTangent(1)},
            "key 0 (at 0 s): it has both a right handle and an outTangent");
        row({good().key(1, 0, QEasingCurve::BezierSpline).key(2, 1)}, "bezierCurve must be given");
        QEasingCurve buzz(QEasingCurve::OutElastic);
        buzz.setPeriod(1e-4);
        row({good().key(1, 0, buzz).key(2, 1)}, "period is 0.0001; it must be at least 0.001");
        row({Channel("Rotation", ChannelType::Quaternion,
                     {ChannelComponent("W", {{1, 1e29}, {5120, 1}}), x,
                      ChannelComponent("Y", {{0, 0}}),
                      ChannelComponent("Z", {{0, 5, QEasingCurve::InBack}, {65536, 0}})})},
            "key 0 (at 0 s): the quaternion is far from unit length");
        KeyFrame steep(0, 0);
        steep.setOutTangent(1e29);
        Channel extended("a", ChannelType::Quaternion, {});
        extended.setPostExtrapolation(Extrapolation::Extend);
        extended.setComponents({ChannelComponent("W", {{0, 1, QEasingCurve::InBack}, {9, 2}}), x,
                                ChannelComponent("Y", {{0, 0}}), ChannelComponent("Z", {steep})});
        row({extended}, "s): the quaternion is far from unit length");
        row({QuaternionChannel("a").key(0, {}).key(1, {0, 0, 0, 0})},
            "key 1 (at 1 s): a zero quaternion");
        row({ColorChannel("a").key(0, QColor())}, "component R: the value is not a number");
        row({ListChannel("a").key(0, {1, 2}).key(1, {1})}, "1 numbers where 2 are needed");
        row({Channel("a")}, R"(channel "a": it has no components)");
        row({NumberChannel("a")}, R"(channel "a": it has no keys)");
        row({NumberChannel("").key(0, 0)}, "it needs a name");
        row({Channel("a", {x, ChannelComponent("Y")})}, "component Y has no keys");
        row({Channel("a", {x, x})},
            R"(needs one component each for X, Y (the last letter of its name), but it has "X", "X")");
        row({Channel("a", {x, ChannelComponent("Z", {{0, 0}})})},
            "a vector3d needs one component each for X, Y, Z");
        row({channelFromArrays("a", ChannelType::Vector2D, {0, 1, 2}, {0, 0, 1, 1})},
            "it has 3 times but 2 values");
        row({good(), good()}, R"(channel "a": the clip already has it)");

        AnimationClip clip;
        clip.setLength(-2);
        row(clip, "the clip's length is negative");
        clip = {};
        clip.setTolerance({qQNaN()});
        row(clip, "the clip's tolerance is nan");
        clip = {};
        clip.setMarkers({{"step", qInf()}});
        row(clip, R"(marker "step": the time is infinite)");
    }
    void errorsNameTheChannelTheKeyAndTheCause()
    {
        QFETCH(AnimationClip, clip);
        QFETCH(QString, message);
        Testing::WarningLog log; // QEasingCurve has its own say about a missing spline
        const Diagnostics diagnostics = clip.validate();
        QCOMPARE(diagnostics.size(), 1);
        VERIFY_CONTAINS(errorString(diagnostics), message);
        for (const Channel &channel : clip.channels())
            QVERIFY(channel.valueAt(0.5).size() <= 4); // bad data can still be looked at
        log.take();
    }

    void easingOnTheLastKeyWarnsOnce()
    {
        const Diagnostics diagnostics =
            Vector3DChannel("a").key(0, {}).key(1, {}, QEasingCurve::OutQuad).build().validate();
        QCOMPARE(diagnostics.size(), 1);
        QVERIFY(!hasErrors(diagnostics));
        VERIFY_CONTAINS(diagnostics.first().message, "easing on the last key does nothing");
    }

    void namesMayRepeatAcrossNodesAndJoints()
    {
        const auto key = [] { return NumberChannel("a").key(0, 0); };
        const AnimationClip clip{key(), key().node("arm"), key().jointIndex(0),
                                 key().jointIndex(1)};
        QCOMPARE(clip.validate(), Diagnostics());
    }
};

CLIPKIT_TEST(ValidationTest)
#include "validation_test.moc"
