#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Sampler>

#include <hwy/targets.h>

using namespace ClipKit;
using namespace Testing;

namespace {

/// Keys and even steps: forwards, backwards and then shuffled.
QList<double> tourOf(const AnimationClip &clip, int steps)
{
    QList<double> times;
    for (const Channel &channel : clip.channels().mid(0, 3)) {
        for (const KeyFrame &key : channel.components().first().keyFrames().mid(0, 20))
            times.append(std::min<double>(key.time(), clip.length()));
    }
    for (int i = 0; i <= steps; ++i)
        times.append(clip.length() * i / steps);
    std::sort(times.begin(), times.end());
    QList<double> shuffled = times;
    std::shuffle(shuffled.begin(), shuffled.end(), QRandomGenerator(1));
    return times + QList<double>(times.rbegin(), times.rend()) + shuffled;
}

/// In tolerances; infinite if the clip does not compile.
double worstSampledError(const AnimationClip &clip, int steps = 23)
{
    const auto result = CompiledClip::compile(clip);
    if (!result)
        return qInf();
    std::vector<Accuracy> judges;
    for (const Channel &channel : clip.channels())
        judges.emplace_back(channel, clip.length(), clip.tolerance());
    Sampler sampler(*result);
    double worst = 0;
    for (const double time : tourOf(clip, steps)) {
        sampler.sample(time);
        for (size_t i = 0; i < judges.size(); ++i)
            worst = std::max(worst, judges[i].errorOf(sampler.value(qsizetype(i)), time));
    }
    return worst;
}

/// Cycles of a millisecond over an hour would unroll to millions of keys.
AnimationClip withoutCycles(AnimationClip clip)
{
    QList<Channel> channels = clip.channels();
    for (Channel &channel : channels) {
        channel.setPreExtrapolation(Extrapolation::Hold);
        channel.setPostExtrapolation(Extrapolation::Hold);
    }
    clip.setChannels(channels);
    return clip;
}

enum class Shape : quint8 { Linear, Smooth, Cornered, Weighted };

/// Channels of every width and a rotation, in turn.
AnimationClip crowd(int count, Shape shape, bool sharedTimes)
{
    RandomClips random(7);
    AnimationClip clip;
    for (int i = 0; i < count; ++i) {
        const ChannelType type =
            std::array{ChannelType::Number, ChannelType::Vector2D, ChannelType::Vector3D,
                       ChannelType::Vector4D, ChannelType::Quaternion}[size_t(i % 5)];
        QList<ChannelKey> keys;
        for (int k = 0; k < 5; ++k) {
            ChannelValue::Numbers numbers;
            for (qsizetype c = 0; c < componentCount(type); ++c)
                numbers.append(random.between(-5, 5));
            ChannelKey key{k * k + (sharedTimes || k % 4 == 0 ? 0 : random.between(0, 0.9)),
                           type == ChannelType::Quaternion ? ChannelValue(random.rotation())
                                                           : ChannelValue(type, numbers)};
            if (shape == Shape::Linear)
                key.interpolation = Interpolation::Linear;
            if (shape == Shape::Cornered)
                key.handleMode = HandleMode::Vector;
            if (shape == Shape::Weighted) {
                key.inWeight = random.between(0.1, 0.7);
                key.outWeight = random.between(0.1, 0.7);
            }
            keys.append(key);
        }
        clip.appendChannel(channelFromKeys(QString::number(i), type, keys));
    }
    return clip;
}

} // namespace

class SamplerTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void randomClipsStayWithinTolerance()
    {
        const int count = std::max(120, qEnvironmentVariableIntValue("CLIPKIT_SEEDS"));
        QStringList failures;
        for (int seed = 0; seed < count; ++seed) {
            const AnimationClip clip = seed % 2 == 0
                ? RandomClips(seed, {0.02, 3, 2}).clip(seed % 16 == 0 ? 8 : 1)
                : withoutCycles(RandomClips(seed).clip());
            if (const double error = worstSampledError(clip); error > 1)
                failures.append(QStringLiteral("seed %1: %2").arg(seed).arg(error));
        }
        QVERIFY2(failures.isEmpty(), qPrintable(failures.join(", ")));
    }

    void capturedRotationsTakeHalfTheRoomIfTheToleranceAllows()
    {
        RandomClips random(freshSeed());
        AnimationClip clip;
        for (int joint = 0; joint < 21; ++joint) {
            QuaternionChannel channel(QString::number(joint));
            for (int frame = 0; frame < 60; ++frame)
                channel.key(frame / 30.0, random.rotation(), Interpolation::Linear);
            clip.appendChannel(channel);
        }
        const qsizetype packed = CompiledClip::compile(clip)->byteSize();
        for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY(worstSampledError(clip) <= 1);
        }
        clip.setTolerance({.angle = 0.001});
        QVERIFY(worstSampledError(clip) <= 1);
        QVERIFY(double(packed) < 0.6 * double(CompiledClip::compile(clip)->byteSize()));
    }

    void everyKernelIsExactOnEveryInstructionSet_data()
    {
        QTest::addColumn<AnimationClip>("clip");
        for (const Shape shape : {Shape::Linear, Shape::Smooth, Shape::Cornered, Shape::Weighted}) {
            QTest::addRow("shape %d, shared times", int(shape)) << crowd(335, shape, true);
            QTest::addRow("shape %d, own times", int(shape)) << crowd(335, shape, false);
        }
    }

    void everyKernelIsExactOnEveryInstructionSet()
    {
        QFETCH(AnimationClip, clip);
        const QList<double> times{0.3, 1, 2.5, 4.7, 15.9, 16, 10, 5.1, 0, 12.3};
        QList<ChannelValue> expected;
        for (const double time : times) {
            for (const Channel &channel : clip.channels())
                expected.append(channel.valueAt(time));
        }
        for (int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
            hwy::SetSupportedTargetsForTest(left & -left);
            Sampler sampler(*CompiledClip::compile(clip));
            auto next = expected.cbegin();
            for (const double time : times) {
                sampler.sample(time);
                for (qsizetype i = 0; i < clip.channels().size(); ++i, ++next) {
                    // A few float steps: values span 10, and rotations are in degrees.
                    const bool rotation = next->type() == ChannelType::Quaternion;
                    VERIFY_NEAR(distance(sampler.value(i), *next), 0, rotation ? 2e-4 : 1e-5);
                }
            }
        }
    }

    void everyPairOfWeightsIsSolved()
    {
        const QList<double> weights{0, 0.01, 0.034, 0.06, 0.2, 1.0 / 3, 0.5, 0.8, 0.93, 0.96, 1};
        AnimationClip clip;
        for (const double out : weights) {
            for (const double in : weights) {
                clip.appendChannel(NumberChannel(QString::number(clip.channels().size()))
                                       .key(0, 0)
                                       .outTangent(3)
                                       .outWeight(out)
                                       .key(1, 1)
                                       .inTangent(-2)
                                       .inWeight(in));
            }
        }
        VERIFY_NEAR(worstSampledError(clip, 199), 0, 1);
    }

    void aHalfTurnIsSlerpedAtConstantSpeed()
    {
        const auto turn = [](float degrees) {
            return QQuaternion::fromAxisAndAngle(1, 2, 3, degrees);
        };
        Sampler sampler(*CompiledClip::compile(
            {QuaternionChannel("r").key(0, turn(0), Interpolation::Linear).key(1, -turn(179.9F))}));
        for (const double time : {0.1, 0.25, 0.5, 0.8}) {
            sampler.sample(time);
            VERIFY_NEAR(distance(sampler.value(0), turn(float(179.9 * time))), 0, 1e-4);
            VERIFY_NEAR(sampler.value(0).toQuaternion().length(), 1, 1e-6);
        }
    }

    void keysAreHitExactlyAndTheLaterOfAJumpWins()
    {
        Sampler sampler(*CompiledClip::compile(
            {NumberChannel("n").key(0.1, 0.3).key(0.4, 7).key(0.4, -2).key(0.7, 1e-3)}));
        const QList<std::pair<double, float>> expected{
            {0.4, -2},  {0.7, 1e-3F},    {0.1, 0.3F},    {9, 1e-3F},
            {-1, 0.3F}, {qInf(), 1e-3F}, {qQNaN(), 0.3F}};
        for (const auto &[time, value] : expected) {
            sampler.sample(time);
            QVERIFY(sampler.values(0)[0] == value);
        }
    }

    void theInstantThatEndsACycleShowsItsLastKey()
    {
        AnimationClip clip{NumberChannel("saw")
                               .key(0, 0, Interpolation::Linear)
                               .key(1, 8)
                               .extrapolation(Extrapolation::Hold, Extrapolation::Repeat)};
        clip.setLength(3);
        Sampler sampler(*CompiledClip::compile(clip));
        const QList<std::pair<double, double>> expected{{1, 8}, {1.25, 2}, {2, 8}, {3, 8}};
        for (const auto &[time, value] : expected) {
            sampler.sample(time);
            VERIFY_NEAR(sampler.values(0)[0], value, 1e-5);
        }
    }

    void aSegmentLateInALongClipMovesBetweenFloats()
    {
        Sampler sampler(*CompiledClip::compile(
            {NumberChannel("n").key(3600, 0, Interpolation::Linear).key(3601, 1000)}));
        sampler.sample(3600.5001); // the nearest float is 3600.5
        VERIFY_NEAR(sampler.values(0)[0], 500.1, 1e-3);
    }

    void aCopyHasItsOwnCursor()
    {
        Sampler first(*CompiledClip::compile(
            {NumberChannel("n").node("a").key(0, 0, Interpolation::Linear).key(2, 8)}));
        first.sample(1);
        Sampler second = first;
        first.sample(2);
        QCOMPARE(second.value(second.clip().indexOf("n", "a")).toNumber(), 4);
        second = first;
        QCOMPARE(second.value(0).toNumber(), 8);
    }

    void linearKeysTakeLittleMoreThanTheirFloats()
    {
        AnimationClip clip;
        for (int i = 0; i < 64; ++i) {
            Vector3DChannel channel(QString::number(i));
            for (int key = 0; key < 100; ++key)
                channel.key(key, QVector3D(key, i, key * i), Interpolation::Linear);
            clip.appendChannel(channel);
        }
        VERIFY_NEAR(CompiledClip::compile(clip)->byteSize() / (64.0 * 100 * 12), 1, 0.05);
    }

    void badInputIsRefusedOrHarmless()
    {
        const auto bad = CompiledClip::compile({NumberChannel("speed").key(0, qQNaN())});
        VERIFY_CONTAINS(bad.errorString(), "speed");
        Sampler sampler(*bad);
        sampler.sample(1);
        QVERIFY(sampler.clip().isNull());
        QVERIFY(sampler.values(0).empty());
        QCOMPARE(sampler.value(-1), ChannelValue());

        AnimationClip endless{NumberChannel("buzz").key(0, 0).key(1e-4, 1).extrapolation(
            Extrapolation::Hold, Extrapolation::Repeat)};
        endless.setLength(1e6);
        VERIFY_CONTAINS(CompiledClip::compile(endless).errorString(), "buzz");
        VERIFY_OK(CompiledClip::compile({}));
    }
};

CLIPKIT_TEST(SamplerTest)
#include "sampler_test.moc"
