#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/DiscreteChannel>
#include <ClipKit/Loop>
#include <ClipKit/Pose>

#include <QtCore/QtMath>

using namespace ClipKit;
using namespace Testing;

class LoopTest : public QObject
{
    Q_OBJECT

    QRandomGenerator m_random{freshSeed()};

    /// One stands for a second, and then walks at 1 m/s round a bend, with a limp that grows.
    static AnimationClip stroll(double period, double bend, double sideways = 0)
    {
        Vector3DChannel place("Location");
        QuaternionChannel heading("Rotation");
        QuaternionChannel swing("Rotation");
        QVector3D at(3, 1, -2);
        for (int frame = 0; frame <= 360; ++frame) {
            const double time = frame / 60.0;
            const double walked = std::max(0.0, time - 1);
            const double phase = 2 * M_PI * walked / period;
            const auto yaw = [](double degrees) {
                return QQuaternion::fromAxisAndAngle(0, 1, 0, float(degrees));
            };
            at += yaw(20 + sideways + bend * walked) * QVector3D(0, 0, walked > 0 ? 1 / 60.0F : 0);
            place.key(time, at + QVector3D(0, float(0.02 * std::sin(2 * phase)), 0),
                      Interpolation::Linear);
            heading.key(time, yaw(20 + bend * walked + 4 * std::sin(phase)), Interpolation::Linear);
            swing.key(
                time,
                QQuaternion::fromAxisAndAngle(1, 0, 0, float((30 + walked) * std::sin(phase))),
                Interpolation::Linear);
        }
        QList<Channel> channels{place, heading, swing};
        for (qsizetype i = 0; i < 3; ++i)
            channels[i].setNode(i < 2 ? "hips" : "leg");
        AnimationClip clip(channels);
        clip.setRig(
            *Rig::create({{{"hips", {1}, {{0, 1, 0}}}, {"leg", {2}}, {"foot", {}, {{0, -1, 0}}}}}));
        return clip;
    }

    static QVector3D at(const AnimationClip &clip, double time, int node)
    {
        return worldOf(*poseAt(clip, clip.rig(), time), node).translation();
    }
    static QQuaternion facing(const AnimationClip &clip, double time)
    {
        return worldRotationOf(*poseAt(clip, clip.rig(), time), 0);
    }

private Q_SLOTS:
    void aWalkIsClosedInValueAndSpeedAndGoesStraight()
    {
        for (const double sideways : {0, 90, 180}) {
            const double period = 0.8 + m_random.bounded(0.6);
            const auto loop = looped(stroll(period, m_random.bounded(10.0) - 5, sideways));
            VERIFY_OK(loop);
            const double end = loop->length();
            VERIFY_NEAR(end, period, 0.02);
            const QVector3D way = at(*loop, end, 0) - at(*loop, 0, 0);
            VERIFY_NEAR(way.length(), end, 0.01);
            VERIFY_NEAR(distance(facing(*loop, 0), facing(*loop, end)), 0, 1e-3);
            const QVector3D ahead = facing(*loop, 0)
                * QQuaternion::fromAxisAndAngle(0, 1, 0, float(sideways)) * QVector3D(0, 0, 1);
            VERIFY_NEAR((way.normalized() - ahead).length(), 0, 1e-4);
            VERIFY_NEAR((at(*loop, end, 2) - way - at(*loop, 0, 2)).length(), 0, 1e-5);
            const QVector3D leaving = (at(*loop, 4e-4, 2) - at(*loop, 0, 2)) / 4e-4F;
            const QVector3D arriving = (at(*loop, end, 2) - at(*loop, end - 4e-4, 2)) / 4e-4F;
            VERIFY_NEAR((leaving - arriving).length(), 0, 0.02);
        }
    }

    void itStaysInPlaceOrKeepsItsBend()
    {
        const AnimationClip walk = stroll(1, 10);
        const AnimationClip stays = *looped(walk, {.inPlace = true});
        for (int i = 0; i <= 10; ++i)
            VERIFY_NEAR((at(stays, stays.length() * i / 10, 0) - QVector3D(0, 1, 0)).length(), 0,
                        0.045);
        const AnimationClip bends = *looped(walk, {.from = 2, .to = 4, .straight = false});
        VERIFY_NEAR(distance(facing(bends, 0), facing(bends, 2)), 20, 1e-2);
        VERIFY_NEAR((at(bends, 2, 0) - at(walk, 4, 0)).length(), 0, 1e-4);
        const auto [from, to] = *bestCycle(walk, {.from = 2.25});
        QCOMPARE(from, 2.25);
        VERIFY_NEAR(to, 3.25, 0.02);
    }

    void curvesStayCurvesAndStepsAreOnlyCut()
    {
        AnimationClip clip{
            NumberChannel("x").key(0, 0).key(1, 5).key(2, 1, Interpolation::Linear).key(3, 2),
            NumberChannel("on")
                .key(0, 0, Interpolation::Constant)
                .key(1, 1, Interpolation::Constant),
            DiscreteChannel("text").key(0, "a").key(2, "b"),
            Vector3DChannel("eulerRotation").key(0, {}, Interpolation::Linear).key(3, {0, 360, 0})};
        clip.setMarkers({{"beat", 1}});
        const auto loop = looped(clip, {.from = 0, .to = 3});
        VERIFY_OK(loop);
        const auto x = [&](double time) { return loop->valueAt("x", time).toNumber(); };
        VERIFY_NEAR(x(3), x(0), 1e-5);
        VERIFY_NEAR((x(1e-3) - x(0)) / 1e-3, (x(3) - x(3 - 1e-3)) / 1e-3, 0.05);
        QVERIFY(loop->channels()[0].keyFrameCount() < 20);
        QCOMPARE(loop->valueAt("on", 3).toNumber(), 1);
        QCOMPARE(loop->channels()[2].choiceAt(2.5), "b");
        VERIFY_NEAR(loop->valueAt("eulerRotation", 1.5)[1], 180, 1e-3);
        QCOMPARE(loop->markers(), clip.markers());
    }

    void whatWasMadeAsALoopStaysWhole()
    {
        const AnimationClip bounce{NumberChannel("y")
                                       .key(0, 0, Interpolation::Linear)
                                       .key(0.5, 1, Interpolation::Linear)
                                       .key(1, 0)};
        QCOMPARE(*bestCycle(bounce), std::pair(0.0, 1.0));
        // So does what never comes back.
        QCOMPARE(*bestCycle({NumberChannel("y").key(0, 0).key(2, 1)}), std::pair(0.0, 2.0));
    }

    void timesOutsideTheClipAreAnError()
    {
        for (const LoopOptions &options : {LoopOptions{2, 1}, {-1, 1}, {0, 7}, {qQNaN()}})
            VERIFY_CONTAINS(looped(stroll(1, 0), options).errorString(), "within the clip's 6 s");
        QVERIFY(!looped({}));
    }
};

CLIPKIT_TEST(LoopTest)
#include "loop_test.moc"
