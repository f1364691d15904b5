#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipFile>
#include <ClipKit/ClipPlayer>
#include <ClipKit/ClipStateMachine>
#include <ClipKit/PoseTarget>
#include <ClipKit/Retarget>
#include <ClipKit/RootMotion>
#include <ClipKit/Sampler>
#include <ClipKit/Simplify>

#include <QtCore/QtMath>

using namespace ClipKit;
using namespace Testing;

/// Mixing and retargeting on real files, and on the project's own character.
class CharactersTest : public QObject
{
    Q_OBJECT

    static constexpr double FrameLength = 1.0 / 60;

    /// Empty if it is reference data that is not there.
    static const ClipFile &fileNamed(const QString &name)
    {
        static QHash<QString, ClipFile> files;
        if (!files.contains(name))
            files[name] = *readClipFile(name == u"pip" ? fixturePath("../examples/models/pip.glb")
                                                       : sharedPath("data/" + name));
        return files[name];
    }

    static QList<QVector3D> jointsIn(const Pose &pose)
    {
        std::vector<Affine> world(size_t(pose.rig().nodeCount()));
        computeWorld(pose, world);
        QList<QVector3D> positions;
        for (const Affine &node : world)
            positions.append(node.translation());
        return positions;
    }

    /// By joint, the furthest that it moves in one of these frames.
    static QList<float> longestSteps(ClipPlayer &player, int frames,
                                     const std::function<void(int)> &before = {})
    {
        const auto &body = static_cast<const PoseTarget &>(*player.target());
        player.setLoops(ClipPlayer::Infinite);
        player.restart();
        QList<QVector3D> last = jointsIn(body.pose());
        QList<float> longest(last.size());
        for (int frame = 0; frame < frames; ++frame) {
            if (before)
                before(frame);
            player.advance(FrameLength);
            const QList<QVector3D> now = jointsIn(body.pose());
            for (qsizetype i = 0; i < now.size(); ++i)
                longest[i] = std::max(longest[i], now[i].distanceToPoint(last[i]));
            last = now;
        }
        return longest;
    }

    static double degreesApart(QVector3D a, QVector3D b)
    {
        return qRadiansToDegrees(
            std::atan2(QVector3D::crossProduct(a, b).length(), QVector3D::dotProduct(a, b)));
    }

private Q_SLOTS:
    void aSweepOfSpeedNeverJerksAJoint_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QStringList>("gaits");
        QTest::newRow("Pip") << "pip" << QStringList{"Idle", "Walk", "Run"};
        QTest::newRow("Mannequin")
            << "characters/Mannequin.glb"
            << QStringList{"Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop"};
    }
    void aSweepOfSpeedNeverJerksAJoint()
    {
        QFETCH(QString, model);
        QFETCH(QStringList, gaits);
        if (model != u"pip")
            SKIP_WITHOUT_SHARED_DATA();
        PoseTarget body(fileNamed(model).clips.first().rig());
        ClipPlayer player;
        player.setTarget(&body);
        BlendSpace space;
        QList<float> fastest(body.pose().rig().nodeCount());
        for (const QString &gait : gaits) {
            player.setClip(*fileNamed(model).clipNamed(gait));
            const QList<float> steps = longestSteps(player, 200);
            for (qsizetype i = 0; i < steps.size(); ++i)
                fastest[i] = std::max(fastest[i], steps[i]);
            space.addPoint(player.clip(), double(gaits.indexOf(gait)))
                ->setSynchronized(gait != gaits.first());
        }
        player.setClip(&space);
        const QList<float> steps = longestSteps(player, 480, [&](int frame) {
            space.setX(double(gaits.size() - 1) * (1 - std::abs(frame - 240) / 240.0));
        });
        double worst = 0;
        for (qsizetype i = 0; i < steps.size(); ++i)
            worst = std::max(worst, steps[i] / (fastest[i] + 1e-6));
        qInfo("The longest step is %.2f times that of the joint's fastest clip.", worst);
        QVERIFY(worst > 0.5 && worst <= 1.5);
    }

    void rootMotionCarriesAndDoesNotSnapBack_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("idle");
        QTest::addColumn<QString>("move");
        QTest::newRow("Pip") << "pip" << "Idle" << "WalkForward";
        QTest::newRow("Mannequin") << "characters/Mannequin.glb" << "Idle_Loop" << "Roll_RM";
    }
    void rootMotionCarriesAndDoesNotSnapBack()
    {
        QFETCH(QString, model);
        QFETCH(QString, idle);
        QFETCH(QString, move);
        if (model != u"pip")
            SKIP_WITHOUT_SHARED_DATA();
        const AnimationClip clip = *fileNamed(model).clipNamed(move);
        const int root = clip.rig().indexOf("root");
        const QVector3D way = worldOf(*poseAt(clip, clip.rig(), clip.length()), root).translation();
        QVERIFY(way.z() > 0.5F);

        PoseTarget body(clip.rig());
        ClipStateMachine moves;
        moves.addState("idle", *CompiledClip::compile(*fileNamed(model).clipNamed(idle)));
        moves.addState("move", *CompiledClip::compile(clip));
        moves.addTransition("*", "move")->setDuration(0);
        RootMotion motion;
        motion.setNode("root");
        QVector3D carried;
        connect(&motion, &RootMotion::moved,
                [&carried](const QVector3D &step) { carried += step; });
        ClipPlayer player;
        player.setTarget(&body);
        player.setRootMotion(&motion);
        player.setClip(&moves);
        player.start();
        moves.play("move");
        for (int frame = 0; frame * FrameLength < clip.length() + 1; ++frame) {
            player.advance(FrameLength);
            VERIFY_NEAR(worldOf(body.pose(), root).translation().length(), 0, 1e-5);
        }
        QCOMPARE(moves.state(), "idle");
        VERIFY_NEAR(distance(carried, way), 0, 1e-4);
    }

    void compiledClipsKeepTheirTolerance()
    {
        SKIP_WITHOUT_SHARED_DATA();
        for (const AnimationClip &clip : fileNamed("characters/Mannequin.glb").clips) {
            Sampler sampler(*CompiledClip::compile(clip));
            for (qsizetype i = int(clip.length() * 30) % 4; i < clip.channels().size(); i += 4) {
                const Accuracy accuracy(clip.channels()[i], clip.length());
                for (const double share : {0.0, 0.23, 0.61, 1.0}) {
                    sampler.sample(share * clip.length());
                    QVERIFY(accuracy.errorOf(sampler.value(i), share * clip.length()) <= 1);
                }
            }
        }
    }

    void simplifyingKeepsEveryJointNearThroughAnExport_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<int>("animation");
        QTest::addColumn<double>("bound");
        QTest::newRow("Pip") << "pip" << 1 << 0.01;
        QTest::newRow("Mannequin") << "characters/Mannequin.glb" << 7 << 1e-3;
        QTest::newRow("CMU") << "bvh/cmu_example.bvh" << 0 << 0.03;
    }
    void simplifyingKeepsEveryJointNearThroughAnExport()
    {
        QFETCH(QString, model);
        QFETCH(int, animation);
        QFETCH(double, bound);
        if (model != u"pip")
            SKIP_WITHOUT_SHARED_DATA();
        const AnimationClip clip = fileNamed(model).clips[animation];
        const AnimationClip fewer = *simplified(clip, Tolerance{.absolute = bound});
        const auto written = writeClipData({{fewer}}, ClipFormat::Glb);
        const AnimationClip back = readClipData(*written, ClipFormat::Glb)->clips.value(0);
        const auto keysIn = [](const AnimationClip &any) {
            return std::transform_reduce(any.channels().begin(), any.channels().end(), qsizetype(0),
                                         std::plus(), std::mem_fn(&Channel::keyFrameCount));
        };
        QVERIFY(keysIn(back) < keysIn(clip));
        QRandomGenerator random(freshSeed());
        double worst = 0;
        for (int i = 0; i < 600; ++i) {
            const double time =
                i < 150 ? std::min(i / 120.0, clip.length()) : random.bounded(clip.length());
            const QList<QVector3D> exact = jointsIn(*poseAt(clip, clip.rig(), time));
            const QList<QVector3D> near = jointsIn(*poseAt(back, clip.rig(), time));
            for (qsizetype joint = 0; joint < exact.size(); ++joint)
                worst = std::max(worst, double(exact[joint].distanceToPoint(near[joint])));
        }
        QVERIFY2(worst > bound / 10 && worst <= bound, qPrintable(QString::number(worst / bound)));
    }

    void anAbsoluteToleranceWithoutARigIsInTheChannelsUnits()
    {
        NumberChannel wave("x");
        for (int i = 0; i <= 1000; ++i)
            wave.key(i / 100.0, 500 * std::sin(i / 100.0), Interpolation::Linear);
        const Channel exact = wave;
        const Channel fewer = *simplified(exact, {.absolute = 2});
        QVERIFY(fewer.keyFrameCount() < 60);
        for (int i = 0; i <= 3000; ++i)
            VERIFY_NEAR(fewer.valueAt(i / 300.0)[0], exact.valueAt(i / 300.0)[0], 2);
    }

    void limbsPointAsTheSourcesDo_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QQuaternion>("intoYUp");
        const char *const mannequin = "characters/Mannequin.glb";
        QTest::newRow("CMU") << "bvh/cmu_example.bvh" << mannequin << QQuaternion();
        // It has z up, and faces -y.
        QTest::newRow("dab") << "bvh/fair_dab.bvh" << mannequin
                             << QQuaternion::fromAxisAndAngle(1, 0, 0, -90);
        QTest::newRow("PAB") << "characters/pab_locomotions.glb" << mannequin << QQuaternion();
        QTest::newRow("Mannequin on Pip") << mannequin << "pip" << QQuaternion();
    }
    void limbsPointAsTheSourcesDo()
    {
        SKIP_WITHOUT_SHARED_DATA();
        QFETCH(QString, source);
        QFETCH(QString, target);
        QFETCH(QQuaternion, intoYUp);
        const auto limbsOf = [](const Rig &rig) {
            const char *names = rig.indexOf("LeftArm") >= 0
                ? "%Arm %ForeArm %Hand %UpLeg %Leg %Foot"
                : rig.indexOf("hand.l") >= 0
                ? "upperarm.# forearm.# hand.# thigh.# shin.# foot.#"
                : "DEF-upper_arm.# DEF-forearm.# DEF-hand.# DEF-thigh.# DEF-shin.# DEF-foot.#";
            QList<int> nodes;
            for (const QString side : {"Left", "Right"}) {
                for (const QString &name :
                     QString(names).replace('%', side).replace('#', side[0]).split(' ')) {
                    nodes.append(int(std::ranges::find_if(rig.nodes(),
                                                          [&](const Rig::Node &node) {
                                                              return node.name.compare(
                                                                         name, Qt::CaseInsensitive)
                                                                  == 0;
                                                          })
                                     - rig.nodes().begin()));
                }
            }
            return nodes;
        };
        const Rig rig = fileNamed(target).clips.first().rig();
        const QList<int> ours = limbsOf(rig);
        double worst = 0;
        for (const AnimationClip &clip : fileNamed(source).clips.mid(0, 4)) {
            const auto result = retargeted(clip, rig);
            VERIFY_OK(result);
            const QList<int> theirs = limbsOf(clip.rig());
            for (int step = 2; step <= 50; ++step) {
                const double time = clip.length() * step / 50;
                const QList<QVector3D> from = jointsIn(*poseAt(clip, clip.rig(), time));
                const QList<QVector3D> to = jointsIn(*poseAt(*result, rig, time));
                for (qsizetype i = 0; i < ours.size(); ++i) {
                    if (i % 3 != 2)
                        worst =
                            std::max(worst,
                                     degreesApart(intoYUp * (from[theirs[i + 1]] - from[theirs[i]]),
                                                  to[ours[i + 1]] - to[ours[i]]));
                }
            }
        }
        qInfo("The worst limb is %.3f degrees off.", worst);
        QVERIFY(worst < 3);
    }
};

CLIPKIT_TEST(CharactersTest)
#include "characters_test.moc"
