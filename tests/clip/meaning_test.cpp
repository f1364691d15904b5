#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>

using namespace ClipKit;
using namespace Testing;

/// What valueAt() says, against the maths.
class MeaningTest : public QObject
{
    Q_OBJECT

    static double at(const Channel &channel, double time)
    {
        return channel.valueAt(time).toNumber();
    }
    static double slopeAt(const Channel &channel, double time, double side)
    {
        return (at(channel, time + side * 2e-5) - at(channel, time + side * 1e-5)) / (side * 1e-5);
    }
    static QQuaternion aboutZ(float degrees)
    {
        return QQuaternion::fromAxisAndAngle(0, 0, 1, degrees);
    }
    static double degreesOff(const Channel &channel, double time, float degrees)
    {
        return distance(channel.valueAt(time), aboutZ(degrees));
    }

private slots:
    void aKeyIsSmallAndSharesItsEasing()
    {
        QVERIFY(sizeof(KeyFrame) <= 32);
        QEasingCurve curve(QEasingCurve::OutElastic);
        curve.setPeriod(0.45);
        const KeyFrame first(0, 0, curve);
        KeyFrame second(1, 0, curve);
        QCOMPARE(first.easing(), second.easing());
        second.setOutTangent(2);
        QVERIFY(!second.easing());
        QCOMPARE(*first.easing(), curve);
    }

    void copiesAreEqualUntilOneIsChanged()
    {
        const AnimationClip clip{NumberChannel("a").key(0, 1).key(1, 2)};
        Channel channel = clip.channels().first();
        QCOMPARE(AnimationClip{channel}, clip);
        channel.setPostExtrapolation(Extrapolation::Repeat);
        QVERIFY(AnimationClip{channel} != clip);
        QCOMPARE(clip.channels().first().postExtrapolation(), Extrapolation::Hold);
        VERIFY_CONTAINS(QDebug::toString(clip), "KeyFrame(1, 2)");
    }

    void aKeyGovernsTheSegmentThatStartsAtIt()
    {
        const Channel channel =
            NumberChannel("a")
                .interpolation(Interpolation::Linear)
                .key(0, 0)
                .key(1, 4, Interpolation::Constant)
                .key({2, 8.0, Interpolation::Constant, QEasingCurve(QEasingCurve::InQuad)})
                .key(3, 12, Interpolation::Bezier)
                .outTangent(0)
                .key(4, 16);
        QCOMPARE(at(channel, 0.25), 1);
        QCOMPARE(at(channel, 1.99), 4);
        QCOMPARE(at(channel, 2.5), 9);
        QCOMPARE(at(channel, 3.25), 12 + 4 * (3 * 0.0625 - 2 * 0.015625));
    }

    void keysMayComeInAnyOrderAndTheLaterWinsAJump()
    {
        const Channel channel = NumberChannel("a")
                                    .interpolation(Interpolation::Linear)
                                    .key(0.8, 0)
                                    .key(0.4, 4)
                                    .key(0, 0)
                                    .key(0.4, 10);
        VERIFY_NEAR(at(channel, 0.3999), 3.999, 1e-6);
        QCOMPARE(at(channel, 0.4), 10); // 0.4 is just below the float that the key holds
        VERIFY_NEAR(at(channel, 0.6), 5, 1e-6);
    }

    void automaticSlopes_data()
    {
        QTest::addColumn<HandleMode>("mode");
        QTest::addColumn<double>("last");
        QTest::addColumn<double>("in");
        QTest::addColumn<double>("out");
        QTest::newRow("auto is the mean of the chords") << HandleMode::Auto << 41.0 << 10.5 << 10.5;
        QTest::newRow("clamped is three times the gentler")
            << HandleMode::AutoClamped << 41.0 << 3.0 << 3.0;
        QTest::newRow("clamped is the mean when that is less")
            << HandleMode::AutoClamped << 5.0 << 1.5 << 1.5;
        QTest::newRow("clamped is flat at a peak") << HandleMode::AutoClamped << 0.0 << 0.0 << 0.0;
        QTest::newRow("vector points at the neighbours")
            << HandleMode::Vector << 41.0 << 1.0 << 20.0;
    }
    void automaticSlopes()
    {
        QFETCH(HandleMode, mode);
        QFETCH(double, last);
        QFETCH(double, in);
        QFETCH(double, out);
        const Channel channel =
            NumberChannel("a").key(0, 0).key(1, 1).handleMode(mode).key(3, last);
        VERIFY_NEAR(slopeAt(channel, 1, -1), in, 2e-3);
        VERIFY_NEAR(slopeAt(channel, 1, 1), out, 2e-3);
        VERIFY_NEAR(slopeAt(channel, 0, 1), 0, 2e-3);
    }

    void endSlopesFollowTheExtrapolation()
    {
        auto builder = NumberChannel("a").key(0, 0).key(1, 1).key(2, 3);
        builder.extrapolation(Extrapolation::Extend, Extrapolation::Extend);
        VERIFY_NEAR(slopeAt(builder, 0, 1), 1, 1e-3);
        VERIFY_NEAR(slopeAt(builder, 2, -1), 2, 1e-3);
        builder.extrapolation(Extrapolation::Hold, Extrapolation::RepeatOffset);
        VERIFY_NEAR(slopeAt(builder, 2, -1), 1.5, 1e-3);
        VERIFY_NEAR(slopeAt(builder, 2, 1), 1.5, 1e-3);
    }

    void autoClampedNeverLeavesItsKeysRange()
    {
        RandomClips random(7);
        for (int round = 0; round < 300; ++round) {
            NumberChannel builder("a");
            builder.extrapolation(Extrapolation(random.below(5)), Extrapolation(random.below(5)));
            double time = 0;
            for (int i = 0; i < 8; ++i, time += random.scaleBetween(0.01, 10))
                builder.key(time,
                            random.chance(0.5) ? i * random.scaleBetween(0.1, 9) : random.below(3));
            const Channel channel = builder;
            const auto &keys = channel.components().first().keyFrames();
            for (int i = 0; i < 7 * 40; ++i) {
                const KeyFrame &a = keys[i / 40];
                const KeyFrame &b = keys[i / 40 + 1];
                const double value =
                    at(channel, std::lerp(double(a.time()), double(b.time()), i % 40 / 40.0));
                QVERIFY(value >= std::min(a.value(), b.value()) - 1e-12);
                QVERIFY(value <= std::max(a.value(), b.value()) + 1e-12);
            }
        }
    }

    void handlesTangentsAndWeightsAreOneBezier()
    {
        const Channel handles =
            NumberChannel("a").key(0, 0).rightHandle(0.5, 3).key(2, 1).leftHandle(0.5, -0.5);
        const Channel tangents = NumberChannel("a")
                                     .key(0, 0)
                                     .outTangent(6)
                                     .outWeight(0.25)
                                     .key(2, 1)
                                     .inTangent(1)
                                     .inWeight(0.75);
        for (const double u : {0.1, 0.5, 0.9}) {
            const double v = 1 - u;
            const double time = 3 * v * v * u * 0.5 + 3 * v * u * u * 0.5 + u * u * u * 2;
            const double value = 3 * v * v * u * 3 - 3 * v * u * u * 0.5 + u * u * u;
            VERIFY_NEAR(at(handles, time), value, 1e-12);
            VERIFY_NEAR(at(tangents, time), value, 1e-12);
        }
    }

    void anOverlongHandleKeepsItsSlope()
    {
        const Channel overlong = NumberChannel("a").key(0, 0).rightHandle(4, 8).key(1, 1);
        const Channel shortened = NumberChannel("a").key(0, 0).rightHandle(1, 2).key(1, 1);
        QCOMPARE(at(overlong, 0.3), at(shortened, 0.3));
    }

    void anInfiniteTangentAtEitherEndIsAStep()
    {
        QCOMPARE(at(NumberChannel("a").key(0, 1).outTangent(qInf()).key(1, 2), 0.99), 1);
        QCOMPARE(at(NumberChannel("a").key(0, 1).key(1, 2).inTangent(-qInf()), 0.99), 1);
    }

    void easingsAreQtsOwn()
    {
        RandomClips random(3);
        for (int i = 0; i < 400; ++i) {
            const QEasingCurve easing = i < QEasingCurve::BezierSpline
                ? QEasingCurve(QEasingCurve::Type(i))
                : random.easing();
            const Channel channel = NumberChannel("a").key(1, 10, easing).key(3, 20);
            for (const double progress : {0.125, 0.5, 0.875})
                VERIFY_NEAR(at(channel, 1 + 2 * progress),
                            10 + 10 * easing.valueForProgress(progress), 1e-9);
            QCOMPARE(at(channel, 1), 10);
            QCOMPARE(at(channel, 3), 20);
        }
    }

    void aSplineEasingStaysOnItsCurve()
    {
        // Just before its end, Qt's solver gives -134.
        QEasingCurve spline(QEasingCurve::BezierSpline);
        spline.addCubicBezierSegment({0.191786, 1.31153}, {0.527017, -0.471023}, {1, 1});
        const Channel channel = NumberChannel("x").key(0, 0, spline).key(1, 1);
        for (int digits = 3; digits < 9; ++digits)
            VERIFY_NEAR(at(channel, 1 - std::pow(0.1, digits)), 1, 0.11);
    }

    void extrapolation_data()
    {
        QTest::addColumn<Extrapolation>("mode");
        QTest::addColumn<QList<double>>("expected"); // at 1.5, 4.5, 6.5 and 8
        QTest::newRow("hold") << Extrapolation::Hold << QList<double>{10, 14, 14, 14};
        QTest::newRow("extend") << Extrapolation::Extend << QList<double>{9, 15, 19, 22};
        QTest::newRow("repeat") << Extrapolation::Repeat << QList<double>{13, 11, 11, 14};
        QTest::newRow("offset") << Extrapolation::RepeatOffset << QList<double>{9, 15, 19, 22};
        QTest::newRow("ping-pong") << Extrapolation::PingPong << QList<double>{11, 13, 11, 14};
    }
    void extrapolation()
    {
        QFETCH(Extrapolation, mode);
        QFETCH(QList<double>, expected);
        const Channel channel = NumberChannel("a")
                                    .interpolation(Interpolation::Linear)
                                    .extrapolation(mode, mode)
                                    .key(2, 10)
                                    .key(4, 14);
        QCOMPARE((QList{at(channel, 1.5), at(channel, 4.5), at(channel, 6.5), at(channel, 8)}),
                 expected);
    }

    void aWholeNumberOfCyclesEndsOnTheLastKeyDespiteRounding()
    {
        const Channel channel = NumberChannel("a")
                                    .extrapolation(Extrapolation::Hold, Extrapolation::Repeat)
                                    .key(0, 0)
                                    .key(0.4, 1);
        QCOMPARE(at(channel, 1.2F), 1);
    }

    void rotationsTakeTheShortWay()
    {
        const auto turn = [](auto how) -> Channel {
            return QuaternionChannel("a").key(0, {}, how).key(1, -aboutZ(170));
        };
        VERIFY_NEAR(degreesOff(turn(Interpolation::Linear), 0.25, 42.5F), 0, 1e-4);
        VERIFY_NEAR(degreesOff(turn(QEasingCurve::InQuad), 0.5, 42.5F), 0, 1e-4);
        VERIFY_NEAR(degreesOff(turn(Interpolation::Bezier), 0.5, 85), 0, 1e-4);
        const double overshoot = QEasingCurve(QEasingCurve::OutBack).valueForProgress(0.6);
        VERIFY_NEAR(degreesOff(turn(QEasingCurve::OutBack), 0.6, float(170 * overshoot)), 0, 1e-4);
    }

    void rotationsKeepTurningBeyondTheirKeys()
    {
        for (const auto mode : {Extrapolation::Extend, Extrapolation::RepeatOffset}) {
            const Channel channel = QuaternionChannel("a")
                                        .interpolation(Interpolation::Linear)
                                        .extrapolation(mode, mode)
                                        .key(1, {})
                                        .key(2, aboutZ(90));
            VERIFY_NEAR(degreesOff(channel, 4.5, 315), 0, 1e-4);
            VERIFY_NEAR(degreesOff(channel, 0.5, -45), 0, 1e-4);
        }
    }

    void aRotationIsSlerpedWhateverItsKeyCounts()
    {
        const QQuaternion end = aboutZ(170);
        Channel channel("Orientation",
                        {ChannelComponent("x", {{0, 0}}),
                         ChannelComponent("y", {{0, 0}, {0.3, 0}, {1, 0}}),
                         ChannelComponent("z", {{0, 0}, {1, end.z()}}),
                         ChannelComponent("w", {{0, 1}, {1, end.scalar()}})});
        channel.setInterpolation(Interpolation::Linear);
        QCOMPARE(channel.type(), ChannelType::Quaternion);
        VERIFY_NEAR(degreesOff(channel, 0.25, 42.5F), 0, 1e-4);
    }

    void componentsGoByTheirLastLetter()
    {
        const auto one = [](const char *name, double value) {
            return ChannelComponent(name, {{0, value}});
        };
        QCOMPARE(Channel("a", {one("Location z", 3), one("x", 1), one("Y", 2)}).valueAt(0),
                 ChannelValue(QVector3D(1, 2, 3)));
        QCOMPARE(Channel("a", {one("B", 2), one("G", 0), one("R", 1)}).valueAt(0),
                 ChannelValue(QColor(Qt::magenta)));
        QCOMPARE(Channel("a", {one("X", 1), one("Y", 2), one("Z", 3), one("W", 4)}).type(),
                 ChannelType::Vector4D);
    }

    void aClipLastsUntilItsLastKeyUnlessTold()
    {
        AnimationClip clip{NumberChannel("a").node("arm").key(2, 1),
                           NumberChannel("a").node("leg").key(1, 5)};
        QCOMPARE(clip.length(), 2);
        clip.setLength(0.5);
        QCOMPARE(clip.length(), 0.5);
        QCOMPARE(clip.valueAt("a", 0, "leg").toNumber(), 5);
        QCOMPARE(clip.valueAt("a", 0).size(), 0);
    }
};

CLIPKIT_TEST(MeaningTest)
#include "meaning_test.moc"
