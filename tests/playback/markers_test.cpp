#include "playback/rig.h"
#include "support/testing.h"

#include <QtCore/QRandomGenerator>

using namespace ClipKit;
using namespace Testing;

class MarkersTest : public QObject
{
    Q_OBJECT

    static AnimationClip marked()
    {
        return ramp(1, {{"start", 0}, {"a", 0.5}, {"b", 0.5}, {"end", 1}, {"beyond", 2}});
    }

private Q_SLOTS:
    void eachCrossingFiresOnceWhateverTheFrames_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<bool>("pingPong");
        QTest::addColumn<QString>("expected");
        const QString bounces = "start " + QString("a b end b a start ").repeated(3) + "finished";
        QTest::newRow("forwards") << 1.0 << false
                                  << QString("start a b end ").repeated(3) + "finished";
        QTest::newRow("backwards")
            << -1.0 << false << QString("end b a start ").repeated(3) + "finished";
        QTest::newRow("ping-pong") << 1.3 << true << bounces;
        QTest::newRow("ping-pong backwards") << -1.3 << true << bounces;
    }

    void eachCrossingFiresOnceWhateverTheFrames()
    {
        QFETCH(double, rate);
        QFETCH(bool, pingPong);
        QFETCH(QString, expected);
        QRandomGenerator random(3);
        QList<double> frames{1.0 / 60, 0.25, 0.5, 1, 2, 100};
        for (int i = 0; i < 20; ++i)
            frames.append(0.01 + random.bounded(3.0));
        for (const double frame : std::as_const(frames)) {
            Show rig(marked());
            rig.player.setLoops(3);
            rig.player.setPingPong(pingPong);
            rig.player.setPlaybackRate(rate);
            rig.player.start();
            for (int i = 0; i < 1000; ++i)
                rig.player.advance(frame);
            QCOMPARE(rig.advance(0), expected);
        }
    }

    void aSeekFiresNone()
    {
        Show rig(marked());
        rig.player.start();
        QCOMPARE(rig.advance(0.1), "start");
        for (const double time : {0.9, 0.0, 0.5})
            rig.player.seek(time);
        QCOMPARE(rig.advance(0.1), "");
        rig.player.restart();
        rig.player.seek(0.5);
        QCOMPARE(rig.advance(0.1), "");
        rig.player.complete();
        QCOMPARE(rig.advance(0), "finished");
    }

    void turningRoundCrossesAgain()
    {
        Show rig(marked());
        rig.player.setLoops(-1);
        rig.player.start();
        QCOMPARE(rig.advance(0.6), "start a b");
        rig.player.setPlaybackRate(-1);
        QCOMPARE(rig.advance(1.2), "b a start end b a");
    }

    void aHandlerSeesTheMarkersPoseAndCanPauseThere()
    {
        Show rig(marked());
        connect(&rig.player, &ClipPlayer::markerReached, [&](const QString &name) {
            if (name == "a")
                rig.player.pause();
        });
        rig.player.start();
        QCOMPARE(rig.advance(0.9), "start a");
        QCOMPARE(rig.puppet.x, 5);
        rig.player.resume();
        QCOMPARE(rig.advance(0.25), "b");
        QCOMPARE(rig.puppet.x, 7.5);
    }

    void aRateSetByAHandlerGovernsTheRestOfTheFrame()
    {
        Show rig(ramp(1, {{"turn", 0.75}}));
        connect(&rig.player, &ClipPlayer::markerReached, [&] { rig.player.setPlaybackRate(-2); });
        rig.player.start();
        QCOMPARE(rig.advance(1), "turn");
        QCOMPARE(rig.puppet.x, 2.5);
    }

    void aMarkerOnALastKeyThatIsNoFloatFires()
    {
        for (const double length : {0.7, 1.2, 1.0 / 3}) {
            Show rig(ramp(length, {{"end", length}}));
            rig.player.start();
            QCOMPARE(rig.advance(length + 1e-7), "end finished");
        }
    }

    void anEditDoesNotRepeatAMarker()
    {
        Show rig(marked());
        rig.player.start();
        QCOMPARE(rig.advance(0.5), "start a b");
        rig.player.updateClip(compiled(marked()));
        QCOMPARE(rig.advance(0.5), "end finished");
    }
};

CLIPKIT_TEST(MarkersTest)
#include "markers_test.moc"
