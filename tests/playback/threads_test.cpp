#include <ClipKit/ChannelBuilder>
#include <ClipKit/Sampler>

#include <QtTest/QTest>

#include <latch>
#include <thread>

using namespace ClipKit;

/// `scripts/sanitize thread` runs this under ThreadSanitizer.
class ThreadsTest : public QObject
{
    Q_OBJECT

    static constexpr double Length = 4;

    /// Every kind of segment, on shared key times and on times of their own.
    static AnimationClip crowd()
    {
        QEasingCurve spline(QEasingCurve::BezierSpline);
        spline.addCubicBezierSegment({0.3, 0}, {0.6, 1}, {1, 1});
        AnimationClip clip;
        for (int i = 0; i < 20; ++i) {
            const QString node = QString::number(i);
            const double middle = i < 10 ? 1 : 1 + i / 16.0;
            clip.appendChannel(NumberChannel("eased")
                                   .node(node)
                                   .key(0, 0, spline)
                                   .key(middle, 1, QEasingCurve::InOutSine)
                                   .key(Length, 0));
            clip.appendChannel(Vector3DChannel("weighted")
                                   .node(node)
                                   .key(0, {0, 0, 0})
                                   .outWeight(0.5)
                                   .key(middle, {1, 1, 0})
                                   .key(Length, {0, 1, 1}));
            clip.appendChannel(QuaternionChannel("slerped")
                                   .node(node)
                                   .interpolation(Interpolation::Linear)
                                   .key(0, {})
                                   .key(middle, QQuaternion::fromEulerAngles(0, 90, float(i)))
                                   .key(Length, {}));
        }
        return clip;
    }

    /// Each thread wanders over the clip in its own order, and both compare with valueAt().
    static void verifyInTwoThreads(const AnimationClip &clip,
                                   const std::function<CompiledClip()> &compiled)
    {
        std::array<int, 2> matches{};
        constexpr int Samples = 500;
        std::latch bothReady(2);
        const auto wander = [&](size_t thread) {
            bothReady.arrive_and_wait();
            Sampler sampler(compiled());
            for (int i = 0; i < Samples; ++i) {
                const double time = std::fmod(i * (thread == 0 ? 0.017 : 1.618), Length);
                const qsizetype channel = i % clip.channels().size();
                sampler.sample(time);
                const QVector4D miss = sampler.value(channel).toVector4D()
                    - clip.channels()[channel].valueAt(time).toVector4D();
                matches[thread] += miss.length() <= Tolerance().value; // each range is 1
            }
        };
        std::thread other(wander, 1);
        wander(0);
        other.join();
        QCOMPARE(matches[0], Samples);
        QCOMPARE(matches[1], Samples);
    }

private slots:
    // First, so that the kernels are chosen in both threads at once.
    void twoThreadsCompileOneClip()
    {
        const AnimationClip clip = crowd();
        verifyInTwoThreads(clip, [&clip] { return *CompiledClip::compile(clip); });
    }

    void twoThreadsSampleOneCompiledClip()
    {
        const AnimationClip clip = crowd();
        const CompiledClip shared = *CompiledClip::compile(clip);
        verifyInTwoThreads(clip, [&shared] { return CompiledClip(shared); });
    }
};

QTEST_GUILESS_MAIN(ThreadsTest)
#include "threads_test.moc"
