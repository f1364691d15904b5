#include "playback/people.h"
#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipFile>
#include <ClipKit/Loop>
#include <ClipKit/PoseTarget>
#include <ClipKit/RootMotion>

#include <QtCore/QtMath>

using namespace ClipKit;
using namespace Testing;

class FeetTest : public QObject
{
    Q_OBJECT

    static constexpr double FrameLength = 1.0 / 60;

    static double stairs(QVector3D at) { return 0.15 * std::floor(at.z() / 0.35); }
    static double slope(QVector3D at) { return 0.25 * at.z() + 0.1 * at.x(); }
    static QVector3D flat(QVector3D vector) { return vector * QVector3D(1, 0, 1); }

    /// What a walk over some ground has shown. A foot counts as planted while the clip has its ball
    /// within a centimetre of the floor, and going backwards.
    struct Findings
    {
        /// Mean speeds of planted balls, in metres a second.
        double slide = 0;
        double plainSlide = 0;
        /// Of a planted ball from the ground, on average.
        double clearance = 0;
        /// The most that the change to an ankle or the pelvis changes its step, from frame to
        /// frame.
        double jolt = 0;
        /// The share of the planted frames in which it slides by under 1 cm/s.
        double still = 0;
    };

    static Findings walk(const AnimationClip &slow, const AnimationClip &fast, double blend,
                         const QStringList &names, const FootPlacement::Ground &ground,
                         double heading)
    {
        const Rig &rig = slow.rig();
        PoseTarget plain(rig);
        PoseTarget body(rig);
        FootPlacement feet;
        feet.setGround(ground);
        body.setConstraints({&feet});
        BlendSpace gaits;
        gaits.addPoint(compiled(slow), 0);
        gaits.addPoint(compiled(fast), 1);
        gaits.setX(blend);
        std::array<ClipPlayer, 2> players;
        for (ClipPlayer &player : players) {
            player.setTarget(&player == players.data() ? &plain : &body);
            player.setClip(&gaits);
            player.setLoops(ClipPlayer::Infinite);
            player.start();
        }
        const auto at = [&](const Pose &pose, int name) {
            return worldOf(pose, rig.indexOf(names[name])).translation();
        };
        const float floor = at(Pose(rig), 0).y();
        const auto isPlanted = [&](const Pose &before, const Pose &now, int ball) {
            return std::max(at(before, ball).y(), at(now, ball).y()) < floor + 0.01
                && at(now, ball).z() < at(before, ball).z();
        };
        // It goes as fast as the clip's feet do, on average.
        QList<float> speeds;
        for (int frame = 0; frame < 300; ++frame) {
            const Pose before = Pose(plain.pose());
            for (ClipPlayer &player : players)
                player.advance(FrameLength);
            if (frame > 0 && isPlanted(before, plain.pose(), 0))
                speeds.append((at(before, 0) - at(plain.pose(), 0)).z() / float(FrameLength));
        }
        std::ranges::sort(speeds);
        const float speed = speeds.value(speeds.size() / 2);

        Findings found;
        int count = 0;
        Affine scene;
        Pose shown = body.pose();
        std::array<std::array<QVector3D, 2>, 5> changes;
        for (int frame = 0; frame < 600; ++frame) {
            const Pose before = Pose(plain.pose());
            QVector3D place = aboutY(heading) * QVector3D(0, 0, speed * float(frame * FrameLength));
            place.setY(ground ? float(ground(place)) : 0);
            const Affine earlier = std::exchange(
                scene, Affine::fromMatrix(Placement{place, aboutY(heading)}.matrix()));
            for (ClipPlayer &player : players)
                player.advance(FrameLength);
            body.setSceneTransform(scene);
            const Pose last = std::exchange(shown, body.pose());
            for (int name = 0; name < 5; ++name) {
                const QVector3D now = scene.map(at(shown, name));
                const QVector3D change =
                    now - scene.map(at(plain.pose(), name)) + QVector3D(0, place.y(), 0);
                auto &[one, two] = changes[size_t(name)];
                if (frame > 30 && name >= 2)
                    found.jolt = std::max<double>(found.jolt, (change - 2 * one + two).length());
                two = std::exchange(one, change);
                if (frame <= 30 || name >= 2 || !isPlanted(before, plain.pose(), name))
                    continue;
                ++count;
                found.still +=
                    flat(now - earlier.map(at(last, name))).length() < 0.01 * FrameLength;
                found.slide += flat(now - earlier.map(at(last, name))).length();
                found.plainSlide +=
                    flat(scene.map(at(plain.pose(), name)) - earlier.map(at(before, name)))
                        .length();
                // On stairs the sole rests on the highest step that it is over.
                double clearance = qInf();
                for (const float along : {-0.25F, 0.0F, 0.07F}) {
                    const double under =
                        ground ? ground(now + aboutY(heading) * QVector3D(0, 0, along)) : 0;
                    clearance =
                        std::min(clearance, std::abs(now.y() - at(plain.pose(), name).y() - under));
                }
                found.clearance += clearance;
            }
        }
        return {found.slide / count / FrameLength, found.plainSlide / count / FrameLength,
                found.clearance / count, found.jolt, found.still / count};
    }

    static ClipFile pip() { return *readClipFile(fixturePath("../examples/models/pip.glb")); }

private Q_SLOTS:
    void aPlantedFootStaysOnTheGround_data()
    {
        QTest::addColumn<bool>("isMannequin");
        QTest::addColumn<double>("blend");
        for (const double blend : {0.0, 0.3, 0.6, 1.0}) {
            QTest::addRow("pip %g", blend) << false << blend;
            QTest::addRow("mannequin %g", blend) << true << blend;
        }
    }
    void aPlantedFootStaysOnTheGround()
    {
        QFETCH(bool, isMannequin);
        QFETCH(double, blend);
        if (isMannequin)
            SKIP_WITHOUT_SHARED_DATA();
        const ClipFile file =
            isMannequin ? *readClipFile(sharedPath("data/characters/Mannequin.glb")) : pip();
        const QStringList names =
            QString(
                isMannequin
                    ? "DEF-toe.L DEF-toe.R DEF-foot.L DEF-foot.R DEF-hips Walk_Loop Jog_Fwd_Loop"
                    : "toe.l toe.r foot.l foot.r hips Walk Run")
                .split(' ');
        using Way = std::tuple<const char *, FootPlacement::Ground, double>;
        for (const auto &[name, ground, heading] : {Way{"level", {}, 30},
                                                    {"up a slope", slope, 0},
                                                    {"down a slope", slope, 160},
                                                    {"upstairs", stairs, 0},
                                                    {"downstairs", stairs, 180}}) {
            const Findings found = walk(*file.clipNamed(names[5]), *file.clipNamed(names[6]), blend,
                                        names, ground, heading);
            qInfo("%s: slides %.2f cm/s, from %.1f; %.1f cm off the ground; jolts by %.1f cm", name,
                  100 * found.slide, 100 * found.plainSlide, 100 * found.clearance,
                  100 * found.jolt);
            // Pip's feet skim the floor at speed for a frame before they land.
            QVERIFY(isMannequin ? found.slide < 0.01 : found.still > 0.85);
            QVERIFY(found.clearance < 0.03);
            QVERIFY(found.jolt < (blend == 0 ? 0.04 : 0.1));
        }
    }

    void anyHumanoidStandsOnAStepWithItsSolesLevel()
    {
        QRandomGenerator random(freshSeed());
        for (int round = 0; round < 50; ++round) {
            const Person person(random, Person::Family(round % Person::FamilyCount));
            const Pose rest(person.rig());
            // The scene has it upright, in metres, with +z ahead.
            const auto own = [&](const QString &role) {
                return worldOf(rest, person.node(role)).translation();
            };
            const auto basis = [](const std::function<QVector3D(const QString &)> &at) {
                QMatrix4x4 matrix;
                for (int i = 0; const char *role : {"foot.l", "foot.r", "toe.l", "head"})
                    matrix.setColumn(i++, QVector4D(at(role), 1));
                return matrix;
            };
            const Affine scene = Affine::fromMatrix(
                basis([&](const QString &role) { return person.positionOf(rest, role); })
                * basis(own).inverted());
            FootPlacement feet;
            feet.setGround([](QVector3D at) { return at.x() > 0 ? 0.1 : -0.05; });
            Pose pose = rest;
            feet.applyTo(pose, 0, scene);
            for (const auto &[role, rise] : {std::pair("foot.l", 0.1F),
                                             {"toe.l", 0.1F},
                                             {"foot.r", -0.05F},
                                             {"toe.r", -0.05F},
                                             {"hips", -0.05F}})
                VERIFY_NEAR(distance(person.positionOf(pose, role) - person.positionOf(rest, role),
                                     QVector3D(0, rise, 0)),
                            0, 2e-3);
            QVERIFY(person.positionOf(pose, "shin.l").z()
                    > person.positionOf(rest, "shin.l").z() + 0.05F);
        }
    }

    void solesLieOnASlopeAndAWeightGoesPartOfTheWay()
    {
        const Rig rig = pip().clips.first().rig();
        FootPlacement feet;
        feet.setGround([](QVector3D at) { return at.z() * std::tan(qDegreesToRadians(20.0)); });
        for (const double weight : {1.0, 0.5}) {
            Pose pose(rig);
            feet.setWeight(weight);
            feet.applyTo(pose);
            VERIFY_NEAR(
                distance(worldRotationOf(pose, rig.indexOf("foot.l")), aboutX(-20 * weight)), 0,
                0.05);
        }
    }

    void aFootLetsGoWhenItIsDraggedAndStartsAfreshAfterATeleport()
    {
        const Rig rig = pip().clips.first().rig();
        const int foot = rig.indexOf("foot.l");
        FootPlacement feet;
        const auto footAt = [&](float z) {
            Pose pose(rig);
            const Affine scene = Affine::fromMatrix(Placement{{0, 0, z}}.matrix());
            feet.applyTo(pose, FrameLength, scene);
            return (scene * worldOf(pose, foot)).translation().z();
        };
        footAt(0);
        float last = footAt(0);
        for (int frame = 1; frame < 300; ++frame) {
            const float z = 0.002F * float(frame);
            const float now = footAt(z);
            VERIFY_NEAR(now, frame < 60 ? 0 : z, frame < 60 ? 1e-4 : 0.25);
            VERIFY_NEAR(now, std::exchange(last, now), 0.025);
        }
        VERIFY_NEAR(footAt(50), 50, 1e-4);
        footAt(50);
        feet.setLock(false);
        VERIFY_NEAR(footAt(50.002F), 50.002, 1e-4);
    }

    void aLoopFromACaptureHasNoSeamAndGoesStraight()
    {
        SKIP_WITHOUT_SHARED_DATA();
        constexpr double Metres = 0.0254 / 0.45; // CMU's unit
        const auto loop =
            looped(readClipFile(sharedPath("data/captures/cmu_walk.bvh"))->clips.first());
        VERIFY_OK(loop);
        const Pose first = *poseAt(*loop, loop->rig(), 0);
        const Pose last = *poseAt(*loop, loop->rig(), loop->length());
        const QVector3D stride =
            flat(worldOf(last, 0).translation() - worldOf(first, 0).translation());
        double seam = 0;
        for (int node = 0; node < loop->rig().nodeCount(); ++node)
            seam = std::max(seam,
                            Metres
                                * (worldOf(last, node).translation() - stride
                                   - worldOf(first, node).translation())
                                      .length());

        PoseTarget body(loop->rig());
        QMatrix4x4 carried;
        RootMotion root;
        root.setNode("hips");
        connect(&root, &RootMotion::moved, [&](QVector3D step, const QQuaternion &turn) {
            carried *= Placement{step, turn}.matrix();
        });
        ClipPlayer player;
        player.setTarget(&body);
        player.setRootMotion(&root);
        player.setLoops(ClipPlayer::Infinite);
        player.setClip(*loop);
        player.start();
        const int cycles = qCeil(60 / loop->length());
        for (int frame = 0; frame < 50 * cycles; ++frame)
            player.advance(loop->length() / 50);
        const Placement end = Placement::fromMatrix(carried);
        const double veer = distance(end.rotation, QQuaternion());
        const double course =
            qRadiansToDegrees(std::atan2(end.translation.x(), end.translation.z()));
        qInfo("seam %.4f mm; veers %.4f degrees; %.1f m on a course of %.4f", 1000 * seam, veer,
              Metres * end.translation.length(), course);
        QVERIFY(seam < 1e-3 && veer < 1 && std::abs(course) < 1
                && Metres * end.translation.z() > 40);
    }
};

CLIPKIT_TEST(FeetTest)
#include "feet_test.moc"
