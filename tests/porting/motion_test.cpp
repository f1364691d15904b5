#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Motion>

using ClipKit::Motion;

class MotionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachTweenStartsWhereTheLastEnded()
    {
        const Motion swing =
            Motion::sequence({Motion::tween("x", 110, 1), Motion::marker("top"),
                              Motion::tween("x", 50, 1, QEasingCurve::InQuad), Motion::pause(1)});
        const auto clip = Motion::sequence({Motion::set("x", 10), swing.looped(2)}).toClip();
        VERIFY_OK(clip);
        QCOMPARE(clip->length(), 6);
        QCOMPARE(clip->markers(), (QList<ClipKit::Marker>{{"top", 1}, {"top", 4}}));
        for (const auto &[time, value] : {std::pair{0.5, 60}, {1.5, 95}, {2.5, 50}, {3.5, 80}})
            VERIFY_NEAR(clip->valueAt("x", time).toNumber(), value, 1e-5);
    }

    void theLastRunningMotionOfAParallelWins()
    {
        const auto clip =
            Motion::parallel({Motion::tween("x", 4, 4).from(0), Motion::tween("x", -1, 1).from(0),
                              Motion::tween("x", 8, 1).from(0).onNode("arm")})
                .toClip();
        VERIFY_OK(clip);
        QCOMPARE(clip->channels()[0].valueAt(0.5).toNumber(), -0.5);
        VERIFY_NEAR(clip->channels()[0].valueAt(2).toNumber(), 2, 1e-6);
        QCOMPARE(clip->valueAt("x", 0.5, "arm").toNumber(), 4);
    }

    void rotationsTakeTheShortArcAndMayOvershoot()
    {
        const auto about = [](double degrees) {
            return QQuaternion::fromAxisAndAngle(0, 1, 0, float(degrees));
        };
        const QEasingCurve easing(QEasingCurve::OutBack);
        const auto clip = Motion::tween("Rotation", about(270), 1, easing).from(about(0)).toClip();
        VERIFY_OK(clip);
        const QQuaternion expected = about(-90 * easing.valueForProgress(0.6));
        const QQuaternion turned = clip->valueAt("Rotation", 0.6).toQuaternion();
        VERIFY_NEAR((turned * expected.conjugated()).vector().length(), 0, 1e-6);
    }

    void nestedClipsStandAmongTweens()
    {
        using ClipKit::Interpolation;
        ClipKit::AnimationClip step{ClipKit::NumberChannel("x")
                                        .key(0, 0, QEasingCurve::InQuad)
                                        .key(0.5, 8, Interpolation::Constant)
                                        .key(0.7, 20)};
        step.setMarkers({{"down", 0.7, 3}});
        const Motion steps = Motion::nested({{.clip = step, .nodes = {"a", "b"}, .stagger = 0.3}});
        const auto clip = Motion::sequence({Motion::pause(1), steps.looped(2),
                                            Motion::tween("x", 0, 1).onNode("b")})
                              .toClip();
        VERIFY_OK(clip);
        VERIFY_NEAR(clip->length(), 4, 1e-6);
        for (const auto &[time, value] : {std::pair{0.5, 0}, {1.55, 2}, {2.9, 8}, {3.5, 10}})
            VERIFY_NEAR(clip->valueAt("x", time, "b").toNumber(), value, 1e-4);
        QCOMPARE(clip->valueAt("x", 4, "a").toNumber(), 20);
        QCOMPARE(clip->markers().size(), 4);
        VERIFY_NEAR(clip->markers()[2].time, 2.7, 1e-6);
        QCOMPARE(clip->markers()[2].value, 3);
    }

    void anEndlessMotionNeedsALength()
    {
        const Motion saw = Motion::tween("x", 1, 1).from(0).looped(2).looped(Motion::Endless);
        VERIFY_CONTAINS(saw.toClip().errorString(), "length");
        VERIFY_NEAR(saw.toClip(9.5)->valueAt("x", 9.25).toNumber(), 0.25, 1e-6);
    }

    void badInputIsAnErrorThatNamesTheCause()
    {
        const Motion leg = Motion::tween("x", 1, 1).from(0);
        Motion deep = leg;
        Motion wide = leg;
        for (int level = 0; level < 10'000; ++level) {
            deep = Motion::sequence({deep});
            wide = level < 100 ? Motion::parallel({wide, wide}) : wide;
        }
        const QList<std::pair<Motion, const char *>> cases{
            {Motion::tween("x", 1, 1), "channel \"x\": its first tween has nowhere to start"},
            {Motion::pause(-1), "duration is negative"},
            {leg.from(qQNaN()), "not finite"},
            {leg.from(QVector3D()), "is given a number"},
            {Motion::pause(1).from(0), "only for a tween"},
            {leg.looped(1'000'000'000), "legs"},
            {Motion::nested({{.clip = *leg.toClip(), .from = "up"}}), "has no marker \"up\""},
            {deep, "nest"},
            {wide, "parts"},
        };
        for (const auto &[motion, cause] : cases)
            VERIFY_CONTAINS(motion.toClip().errorString(), cause);
    }
};

CLIPKIT_TEST(MotionTest)
#include "motion_test.moc"
