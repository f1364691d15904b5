#include "support/accuracy.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/randomclips.h"
#include "support/seed.h"
#include "support/testing.h"

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

#include <ClipKit/ClipPlayer>
#include <ClipKit/ClipRecorder>

#include <QtTest/QSignalSpy>

using namespace ClipKit;
using namespace Testing;

class Gauge : public QObject
{
    Q_OBJECT
    Q_PROPERTY(double x MEMBER x)

public:
    double x = 0;
};

class RecorderTest : public QObject
{
    Q_OBJECT

    static qsizetype keyCount(const AnimationClip &clip)
    {
        return clip.channels().value(0).components().value(0).keyFrames().size();
    }

private slots:
    void everySampleIsKeptWithinTheToleranceByFewKeys()
    {
        RandomClips random(freshSeed());
        ClipRecorder recorder;
        recorder.setAbsoluteTolerance(0.002);
        recorder.setAngleTolerance(0.1);
        const double pace = random.between(0.5, 2);
        QList<std::tuple<double, QVector3D, QQuaternion>> samples;
        for (int i = 0; i < 10'000; ++i) {
            const double t = i / 1024.0;
            const auto wave = float(std::sin(pace * t));
            const auto &[time, place, turn] = samples.emplace_back(
                t, QVector3D(wave, float(random.between(0, 0.0005)), t > 5 ? 1 : 0),
                QQuaternion::fromEulerAngles(20 * wave, float(100 * t), 0)
                    * (i % 2 ? 1.0F : -1.0F));
            QVERIFY(recorder.append("Location", 1.7e9 + time, place));
            QVERIFY(recorder.append("Rotation", 1.7e9 + time, turn));
        }
        const AnimationClip clip = recorder.clip();
        QCOMPARE(clip.validate(), Diagnostics());
        QVERIFY2(keyCount(clip) < 300, qPrintable(QString::number(keyCount(clip))));
        for (const auto &[time, place, turn] : std::as_const(samples)) {
            VERIFY_NEAR(distance(clip.valueAt("Location", time), place), 0, 0.002);
            VERIFY_NEAR(distance(clip.valueAt("Rotation", time), turn), 0, 0.1);
        }
    }

    void badSamplesAreRefusedByNameAndItGoesOn()
    {
        WarningLog log;
        ClipRecorder recorder;
        QVERIFY(recorder.append("x", 0, 0.0) && recorder.append("x", 1, 1.0));
        const std::array<std::tuple<double, ChannelValue, const char *>, 4> bad{
            {{0.5, 9.0, "back in time"},
             {qQNaN(), 9.0, "time is not finite"},
             {2, qInf(), "value is not finite"},
             {2, QVector3D(), "earlier ones are a number"}}};
        for (const auto &[time, value, cause] : bad) {
            QVERIFY(!recorder.append("x", time, value));
            const QString warning = log.take().join('\n');
            VERIFY_CONTAINS(warning, "\"x\"");
            VERIFY_CONTAINS(warning, cause);
        }
        for (const double value : {1.0, 4.0, 6.0})
            QVERIFY(recorder.append("x", 2, value));
        QVERIFY(recorder.append("x", 3, 6.0));
        QCOMPARE(recorder.clip().valueAt("x", 1.5).toNumber(), 1);
        QCOMPARE(recorder.clip().valueAt("x", 2.5).toNumber(), 6);
        QVERIFY(recorder.append("north", 3, 5'400'000.25));
        VERIFY_CONTAINS(log.take().join('\n'), "subtract an origin of 5400000");
    }

    void aPlayerWaitsAtTheEndAndFollowsAWindow()
    {
        ClipRecorder recorder;
        recorder.setWindow(10);
        Gauge gauge;
        ClipPlayer player;
        const QSignalSpy finishes(&player, &ClipPlayer::finished);
        player.setTarget(&gauge);
        player.setClip(recorder);
        player.start();
        player.advance(1);
        const auto zigzag = [](int i) { return double(i % 2 ? i : -i); };
        for (int i = 0; i <= 800; ++i) {
            recorder.append("x", i / 8.0, zigzag(i));
            player.advance(1);
            VERIFY_NEAR(gauge.x, zigzag(i), 1e-3);
        }
        QCOMPARE(player.length(), 10);
        QCOMPARE(keyCount(recorder.clip()), 81);

        player.seek(2);
        for (int i = 736; i < 790; ++i) {
            VERIFY_NEAR(gauge.x, zigzag(i), 1e-3);
            if (i % 3 == 0)
                recorder.append("x", 100 + i / 1024.0, 0.0);
            player.advance(1 / 8.0);
        }
        player.advance(100);
        QVERIFY(player.isRunning());
        recorder.stop();
        player.advance(1);
        QCOMPARE(finishes.size(), 1);
    }

    void qmlAppendsPlaysAndReadsIt()
    {
        QmlScene scene(R"(import QtQuick; import ClipKit
            Item { id: item; ClipRecorder { id: recorder } ClipPlayer { id: player; clip: recorder.clip; target: item; running: true } })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        scene.run("recorder.append('x', 0, 0); recorder.append('x', 2, 8); player.advance(0.5)");
        QCOMPARE(scene.run("item.x").toDouble(), 2);
        scene.run("player.advance(9); recorder.append('x', 3, 0); player.advance(0.25)");
        QCOMPARE(scene.run("item.x").toDouble(), 6);
        QCOMPARE(scene.run("recorder.clip.length").toDouble(), 3);
        QCOMPARE(scene.run("recorder.clip.value").value<AnimationClip>().valueAt("x", 1).toNumber(),
                 4);
        scene.run("recorder.clear()");
        QCOMPARE(scene.run("recorder.clip.length").toDouble(), 0);
    }

    void aRecordedSpringPlaysBackOnAnAnimator()
    {
#ifdef CLIPKIT_HAS_QT3D
        WarningLog log;
        HandDriver driver;
        QmlScene scene(R"(import QtQuick; import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                QtObject { id: live; property real x; Behavior on x { SpringAnimation { spring: 3; damping: 0.15 } } }
                ClipRecorder { id: recorder; target: live; properties: "x"; absoluteTolerance: 0.2; running: true }
                Entity { id: replay; property real x; ClipAnimator { id: animator; clip: recorder.clip } }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        scene.run("live.x = 100");
        QList<double> seen{0};
        for (int frame = 0; frame < 150; ++frame) {
            driver.step(16);
            seen.append(scene.run("live.x").toDouble());
        }
        scene.run("recorder.stop()");
        QVERIFY(std::ranges::max(seen) > 110);
        QVERIFY(keyCount(scene.run("recorder.clip.value").value<AnimationClip>()) < 100);
        // The first tick also brings the real time that passed while the timer started.
        const double length = scene.run("recorder.clip.length").toDouble();
        Stage stage(scene.root());
        for (int frame = 1; frame < seen.size(); frame += 3) {
            scene.run(QString("animator.normalizedTime = %1")
                          .arg(1 - 0.016 * (150 - frame) / length, 0, 'g', 12));
            stage.step();
            VERIFY_NEAR(scene.run("replay.x").toDouble(), seen[frame], 0.2);
        }
        QCOMPARE(log.take(), QStringList());
#else
        QSKIP("Qt 3D is not built.");
#endif
    }
};

CLIPKIT_TEST(RecorderTest)
#include "recorder_test.moc"
