#include "playback/rig.h"
#include "support/handdriver.h"
#include "support/testing.h"

#include <QtCore/QVariantAnimation>
#include <QtTest/QSignalSpy>

using namespace ClipKit;
using namespace Testing;

class ControlsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aRunEndsOnTheLastPoseAndCanStartAgain()
    {
        Show rig;
        rig.player.setLoops(3);
        QCOMPARE(rig.puppet.x, -1);
        for (int run = 0; run < 2; ++run) {
            rig.player.start();
            QCOMPARE(rig.puppet.x, 0);
            QCOMPARE(rig.advance(2.25), "");
            QCOMPARE(rig.puppet.x, 2.5);
            QCOMPARE(rig.player.currentLoop(), 2);
            QCOMPARE(rig.advance(9), "finished");
            QCOMPARE(rig.puppet.x, 10);
            QVERIFY(!rig.player.isRunning());
        }
    }

    void stopLeavesThePoseAndDoesNotFinish()
    {
        Show rig;
        const QSignalSpy started(&rig.player, &ClipPlayer::started);
        const QSignalSpy stopped(&rig.player, &ClipPlayer::stopped);
        rig.player.start();
        rig.advance(0.5);
        rig.player.start();
        rig.player.stop();
        QCOMPARE(rig.advance(5), "");
        QCOMPARE(rig.puppet.x, 5);
        QCOMPARE(started.size(), 1);
        QCOMPARE(stopped.size(), 1);
    }

    void restartAndCompleteGoToTheEnds()
    {
        Show rig;
        rig.player.setLoops(2);
        rig.player.start();
        rig.advance(1.5);
        rig.player.pause();
        rig.player.restart();
        QCOMPARE(rig.puppet.x, 0);
        QCOMPARE(rig.player.currentLoop(), 0);
        QVERIFY(!rig.player.isPaused());
        rig.player.complete();
        rig.player.complete();
        QCOMPARE(rig.advance(0), "finished");
        QCOMPARE(rig.puppet.x, 10);
        QCOMPARE(rig.player.currentLoop(), 1);
    }

    void noLoopsPlaysNothing()
    {
        Show rig;
        rig.player.setLoops(0);
        rig.player.start();
        QVERIFY(!rig.player.isRunning());
        QCOMPARE(rig.advance(1), "");
        QCOMPARE(rig.puppet.x, -1);
    }

    void aNegativeRateStartsAtTheEndWhicheverIsSetFirst()
    {
        Show rig;
        rig.player.start();
        rig.player.setPlaybackRate(-2);
        rig.player.setLoops(2);
        QCOMPARE(rig.puppet.x, 10);
        QCOMPARE(rig.advance(0.625), "");
        QCOMPARE(rig.puppet.x, 7.5);
        QCOMPARE(rig.advance(0.375), "finished");
        QCOMPARE(rig.puppet.x, 0);
    }

    void reversingRetracesTheRun()
    {
        Show rig;
        rig.player.setLoops(5);
        rig.player.start();
        rig.advance(1.25);
        rig.player.setPlaybackRate(-1);
        QCOMPARE(rig.advance(0.5), "");
        QCOMPARE(rig.puppet.x, 7.5);
        QCOMPARE(rig.advance(0.75), "finished");
    }

    void pingPongGoesThereAndBackInOneLoop()
    {
        Show rig;
        rig.player.setPingPong(true);
        rig.player.setLoops(3);
        rig.player.start();
        rig.advance(3.25);
        QCOMPARE(rig.puppet.x, 7.5);
        QCOMPARE(rig.player.currentLoop(), 1);
        QCOMPARE(rig.advance(2.75), "finished");
        QCOMPARE(rig.puppet.x, 0);
    }

    void aStoppedPlayerScrubsAndStartsFromThere()
    {
        Show rig;
        rig.player.seek(7);
        QCOMPARE(rig.player.time(), 1);
        rig.player.seek(0.25);
        QCOMPARE(rig.puppet.x, 2.5);
        rig.player.start();
        rig.advance(0.25);
        QCOMPARE(rig.puppet.x, 5);
    }

    void numbersThatAreNotFiniteAreRefused()
    {
        Show rig;
        rig.player.start();
        rig.advance(0.5);
        WarningLog log;
        for (const double bad : {qQNaN(), qInf()}) {
            rig.player.setPlaybackRate(bad);
            rig.player.seek(bad);
            rig.player.advance(bad);
            rig.player.setCrossFade(bad);
            rig.player.setAdditiveWeight(bad);
            const QStringList warnings = log.take();
            QCOMPARE(warnings.size(), 5);
            VERIFY_CONTAINS(warnings[0], "playbackRate");
        }
        QVERIFY(hasErrors(rig.player.setClip(AnimationClip{line("x", 0, qQNaN())})));
        QCOMPARE(log.take().size(), 1);
        rig.advance(0.25);
        QCOMPARE(rig.puppet.x, 7.5);
    }

    void aHugeRateEndsTheFrame()
    {
        Show rig(ramp(1e-6, {{"m", 0}}));
        rig.player.setLoops(-1);
        rig.player.setPlaybackRate(1e300);
        rig.player.start();
        for (int frame = 0; frame < 3; ++frame)
            VERIFY_NEAR(rig.advance(1).count('m'), 10000, 3);
    }

    void aClipOfNoLengthAppliesItsPoseAndFinishes()
    {
        for (const int loops : {1, 3}) {
            AnimationClip pose{NumberChannel("x").key(0, 4)};
            pose.setMarkers({{"now", 0}});
            Show rig(pose);
            rig.player.setLoops(loops);
            rig.player.start();
            QCOMPARE(rig.puppet.x, 4);
            QTRY_COMPARE(rig.events.join(' '), "now finished");
        }
    }

    void timeDoesNotDriftOverHours()
    {
        // 1.2 is not a float, nor 1/60 a whole number of nanoseconds.
        Show rig(ramp(1.2));
        rig.player.setLoops(-1);
        rig.player.setPlaybackRate(0.7);
        rig.player.start();
        for (int frame = 0; frame < 4 * 3600 * 60 + 60; ++frame)
            rig.player.advance(1.0 / 60);
        QCOMPARE(rig.player.currentLoop(), 8400);
        VERIFY_NEAR(rig.player.time(), 0.7, 2e-9);
    }

    void playersKeepStepWithQtsAnimationsAndPause()
    {
        HandDriver driver;
        Show moving(ramp(100));
        Show pausing(ramp(100));
        QVariantAnimation stock;
        stock.setStartValue(0);
        stock.setEndValue(1);
        stock.setDuration(100'000);
        stock.start();
        moving.player.start();
        pausing.player.start();
        driver.step(250);
        pausing.player.pause();
        driver.step(500);
        pausing.player.resume();
        driver.step(1000);
        QCOMPARE(stock.currentTime(), 1750);
        QCOMPARE(moving.player.time(), 1.75);
        // Time that this test is kept waiting between two frames is not given to a newcomer.
        QVERIFY(pausing.player.time() > 0.25 && pausing.player.time() <= 1.25);
    }

    void theTimerOutlastsItsMillisecondCount()
    {
        HandDriver driver;
        Show rig(ramp(7));
        rig.player.setLoops(-1);
        rig.player.start();
        for (int day = 0; day < 60; ++day)
            driver.step(86'400'000);
        QCOMPARE(rig.player.time(), 60 * 86'400 % 7);
    }

    void theTimerRestsWhenNothingPlays()
    {
        HandDriver driver;
        Show rig;
        rig.player.start();
        driver.step(500);
        QVERIFY(driver.isRunning());
        driver.step(500);
        QTRY_VERIFY(!driver.isRunning());
    }

    void aHandlerMayDoAnything_data()
    {
        QTest::addColumn<QByteArray>("signal");
        for (const char *name : {"marker", "finished", "stopped", "time", "loop", "pose"})
            QTest::newRow(name) << QByteArray(name);
    }

    void aHandlerMayDoAnything()
    {
        QFETCH(QByteArray, signal);
        using Deed = std::function<void(QPointer<ClipPlayer>, QPointer<Puppet>)>;
        const QList<Deed> deeds{
            [](auto player, auto) { delete player; },
            [](auto, auto puppet) { delete puppet; },
            [](auto player, auto) { player->setTarget(nullptr); },
            [](auto player, auto) { player->setClip(ramp(0.5)); },
            [](auto player, auto) { player->setClip(CompiledClip()); },
            [](auto player, auto) { player->setAdditiveClip({}); },
            [](auto player, auto) { player->restart(); },
            [](auto player, auto) { player->complete(); },
            [](auto player, auto) { player->advance(9); },
        };
        AnimationClip clip = ramp(1, {{"a", 0.5}, {"b", 0.5}});
        clip.appendChannel(line("y", 0, 1));
        HandDriver driver;
        for (int i = 0; i < 2 * deeds.size(); ++i) {
            const QPointer<ClipPlayer> player = new ClipPlayer;
            const QPointer<Puppet> puppet = new Puppet;
            player->setTarget(puppet);
            player->setClip(clip);
            player->setLoops(2);
            if (i % 2 != 0) {
                player->setCrossFade(0.2);
                player->setAdditiveClip(compiled(clip));
            }
            player->start();
            Show bystander(ramp(10));
            bystander.player.start();

            int calls = 0;
            const auto handler = [&] {
                if (calls++ == 0)
                    deeds[i / 2](player, puppet);
            };
            const QHash<QByteArray, void (ClipPlayer::*)()> plain{
                {"finished", &ClipPlayer::finished},
                {"stopped", &ClipPlayer::stopped},
                {"time", &ClipPlayer::timeChanged},
                {"loop", &ClipPlayer::currentLoopChanged}};
            if (signal == "marker")
                connect(player, &ClipPlayer::markerReached, handler);
            else if (signal == "pose")
                connect(puppet, &Puppet::xChanged, handler);
            else
                connect(player, plain[signal], handler);
            for (int frame = 0; frame < 4; ++frame)
                driver.step(750);
            QVERIFY(calls > 0);
            QVERIFY(bystander.player.time() > 2);
            delete player;
            delete puppet;
        }
    }

    void theLastPlayerMayDeleteItself()
    {
        Puppet puppet;
        const QPointer<ClipPlayer> player = new ClipPlayer;
        player->setTarget(&puppet);
        player->setClip(ramp(0.03));
        connect(player, &ClipPlayer::finished, [&] { delete player; });
        player->start();
        QTRY_VERIFY(!player);
        VERIFY_NEAR(puppet.x, 0.3, 1e-6);
    }

    void aNewTargetTakesOverAndADeletedOneIsReported()
    {
        Show rig;
        auto other = std::make_unique<Puppet>();
        rig.player.start();
        rig.advance(0.25);
        rig.player.setTarget(other.get());
        rig.advance(0.25);
        QCOMPARE(rig.puppet.x, 2.5);
        QCOMPARE(other->x, 5);
        const QSignalSpy changed(&rig.player, &ClipPlayer::targetChanged);
        other.reset();
        QCOMPARE(changed.size(), 1);
        QCOMPARE(rig.advance(1), "finished");
    }

    void aMistypedChannelWarnsOnceAndTheRestPlay()
    {
        Show rig({line("x", 0, 10), Vector3DChannel("positon").key(0, {})});
        WarningLog log;
        rig.player.start();
        rig.player.restart();
        rig.advance(0.5);
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "\"position\"");
        QCOMPARE(rig.puppet.x, 5);
    }
};

CLIPKIT_TEST(ControlsTest)
#include "controls_test.moc"
