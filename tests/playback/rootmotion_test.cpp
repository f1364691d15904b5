#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/PoseTarget>
#include <ClipKit/RootMotion>

using namespace ClipKit;
using namespace Testing;

class Carried : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QVector3D Location MEMBER position)
    Q_PROPERTY(QQuaternion Rotation MEMBER rotation)
    Q_PROPERTY(QVector3D Scale MEMBER scale)

public:
    QVector3D position;
    QQuaternion rotation;
    QVector3D scale = {1, 1, 1};
};

class RootMotionTest : public QObject
{
    Q_OBJECT

    static AnimationClip walking(QVector3D from, QVector3D to, double fromHeading = 0,
                                 double toHeading = 0)
    {
        return {
            Vector3DChannel("Location").node("root").key(0, from, Interpolation::Linear).key(1, to),
            QuaternionChannel("Rotation")
                .node("root")
                .key(0, aboutY(fromHeading), Interpolation::Linear)
                .key(1, aboutY(toHeading))};
    }

    /// M(t) of the design.
    static QMatrix4x4 placeAt(const AnimationClip &clip, double time)
    {
        return Placement{clip.valueAt("Location", time).toVector3D() * QVector3D(1, 0, 1),
                         clip.valueAt("Rotation", time).toQuaternion()}
            .matrix();
    }

    struct Walker
    {
        explicit Walker(const Rig &rig = figure()) : body(rig)
        {
            root.setNode("root");
            root.setTarget(&carried);
            player.setTarget(&body);
            player.setRootMotion(&root);
            player.setLoops(ClipPlayer::Infinite);
        }
        PoseTarget body;
        Carried carried;
        RootMotion root;
        ClipPlayer player;
    };

private Q_SLOTS:
    void withoutTurningTheHeadingStaysInThePose()
    {
        Walker walker;
        walker.root.setTurning(false);
        walker.player.setClip(walking({}, {1, 0, 2}, 0, 60));
        walker.player.start();
        for (int frame = 0; frame < 25; ++frame)
            walker.player.advance(0.1);
        VERIFY_NEAR(distance(walker.carried.position, QVector3D(2.5, 0, 5)), 0, 1e-4);
        QCOMPARE(walker.carried.rotation, QQuaternion());
        VERIFY_NEAR(distance(walker.body.pose().placement(0).rotation, aboutY(30)), 0, 0.02);
    }

    void theWayIsTheSameAtAnyFrameRate()
    {
        QRandomGenerator random(freshSeed());
        const auto anywhere = [&] {
            return QVector3D(float(random.bounded(2.0)), float(random.bounded(2.0)),
                             float(random.bounded(2.0)));
        };
        for (int round = 0; round < 10; ++round) {
            const double heading = random.bounded(360.0);
            const AnimationClip clip =
                walking(anywhere(), anywhere(), heading, heading + random.bounded(340.0) - 170);
            const QMatrix4x4 loop = placeAt(clip, 0).inverted() * placeAt(clip, 1);
            const QMatrix4x4 expected =
                loop * loop * loop * placeAt(clip, 0).inverted() * placeAt(clip, 0.5);
            for (const int frames : {1, 105, 210, 504}) {
                Walker walker;
                walker.player.setClip(clip);
                walker.player.start();
                for (int frame = 0; frame < frames; ++frame)
                    walker.player.advance(3.5 / frames);
                const Placement end = Placement::fromMatrix(expected);
                VERIFY_NEAR(distance(walker.carried.position, end.translation), 0, 1e-4);
                VERIFY_NEAR(distance(walker.carried.rotation, end.rotation), 0, 0.01);
                const Placement left = walker.body.pose().placement(0);
                VERIFY_NEAR(distance(left.translation,
                                     QVector3D(0, float(clip.valueAt("Location", 0.5)[1]), 0)),
                            0, 1e-5);
                VERIFY_NEAR(distance(left.rotation, QQuaternion()), 0, 1e-3);

                walker.player.setPlaybackRate(-1);
                walker.player.advance(3.5);
                VERIFY_NEAR(walker.carried.position.length(), 0, 1e-4);
            }
        }
    }

    void smallStepsAddUpFarFromTheOrigin()
    {
        Walker walker;
        walker.carried.position = {0, 0, 10'000}; // floats are 0.001 apart here
        walker.player.setClip(walking({}, {0, 0, 0.02F}));
        walker.player.start();
        for (int frame = 0; frame < 600; ++frame)
            walker.player.advance(1.0 / 60);
        VERIFY_NEAR(walker.carried.position.z(), 10'000.2, 1e-3);
    }

    void smallStepsAddUpOnQtQuick3D()
    {
        const QmlScene scene("import QtQuick3D\nNode { z: 1000 }");
        if (!scene.root())
            QSKIP("This Qt has no Qt Quick 3D.");
        Walker walker;
        walker.root.setTarget(scene.root());
        const auto walk = [&](const AnimationClip &clip) {
            walker.player.setClip(clip);
            walker.player.start();
            for (int frame = 0; frame < 600; ++frame)
                walker.player.advance(1.0 / 60);
        };
        // A Node ignores a hundred-thousandth of its position, and 0.04° of a turn.
        walk(walking({}, {0, 0, 0.3F}));
        VERIFY_NEAR(scene.root()->property("z").toDouble(), 1003, 0.011);
        walk(walking({}, {}, 0, 1));
        VERIFY_NEAR(distance(scene.root()->property("rotation").value<QQuaternion>(), aboutY(10)),
                    0, 0.05);
    }

    void aTargetThatIsHeldBackDoesNotCatchUp()
    {
        Walker walker;
        walker.player.setClip(walking({}, {0, 0, 1}));
        walker.player.start();
        for (int frame = 0; frame < 10; ++frame) {
            walker.player.advance(0.1);
            walker.carried.position = {};
        }
        walker.player.advance(0.1);
        VERIFY_NEAR(walker.carried.position.z(), 0.1, 1e-5);
    }

    void aSomersaultDoesNotTurnItRound()
    {
        QuaternionChannel roll("Rotation");
        for (int key = 0; key <= 8; ++key)
            roll.key(key / 8.0,
                     aboutX(45 * key)
                         * QQuaternion::fromAxisAndAngle(0, 0, 1, key % 8 == 0 ? 0 : 2));
        Walker walker;
        walker.player.setClip(
            AnimationClip{roll.node("root"), walking({}, {0, 0, 2}).channels()[0]});
        walker.player.start();
        for (int frame = 0; frame < 50; ++frame) {
            walker.player.advance(0.02);
            VERIFY_NEAR(distance(walker.carried.rotation, QQuaternion()), 0, 10);
        }
        VERIFY_NEAR(distance(walker.carried.position, QVector3D(0, 0, 2)), 0, 1e-3);
    }

    void aSeekGivesNone()
    {
        Walker walker;
        walker.player.setClip(walking({}, {0, 0, 4}));
        walker.player.start();
        walker.player.seek(0.5);
        walker.player.advance(0.25);
        walker.player.restart();
        QCOMPARE(walker.carried.position, QVector3D(0, 0, 1));
    }

    void stepsAreBlendedAndNeverPositions()
    {
        Walker walker;
        BlendSpace gaits;
        gaits.addPoint(compiled(walking({50, 0, 0}, {50, 0, 1})), 0);
        gaits.addPoint(compiled(walking({}, {0, 0, 3})), 1);
        walker.player.setClip(&gaits);
        walker.player.start();
        for (const double x : {0.0, 0.5, 1.0, 0.0}) {
            gaits.setX(x);
            walker.player.advance(0.75);
        }
        VERIFY_NEAR(distance(walker.carried.position, QVector3D(0, 0, 0.75F * 7)), 0, 1e-5);
        walker.player.setCrossFade(1);
        walker.player.setClip(walking({}, {0, 0, 5}));
        walker.player.advance(0.5);
        VERIFY_NEAR(walker.carried.position.z(), 0.75 * 7 + 0.5 * 3, 1e-5);
    }

    void theGroundIsTheModelsWhateverLiesAboveTheRoot()
    {
        // Centimetres with z up, as many exporters have it.
        Walker walker(*Rig::create({{{"scene", {1}, {{}, aboutX(-90), {0.01F, 0.01F, 0.01F}}},
                                     {"root", {}, {{0, 0, 90}}}}}));
        walker.root.setVertical(true);
        walker.carried.scale = {2, 2, 2};
        walker.player.setClip(walking({0, 0, 90}, {0, -200, 190}));
        QVector3D heard;
        connect(&walker.root, &RootMotion::moved, [&](const QVector3D &step) { heard += step; });
        walker.player.start();
        walker.player.advance(0.5);
        VERIFY_NEAR(distance(heard, QVector3D(0, 0.5, 1)), 0, 1e-5);
        VERIFY_NEAR(distance(walker.carried.position, 2 * heard), 0, 1e-5);
        VERIFY_NEAR(distance(walker.body.pose().placement(1).translation, QVector3D(0, 0, 90)), 0,
                    1e-3);
    }
};

CLIPKIT_TEST(RootMotionTest)
#include "rootmotion_test.moc"
