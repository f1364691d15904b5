#include "poses.h"
#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/FollowPath>
#include <ClipKit/Noise>

#include <complex>
#include <numbers>

using namespace ClipKit;
using namespace Testing;

class NoiseTest : public QObject
{
    Q_OBJECT

    static AnimationClip still(const ChannelValue &value, double length)
    {
        AnimationClip clip{channelFromKeys("Value", value.type(), {{0, value}})};
        clip.setLength(length);
        return clip;
    }

    static QList<double> samples(const AnimationClip &clip, int steps, qsizetype component = 0)
    {
        QList<double> values;
        for (const Snapshot &pose : posesOf(clip, steps))
            values.append(pose.values[0][component]);
        return values;
    }

    static double peak(const QList<double> &values)
    {
        return std::max(-std::ranges::min(values), std::ranges::max(values));
    }

    static double correlation(const QList<double> &a, const QList<double> &b)
    {
        const auto dot = [](const auto &x, const auto &y) {
            return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
        };
        return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
    }

private slots:
    void itReachesItsAmplitudeWithinItsRangeAndIsZeroOutside_data() { addPlayerRows(); }
    void itReachesItsAmplitudeWithinItsRangeAndIsZeroOutside()
    {
        const QVector3D amplitude(0.5, 2, 0);
        const auto clip =
            withNoise(still(QVector3D(), 6),
                      {.amplitude = amplitude, .frequency = 2, .startTime = 1, .endTime = 5});
        VERIFY_OK(clip);
        QVector3D peaks;
        for (const Snapshot &pose : posesOf(*clip, 2000)) {
            for (int i = 0; i < 3; ++i) {
                peaks[i] = std::max<double>(peaks[i], std::abs(pose.values[0][i]));
                if (pose.time <= 1 || pose.time >= 5)
                    QCOMPARE(pose.values[0].toVector3D().length() == 0, true);
            }
        }
        qInfo() << "peaks" << peaks;
        for (int i = 0; i < 3; ++i)
            QVERIFY(peaks[i] <= amplitude[i] && peaks[i] >= 0.98 * amplitude[i]);
    }

    void itNeverLeavesItsAmplitude()
    {
        for (quint32 seed = 0; seed < 150; ++seed) {
            RandomClips random(seed);
            const bool rotation = seed % 2 == 0;
            const ChannelValue rest =
                rotation ? ChannelValue(random.rotation()) : ChannelValue(0.0);
            const double amplitude = random.scaleBetween(0.1, 170);
            const auto clip =
                withNoise(still(rest, 2),
                          {.amplitude = amplitude,
                           .frequency = random.scaleBetween(0.1, 5),
                           .octaves = 1 + random.below(4),
                           .roughness = random.between(0, 1),
                           .seed = int(seed),
                           .fadeIn = random.chance(0.5) ? random.scaleBetween(1e-3, 3) : 0,
                           .seamless = random.chance(0.3)});
            VERIFY_OK(clip);
            for (const Snapshot &pose : posesOf(*clip, 1000))
                QVERIFY2(distance(pose.values[0], rest) <= amplitude,
                         qPrintable(QString::number(seed)));
        }
    }

    void mostOfItsEnergyIsAroundItsFrequency_data() { addPlayerRows(); }
    void mostOfItsEnergyIsAroundItsFrequency()
    {
        constexpr int Seconds = 25;
        constexpr int Steps = 2000;
        for (const int octaves : {1, 3}) {
            const auto values = samples(
                *withNoise(still(0.0, Seconds), {.frequency = 4, .octaves = octaves}), Steps);
            double total = 0;
            double near = 0;
            double moment = 0;
            for (int bin = 1; bin < Steps / 2; ++bin) {
                const auto turn = std::polar(1.0, 2 * std::numbers::pi * bin / Steps);
                std::complex<double> sum;
                for (int i = 0; i < Steps; ++i)
                    sum = sum * turn + values[i];
                const double hertz = double(bin) / Seconds;
                total += std::norm(sum);
                near += hertz >= 2 && hertz <= 8 ? std::norm(sum) : 0;
                moment += hertz * std::norm(sum);
            }
            qInfo() << octaves << "octaves:" << near / total << "within an octave; centre"
                    << moment / total;
            QVERIFY(near / total > 0.7);
            if (octaves == 1)
                VERIFY_NEAR(moment / total, 4, 0.4);
        }
    }

    // A jump keeps its second difference as the step shrinks, and a corner loses it in proportion.
    void itIsSmoothEvenAtTheEndsOfItsRange_data() { addPlayerRows(); }
    void itIsSmoothEvenAtTheEndsOfItsRange()
    {
        const auto clip =
            withNoise(still(0.0, 2), {.frequency = 2, .startTime = 0.33, .endTime = 1.71});
        const auto roughness = [&](int steps) {
            const auto v = samples(*clip, steps);
            double worst = 0;
            for (int i = 1; i < steps; ++i)
                worst = std::max(worst, std::abs(v[i - 1] - 2 * v[i] + v[i + 1]));
            return worst;
        };
        QVERIFY(roughness(500) / roughness(2000) > 12);
    }

    void fadesScaleItDown()
    {
        const auto full = samples(*withNoise(still(0.0, 10), {.frequency = 5, .seed = 3}), 1000);
        const auto faded = samples(
            *withNoise(still(0.0, 10), {.frequency = 5, .seed = 3, .fadeIn = 2, .fadeOut = 4}),
            1000);
        QCOMPARE(faded.first(), 0.0);
        QCOMPARE(faded.last(), 0.0);
        VERIFY_NEAR(faded[100], full[100] / 2, 1e-3);
        VERIFY_NEAR(faded[400], full[400], 1e-3);
        VERIFY_NEAR(faded[800], full[800] / 2, 1e-3);
    }

    void axesSeedsAndChannelsAreUncorrelated()
    {
        const AnimationClip rest = still(QVector3D(), 100);
        const auto clip = withNoise(rest, {.frequency = 8, .octaves = 1});
        const auto x = samples(*clip, 4000);
        AnimationClip renamed{Vector3DChannel("Other").key(100, {})};
        for (const auto &other :
             {samples(*clip, 4000, 1), samples(*clip, 4000, 2),
              samples(*withNoise(rest, {.frequency = 8, .octaves = 1, .seed = 1}), 4000),
              samples(*withNoise(renamed, {.frequency = 8, .octaves = 1}), 4000)})
            VERIFY_NEAR(correlation(x, other), 0, 0.1);
    }

    // Worked out apart, in Python, from the definition of the hash and of gradient noise.
    void aSeedGivesTheSameKeysEverywhere()
    {
        const auto clip = withNoise(still(0.0, 2), {.frequency = 1.06, .octaves = 2, .seed = 42});
        const QList<KeyFrame> keys = clip->channels()[0].components()[0].keyFrames();
        QCOMPARE(keys.size(), 25);
        QCOMPARE((QList{keys[0].value(), keys[7].value(), keys[24].value()}),
                 (QList{-0.859472334F, 0.514602959F, -0.16140385F}));
    }

    void seamlessNoiseEndsAsItStarts()
    {
        const auto v =
            samples(*withNoise(still(0.0, 3.3), {.frequency = 2, .seamless = true}), 10000);
        QCOMPARE(v.last(), v.first());
        QVERIFY(std::abs(v.first()) > 1e-3);
        VERIFY_NEAR(v[1] - v[0], v[10000] - v[9999], 1e-4);
    }

    void rotationAmplitudesCanBePerAxis()
    {
        const auto clip = withNoise(still(QQuaternion(), 5), {.amplitude = QVector3D(0, 20, 0)});
        QList<double> yaws;
        for (const Snapshot &pose : posesOf(*clip, 2000)) {
            QCOMPARE(pose.values[0][1] == 0 && pose.values[0][3] == 0, true);
            yaws.append(pose.values[0].toQuaternion().toEulerAngles().y());
        }
        VERIFY_NEAR(peak(yaws), 19.8, 0.2);
    }

    void aColourKeepsItsAlpha()
    {
        const auto clip = withNoise(still(QColor(128, 128, 128), 5), {.amplitude = 0.25});
        const auto red = samples(*clip, 1000);
        QVERIFY(std::ranges::min(red) < 0.4 && std::ranges::max(red) > 0.6);
        QCOMPARE(std::ranges::min(samples(*clip, 1000, 3)), 1.0);
    }

    void itRidesOnAPath_data() { addPlayerRows(); }
    void itRidesOnAPath()
    {
        const auto path = followPath({.points = {{0, 0, 0}, {5, 1, 0}, {8, 2, 5}}, .endTime = 4});
        Noise noise{
            .channel = "Location", .amplitude = 0.1, .frequency = 3, .startTime = 1, .endTime = 3};
        const auto moved = withNoise(*path, noise);
        noise.channel = "Rotation";
        noise.amplitude = 2.0;
        const auto shaken = withNoise(*moved, noise);
        VERIFY_OK(shaken);
        std::array<QList<double>, 2> deviations;
        for (const Snapshot &pose : posesOf(*shaken, 1000)) {
            for (int i = 0; i < 2; ++i) {
                deviations[i].append(
                    distance(pose.values[i], path->channels()[i].valueAt(pose.time)));
                if (pose.time < 1 || pose.time > 3)
                    VERIFY_NEAR(deviations[i].last(), 0, i == 0 ? 1e-4 : 1e-3);
            }
        }
        VERIFY_NEAR(peak(deviations[0]), 0.097, 0.003);
        VERIFY_NEAR(peak(deviations[1]), 1.94, 0.06);
    }

    void anEndTimeGivesASingleKeyItsLength()
    {
        const AnimationClip one{NumberChannel("Value").key(0, 5)};
        QCOMPARE(withNoise(one, {.endTime = 3})->length(), 3.0);
        VERIFY_CONTAINS(withNoise(one, {}).errorString(), "give the clip a length");
        QCOMPARE(*withNoise(still(1.0, 2), {.amplitude = 0.0}), still(1.0, 2));
    }

    void badInputIsRefused()
    {
        const auto error = [](const Noise &noise, const ChannelValue &value = QVector3D()) {
            return withNoise(still(value, 10), noise).errorString();
        };
        VERIFY_CONTAINS(error({.channel = "Valu"}), "no channel \"Valu\"; did you mean \"Value\"?");
        VERIFY_CONTAINS(error({.channel = "Value", .node = "Arm"}), "of node \"Arm\"");
        VERIFY_CONTAINS(error({.amplitude = QVector2D(1, 1)}), "has 2 numbers; it needs 1 or 3");
        VERIFY_CONTAINS(error({.amplitude = qQNaN()}), "amplitude is nan");
        VERIFY_CONTAINS(error({.amplitude = 200.0}, QQuaternion()), "from 0 to 170");
        VERIFY_CONTAINS(error({.frequency = 0}), "frequency is 0");
        VERIFY_CONTAINS(error({.frequency = 1e4}), "the limit is 1000000");
        VERIFY_CONTAINS(error({.frequency = 1e308, .seamless = true}), "the limit is 1000000");
        VERIFY_CONTAINS(error({.frequency = 2e4, .startTime = 9.99}), "closer together");
        VERIFY_CONTAINS(error({.octaves = 99}), "octaves is 99");
        VERIFY_CONTAINS(error({.roughness = 2}), "roughness is 2");
        VERIFY_CONTAINS(error({.startTime = 3, .endTime = 2}), "from 3 s to 2 s");
        VERIFY_CONTAINS(error({.fadeIn = -1}), "fadeIn is negative");
        const AnimationClip two{NumberChannel("a").key(1, 0), NumberChannel("b").key(1, 0)};
        VERIFY_CONTAINS(withNoise(two, {}).errorString(), "2 match");
    }
};

CLIPKIT_TEST(NoiseTest)
#include "noise_test.moc"
