#include "poses.h"
#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipOperations>

using namespace ClipKit;
using namespace Testing;

class ClipOperationsTest : public QObject
{
    Q_OBJECT

    static constexpr quint32 SeedCount = 300;
    static constexpr RandomClips::Limits Limits{0.1, 2, 2};

    static AnimationClip clipWithLength(RandomClips &random)
    {
        AnimationClip clip = random.clip();
        if (clip.length() == 0)
            clip.setLength(1);
        return clip;
    }

    /// In tolerances: how far `result` at t is from `source` at `sourceTime(t)`. Each side may be
    /// off by four float steps at `slackAt` seconds.
    static double worstError(const AnimationClip &result, const AnimationClip &source,
                             const std::function<double(double)> &sourceTime, double slackAt = 0)
    {
        const Accuracy accuracy(source.channels()[0], std::max(slackAt, source.length()));
        double worst = 0;
        for (int i = 0; i < 200; ++i) {
            const double time = result.length() * (i + 0.618) / 200;
            worst = std::max(
                worst, accuracy.errorOf(result.channels()[0].valueAt(time), sourceTime(time)));
        }
        return worst;
    }

    /// Between the source's keys, and at them too.
    static double errorOfCopy(const AnimationClip &copy, const AnimationClip &source)
    {
        const Accuracy accuracy(source.channels()[0], source.length());
        double worst = worstError(copy, source, std::identity());
        for (const KeyFrame &key : source.channels()[0].components()[0].keyFrames()) {
            const double time = std::min<double>(key.time(), source.length());
            worst = std::max(worst, accuracy.errorOf(copy.channels()[0].valueAt(time), time));
        }
        return worst;
    }

    static void check(quint32 seed, double error)
    {
        QVERIFY2(error <= 1, qPrintable(QString("seed %1: %2 tolerances").arg(seed).arg(error)));
    }

    static ChannelValue expectedBlend(const ChannelValue &a, const ChannelValue &b, double weight,
                                      bool adds)
    {
        if (a.type() == ChannelType::Quaternion) {
            const auto power = [weight](QQuaternion turn) {
                turn *= turn.scalar() < 0 ? -1 : 1;
                const double half = std::atan2(turn.vector().length(), turn.scalar()) * weight;
                return QQuaternion(std::cos(half),
                                   turn.vector() / std::max(turn.vector().length(), 1e-30F)
                                       * std::sin(half));
            };
            const QQuaternion base = a.toQuaternion();
            return base * power(adds ? b.toQuaternion() : base.conjugated() * b.toQuaternion());
        }
        ChannelValue::Numbers numbers;
        for (qsizetype i = 0; i < a.size(); ++i) {
            const double sum = (adds ? 1 : 1 - weight) * a[i] + weight * b[i];
            numbers.append(a.type() == ChannelType::Color ? std::clamp(sum, 0.0, 1.0) : sum);
        }
        return {a.type(), numbers};
    }

    static AnimationClip hop()
    {
        AnimationClip clip{
            NumberChannel("y").key(0, 0).key(1, 4, QEasingCurve::OutBounce).key(3, 1).key(4, 2)};
        clip.setMarkers({{"up", 1}, {"down", 3}});
        return clip;
    }

private slots:
    void trimmingKeepsTheMotionBetweenItsTimes()
    {
        for (quint32 seed = 0; seed < SeedCount; ++seed) {
            RandomClips random(seed, Limits);
            const AnimationClip clip = clipWithLength(random);
            const double start = random.between(0, 0.6) * clip.length();
            const double end = random.between(0.6, 1) * clip.length();
            const auto part = trimmed(clip, start, end);
            VERIFY_OK(part);
            QCOMPARE(float(part->length()), float(end - start));
            check(seed, worstError(*part, clip, [=](double t) { return t + start; }));
        }
    }

    void trimmingAndAppendingGivesTheClipBack()
    {
        for (quint32 seed = 0; seed < SeedCount; ++seed) {
            RandomClips random(seed, Limits);
            const AnimationClip clip = clipWithLength(random);
            const double cut = random.between(0, clip.length());
            const auto whole = appended(*trimmed(clip, 0, cut), *trimmed(clip, cut, clip.length()));
            VERIFY_OK(whole);
            VERIFY_NEAR(whole->length(), clip.length(), 3e-7 * clip.length());
            check(seed, errorOfCopy(*whole, clip));
        }
    }

    void reversingPlaysBackwardsAndTwiceGivesTheClipBack()
    {
        for (quint32 seed = 0; seed < SeedCount; ++seed) {
            RandomClips random(seed, Limits);
            const AnimationClip clip = clipWithLength(random);
            const auto back = reversed(clip);
            VERIFY_OK(back);
            QCOMPARE(float(back->length()), float(clip.length()));
            check(seed, worstError(*back, clip, [&](double t) { return clip.length() - t; }));
            check(seed, errorOfCopy(*reversed(*back), clip));
        }
    }

    void shiftingAndScalingMoveTime()
    {
        for (quint32 seed = 0; seed < SeedCount; ++seed) {
            RandomClips random(seed, Limits);
            const AnimationClip clip = clipWithLength(random);
            const double shift = random.between(-0.9, 0.5) * clip.length();
            const double factor = random.scaleBetween(0.01, 100);
            const auto moved = shifted(clip, shift);
            const auto scaled = timeScaled(clip, factor);
            VERIFY_OK(moved);
            VERIFY_OK(scaled);
            QCOMPARE(float(moved->length()), float(clip.length() + shift));
            QCOMPARE(scaled->channels()[0].keyFrameCount(), clip.channels()[0].keyFrameCount());
            check(seed,
                  worstError(*moved, clip, [=](double t) { return t - shift; }, moved->length()));
            check(seed, worstError(*scaled, clip, [=](double t) { return t / factor; }));
        }
    }

    void mixingAndAddingFollowTheirFormulas()
    {
        for (quint32 seed = 0; seed < SeedCount; ++seed) {
            RandomClips random(seed, Limits);
            const auto type =
                random.chance(0.3) ? ChannelType::Quaternion : ChannelType(random.below(6));
            const AnimationClip a{random.channel("Value", type)};
            const AnimationClip b{random.channel("Value", type)};
            const bool adds = random.chance(0.5);
            const double weight = random.chance(0.3) ? random.below(2) : random.between(-0.5, 1.5);
            const auto blend = adds ? added(a, b, weight) : mixed(a, b, weight);
            VERIFY_OK(blend);
            QCOMPARE(blend->length(), std::max(a.length(), b.length()));
            const Accuracy accuracy(blend->channels()[0], blend->length());
            double worst = 0;
            for (int i = 0; i <= 200; ++i) {
                const double time = blend->length() * i / 200;
                const auto wanted =
                    expectedBlend(a.valueAt("Value", time), b.valueAt("Value", time), weight, adds);
                worst = std::max(worst, accuracy.errorOf(wanted, time));
            }
            check(seed, worst);
        }
    }

    void nothingIsResampled()
    {
        const AnimationClip a{NumberChannel("y").key(0, 0).key(1, 4).key(4, 1)};
        const AnimationClip b{
            NumberChannel("y").key(0, 1, Interpolation::Linear).key(2, 3).key(4, 0)};
        const AnimationClip sum = *added(a, b);
        const AnimationClip part = *trimmed(a, 0.5, 3);
        QCOMPARE(sum.channels()[0].keyFrameCount(), 4);
        QCOMPARE(part.channels()[0].keyFrameCount(), 3);
        for (const double t : {0.1, 0.7, 1.9, 2.4}) {
            VERIFY_NEAR(sum.valueAt("y", t)[0], a.valueAt("y", t)[0] + b.valueAt("y", t)[0], 1e-6);
            VERIFY_NEAR(part.valueAt("y", t)[0], a.valueAt("y", t + 0.5)[0], 1e-6);
        }
        const QList<KeyFrame> back = reversed(hop())->channels()[0].components()[0].keyFrames();
        QCOMPARE(back.size(), 4);
        QCOMPARE(back[1].easing()->type(), QEasingCurve::InBounce);
        QCOMPARE(*shifted(*shifted(hop(), 2), -2), hop());
        QCOMPARE(*timeScaled(*timeScaled(hop(), 4), 0.25), hop());
    }

    void markersMoveWithTheMotion()
    {
        using Markers = QList<Marker>;
        QCOMPARE(trimmed(hop(), 2, 4)->markers(), (Markers{{"down", 1}}));
        QCOMPARE(shifted(hop(), -2)->markers(), (Markers{{"down", 1}}));
        QCOMPARE(timeScaled(hop(), 2)->markers(), (Markers{{"up", 2}, {"down", 6}}));
        QCOMPARE(reversed(hop())->markers(), (Markers{{"down", 1}, {"up", 3}}));
        QCOMPARE(appended(hop(), hop())->markers(),
                 (Markers{{"up", 1}, {"down", 3}, {"up", 5}, {"down", 7}}));
        QCOMPARE(mixed(hop(), hop(), 0.5)->markers(), hop().markers());
    }

    void markersKeepTheirValues()
    {
        using Markers = QList<Marker>;
        AnimationClip clip = hop();
        clip.setMarkers({{"step", 3, 7}});
        QCOMPARE(trimmed(clip, 2, 4)->markers(), (Markers{{"step", 1, 7}}));
        QCOMPARE(shifted(clip, 1)->markers(), (Markers{{"step", 4, 7}}));
        QCOMPARE(timeScaled(clip, 2)->markers(), (Markers{{"step", 6, 7}}));
        QCOMPARE(reversed(clip)->markers(), (Markers{{"step", 1, 7}}));
        QCOMPARE(appended(clip, clip)->markers(), (Markers{{"step", 3, 7}, {"step", 7, 7}}));
        QCOMPARE(mixed(clip, clip, 0.5)->markers(), clip.markers());
    }

    void combiningKeepsTheAbsoluteToleranceAndTheRig()
    {
        AnimationClip first = hop();
        AnimationClip second = hop();
        first.setTolerance({.absolute = 0.5});
        second.setTolerance({.absolute = 0.25});
        second.setRig(*Rig::create({.nodes = {Rig::Node()}, .subject = 0}));
        const auto both = appended(first, second);
        VERIFY_OK(both);
        QCOMPARE(both->tolerance().absolute, 0.25);
        QVERIFY(both->rig() == second.rig());
    }

    void aChannelInOnlyOneClipIsKept()
    {
        const AnimationClip other{NumberChannel("x").key(0, 6).key(1, 8)};
        const auto both = appended(hop(), other);
        QCOMPARE(both->length(), 5.0);
        QCOMPARE(both->valueAt("y", 4.5)[0], 2.0);
        QCOMPARE(both->valueAt("x", 2)[0], 6.0);
        QCOMPARE(both->valueAt("x", 4.5)[0], 7.0);
        const QList<Channel> unchanged = hop().channels() + other.channels();
        QCOMPARE(merged(hop(), other)->channels(), unchanged);
        QCOMPARE(mixed(hop(), other, 0.5)->channels(), unchanged);
        QCOMPARE(added(hop(), other, 0.5)->valueAt("x", 1)[0], 4.0);
    }

    void aReworkedClipPlays_data() { addPlayerRows(); }
    void aReworkedClipPlays()
    {
        const auto clip = appended(*trimmed(hop(), 0, 2.5), *timeScaled(*reversed(hop()), 0.5));
        for (const Snapshot &pose : posesOf(*clip, 400)) {
            const double time = pose.time < 2.5 ? pose.time : 4 - 2 * (pose.time - 2.5);
            VERIFY_NEAR(pose.values[0][0], hop().valueAt("y", time)[0], 4e-4);
        }
    }

    void badInputIsRefused()
    {
        VERIFY_CONTAINS(trimmed(hop(), 3, 1).errorString(), "cannot trim from 3 s to 1 s");
        VERIFY_CONTAINS(trimmed(hop(), qQNaN(), 1).errorString(), "cannot trim");
        VERIFY_CONTAINS(shifted(hop(), -5).errorString(), "is negative");
        VERIFY_CONTAINS(timeScaled(hop(), 0).errorString(), "above 0");
        VERIFY_CONTAINS(timeScaled(hop(), 1e20).errorString(), "too large");
        VERIFY_CONTAINS(reversed({Channel("y")}).errorString(), "no components");
        VERIFY_CONTAINS(merged(hop(), hop()).errorString(), "\"y\": both clips have it");
        VERIFY_CONTAINS(mixed(hop(), hop(), qQNaN()).errorString(), "weight is nan");
        VERIFY_CONTAINS(appended(hop(), {Vector2DChannel("y").key(0, {})}).errorString(),
                        "a number in the first clip but a vector2d in the second");
        const AnimationClip buzz{NumberChannel("y").key(0, 0).key(1e-4, 1).extrapolation(
            Extrapolation::Hold, Extrapolation::PingPong)};
        VERIFY_CONTAINS(trimmed(buzz, 0, 1e4).errorString(), "more than");
    }
};

CLIPKIT_TEST(ClipOperationsTest)
#include "clipoperations_test.moc"
