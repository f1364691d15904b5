#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Fitting>

#include <numbers>

using namespace ClipKit;
using namespace Testing;

class FittingTest : public QObject
{
    Q_OBJECT

    static Channel baked(const QEasingCurve &easing)
    {
        return *withBakedEasings(NumberChannel("a").key(0, 0, easing).key(1, 1));
    }

    template<typename Function>
    static double worstDistance(const Channel &channel, Function function, double end)
    {
        double worst = 0;
        for (int i = 1; i < 4096; ++i) {
            const double time = end * (i + 0.3) / 4096;
            worst = std::max(worst, distance(channel.valueAt(time), function(time)));
        }
        return worst;
    }

private slots:
    void anEasingThatIsACubicTakesTwoKeys()
    {
        using E = QEasingCurve;
        for (const auto type :
             {E::Linear, E::InQuad, E::OutQuad, E::InCubic, E::OutCubic, E::InBack, E::OutBack}) {
            QCOMPARE(baked(type).keyFrameCount(), 2);
            QVERIFY(worstDistance(
                        baked(type), [type](double t) { return E(type).valueForProgress(t); }, 1)
                    < 3e-7);
        }
        QEasingCurve ease(E::BezierSpline);
        ease.addCubicBezierSegment({0.25, 0.1}, {0.25, 1}, {1, 1});
        QCOMPARE(baked(ease).keyFrameCount(), 2);
    }

    void outBounceTakesAKeyForEachCorner()
    {
        const QList<KeyFrame> keys =
            baked(QEasingCurve::OutBounce).components().first().keyFrames();
        QCOMPARE(keys.size(), 5);
        VERIFY_NEAR(keys[1].time(), 4 / 11.0, 1e-6);
        VERIFY_NEAR(keys[2].time(), 8 / 11.0, 1e-6);
        VERIFY_NEAR(keys[3].time(), 10 / 11.0, 1e-6);
    }

    void everyEasingIsBakedWithinToleranceInFewKeys()
    {
        RandomClips random(11);
        for (int i = 0; i < 200; ++i) {
            const bool plain = i < QEasingCurve::BezierSpline;
            const QEasingCurve easing =
                plain ? QEasingCurve(QEasingCurve::Type(i)) : random.easing();
            const Channel exact = NumberChannel("a").key(0, 0, easing).key(1, 1);
            const Channel channel = baked(easing);
            QVERIFY2(Accuracy(exact, 1).worstErrorOf(channel, 4000) <= 1,
                     qPrintable(QDebug::toString(easing)));
            QVERIFY2(!plain || channel.keyFrameCount() <= 40, qPrintable(QDebug::toString(easing)));
        }
    }

    void cornersAndJumpsAreKept()
    {
        const auto function = [](double t) {
            return std::abs(t - 0.7) + (t >= 1.25 ? 3 : 0) + std::sin(t);
        };
        const auto channel = fitChannel("a", function, 0, 2);
        VERIFY_OK(channel);
        QVERIFY(worstDistance(*channel, function, 2) <= 5e-4);
        QVERIFY(channel->keyFrameCount() <= 10);
        VERIFY_NEAR(channel->valueAt(1.25)[0], function(1.25), 1e-6);
        VERIFY_NEAR(channel->valueAt(1.249999)[0], function(1.249999), 5e-4);
    }

    void aStaircaseBecomesSteps()
    {
        const auto channel = fitChannel("a", [](double t) { return std::floor(t); }, 0, 4);
        QCOMPARE(channel->keyFrameCount(), 5);
        QCOMPARE(channel->valueAt(2.999999)[0], 2);
        QCOMPARE(channel->valueAt(4)[0], 4);
    }

    void aSpinOfManyTurnsIsFollowedWhateverItsSign()
    {
        const auto spin = [](double t) {
            const QQuaternion turn = QQuaternion::fromAxisAndAngle(0, 1, 1, float(360 * t * t));
            return turn.scalar() < 0 ? -turn : turn;
        };
        const auto channel = fitChannel("Rotation", spin, 0, 2);
        QVERIFY(worstDistance(*channel, spin, 2) <= 0.01);
        QVERIFY(channel->components().first().keyFrames().size() < 30);
    }

    void aSmoothFitHasNoKinks()
    {
        const auto wave = [](double t) { return std::sin(2 * std::numbers::pi * t); };
        const auto channel = fitChannel("a", wave, 0, 3, {.smooth = true});
        QVERIFY(worstDistance(*channel, wave, 3) <= 2e-4);
        const auto &keys = channel->components().first().keyFrames();
        for (qsizetype i = 1; i + 1 < keys.size(); ++i)
            VERIFY_NEAR(keys[i].inTangent().value_or(qQNaN()), keys[i].outTangent().value_or(0),
                        1e-3);
    }

    void aBadToleranceOrLengthIsAnError()
    {
        const Channel eased = NumberChannel("a").key(0, 0, QEasingCurve::OutElastic).key(1, 1);
        for (const double bad : {qQNaN(), qInf(), -1.0}) {
            const QString cause = "channel \"a\": tolerance is " + QString::number(bad);
            VERIFY_CONTAINS(
                fitChannel("a", [](double t) { return t * t; }, 0, 1, {.tolerance = {bad}})
                    .errorString(),
                cause);
            VERIFY_CONTAINS(withBakedEasings(eased, {bad}).errorString(), cause);
            VERIFY_CONTAINS(typedKeys(eased, {bad}).errorString(), cause);
            VERIFY_CONTAINS(withSharedKeyTimes(eased, {}, bad).errorString(), "the length is");
        }
    }

    void theNoiseOfQtsSplineSolverIsNotBaked()
    {
        for (const QPointF x : {QPointF(0, 0.001), QPointF(1, 0.999999)}) {
            QEasingCurve steep(QEasingCurve::BezierSpline);
            steep.addCubicBezierSegment({x.x(), 0}, {x.y(), 1}, {1, 1});
            const auto channel =
                withBakedEasings(NumberChannel("a").key(0, 0, steep).key(1, 1), {0});
            VERIFY_OK(channel);
            QVERIFY(channel->keyFrameCount() <= 2300);
            const auto exact = [&](double time) { return steep.valueForProgress(time); };
            VERIFY_NEAR(worstDistance(*channel, exact, 1), 0, 2e-5);
        }
    }

    void aFunctionThatIsNotFiniteIsAnError()
    {
        const auto channel = fitChannel("a", [](double t) { return std::sqrt(1 - t); }, 0, 2);
        VERIFY_CONTAINS(channel.errorString(),
                        "channel \"a\": the function gives no finite number at");
        QVERIFY(!fitChannel("a", [](double t) { return t; }, 2, 1));
    }
};

CLIPKIT_TEST(FittingTest)
#include "fitting_test.moc"
