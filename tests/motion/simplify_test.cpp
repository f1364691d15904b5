#include "poses.h"
#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Simplify>

#include <numbers>

using namespace ClipKit;
using namespace Testing;

class SimplifyTest : public QObject
{
    Q_OBJECT

    static Channel sampled(const std::function<ChannelValue(double)> &function, double length,
                           int count, Interpolation interpolation = Interpolation::Linear)
    {
        QList<ChannelKey> keys;
        for (int i = 0; i < count; ++i)
            keys.append({length * i / (count - 1), function(length * i / (count - 1))});
        Channel channel = channelFromKeys("Value", keys.first().value.type(), keys);
        channel.setInterpolation(interpolation);
        return channel;
    }

    static QList<float> keyTimes(const Channel &channel, qsizetype component = 0)
    {
        QList<float> times;
        for (const KeyFrame &key : channel.components()[component].keyFrames())
            times.append(key.time());
        return times;
    }

    static double sine(double time) { return std::sin(2 * std::numbers::pi * time); }

private slots:
    void aThousandSamplesOfASineTakeAtMostTwelveKeys_data() { addPlayerRows(); }
    void aThousandSamplesOfASineTakeAtMostTwelveKeys()
    {
        for (const auto interpolation : {Interpolation::Linear, Interpolation::Bezier}) {
            const auto few = simplified(sampled(sine, 1, 1000, interpolation), {.value = 1e-3});
            VERIFY_OK(few);
            qInfo() << few->keyFrameCount() << "keys";
            QVERIFY(few->keyFrameCount() <= 12);
            for (const Snapshot &pose : posesOf({*few}, 500))
                VERIFY_NEAR(pose.values[0].toNumber(), sine(pose.time), 2e-3);
        }
    }

    void cornersStayWhereTheyAre()
    {
        const auto zigzag = [](double time) { return std::abs(std::fmod(time, 2) - 1); };
        QCOMPARE(keyTimes(*simplified(sampled(zigzag, 4, 2001), {.value = 0.02})),
                 (QList<float>{0, 1, 2, 3, 4}));
        const auto bounces = [](double time) { return std::abs(sine(time / 2)); };
        const auto times = keyTimes(*simplified(sampled(bounces, 3, 1501), {.value = 0.01}));
        QVERIFY2(times.contains(1) && times.contains(2) && times.size() <= 7,
                 qPrintable(QDebug::toString(times)));
    }

    void stepsStaySteps()
    {
        const auto stairs = [](double time) { return std::floor(time); };
        const auto few = simplified(sampled(stairs, 3, 301, Interpolation::Constant));
        QCOMPARE(keyTimes(*few), (QList<float>{0, 1, 2, 3}));
        QCOMPARE(few->valueAt(1.99999).toNumber(), 1.0);
        QCOMPARE(few->valueAt(2).toNumber(), 2.0);
        QCOMPARE(few->valueAt(3).toNumber(), 3.0);
    }

    void anEasingSurvivesBesideKeysThatGo()
    {
        NumberChannel channel("Value");
        for (int i = 0; i < 10; ++i)
            channel.key(i, i, Interpolation::Linear);
        const auto few = simplified(channel.key(10, 10, QEasingCurve::OutBounce).key(11, 0));
        QCOMPARE(keyTimes(*few), (QList<float>{0, 10, 11}));
        QCOMPARE(few->components()[0].keyFrames()[1].easing()->type(), QEasingCurve::OutBounce);
    }

    void componentsKeepSharingTheirTimes()
    {
        const auto helix = [](double t) { return QVector3D(sine(t), sine(t + 0.25), t); };
        const auto few = simplified(sampled(helix, 2, 500));
        QVERIFY(keyTimes(*few).size() < 30);
        QCOMPARE(keyTimes(*few, 1), keyTimes(*few));
        QCOMPARE(keyTimes(*few, 2), keyTimes(*few));
    }

    void aSteadySpinNeedsOnlyKeysToShowTheWayRound()
    {
        const auto spin = [](double t) { return QQuaternion::fromAxisAndAngle(1, 2, 3, 360 * t); };
        const Channel dense = sampled(spin, 1, 361);
        const auto few = simplified(dense);
        QVERIFY2(keyTimes(*few).size() <= 4, qPrintable(QDebug::toString(*few)));
        QVERIFY(Accuracy(dense, 1).worstErrorOf(*few) <= 1);
    }

    void aStillChannelKeepsOneKeyAndTheClipItsLength()
    {
        const auto few = simplified(AnimationClip{sampled([](double) { return 7.0; }, 5, 100)});
        QCOMPARE(few->channels()[0].keyFrameCount(), 1);
        QCOMPARE(few->valueAt("Value", 2).toNumber(), 7.0);
        QCOMPARE(few->length(), 5.0);
    }

    void anyCurveStaysWithinToleranceAndNeverGainsKeys()
    {
        qsizetype before = 0;
        qsizetype after = 0;
        for (quint32 seed = 0; seed < 600; ++seed) {
            RandomClips random(seed, {0.01, 10, 20});
            const AnimationClip clip = random.clip();
            Channel channel = clip.channels().first();
            if (seed % 3 == 0 && clip.length() > 0)
                channel = sampled([&](double t) { return channel.valueAt(t); }, clip.length(), 80,
                                  Interpolation(random.below(3)));
            const Tolerance tolerance{random.scaleBetween(1e-4, 0.2), random.scaleBetween(0.01, 9)};
            const auto few = simplified(channel, tolerance);
            VERIFY_OK(few);
            QVERIFY(few->keyFrameCount() <= channel.keyFrameCount());
            const double error = Accuracy(channel, clip.length(), tolerance).worstErrorOf(*few, 99);
            QVERIFY2(error <= 1, qPrintable(QString("seed %1: %2").arg(seed).arg(error)));
            before += channel.keyFrameCount();
            after += few->keyFrameCount();
        }
        QVERIFY(after < before / 2);
    }

    void badInputIsRefused()
    {
        VERIFY_CONTAINS(simplified(Channel("Empty")).errorString(), "no components");
        VERIFY_CONTAINS(simplified(sampled(sine, 1, 9), {.value = -1}).errorString(),
                        "tolerance is -1");
        VERIFY_CONTAINS(simplified(AnimationClip(), Tolerance{.angle = qQNaN()}).errorString(),
                        "angleTolerance is nan");
    }
};

CLIPKIT_TEST(SimplifyTest)
#include "simplify_test.moc"
