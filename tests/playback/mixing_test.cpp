#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/testing.h"

#include <ClipKit/PoseTarget>

using namespace ClipKit;
using namespace Testing;

class MixingTest : public QObject
{
    Q_OBJECT

    static Channel facing(const QQuaternion &rotation)
    {
        return QuaternionChannel("rotation").key(0, rotation).key(9, rotation);
    }

private Q_SLOTS:
    void withoutAFadeANewClipCutsIn()
    {
        Show rig;
        rig.player.start();
        rig.advance(0.5);
        rig.player.setClip({line("x", 100, 200)});
        QCOMPARE(rig.puppet.x, 100);
        QCOMPARE(rig.player.time(), 0);
    }

    void bothClipsMoveDuringAFade()
    {
        Show rig({line("x", 0, 40, 4), facing(aboutY(20))});
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.advance(1);
        rig.player.setClip({facing(-aboutY(140)), line("x", 100, 500, 4), line("y", 7, 7)});
        QCOMPARE(rig.puppet.x, 10);
        rig.advance(0.25);
        VERIFY_NEAR(rig.puppet.x, 0.75 * 12.5 + 0.25 * 125, 1e-4);
        VERIFY_NEAR(distance(rig.puppet.rotation, aboutY(50)), 0, 1e-4);
        VERIFY_NEAR(rig.puppet.y, 0.75 * -1 + 0.25 * 7, 1e-6); // from where the property was
        rig.advance(0.75);
        QCOMPARE(rig.puppet.x, 200);
    }

    void anInterruptedFadeDoesNotJump()
    {
        Show rig({line("x", 0, 0, 9)});
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.player.setClip({line("x", 100, 100, 9)});
        rig.advance(0.5);
        rig.player.setClip({line("x", -50, -50, 9)});
        QCOMPARE(rig.puppet.x, 50);
        rig.advance(0.25);
        rig.player.setAdditiveClip(compiled({line("y", 1, 1)}));
        QCOMPARE(rig.puppet.x, 25);
    }

    void aPoseIsFadedToBeforeItFinishes()
    {
        Show rig({line("x", 0, 0, 9)});
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.player.setClip({NumberChannel("x").key(0, 8)});
        QCOMPARE(rig.advance(0.5), "");
        QCOMPARE(rig.puppet.x, 4);
        QCOMPARE(rig.advance(0.5), "finished");
        QCOMPARE(rig.puppet.x, 8);
    }

    void aFadeStartsFromAPoseThatStandsStill_data()
    {
        QTest::addColumn<QByteArray>("control");
        QTest::addColumn<double>("shown");
        QTest::newRow("finished") << QByteArray("complete") << 10.0;
        QTest::newRow("stopped") << QByteArray("stop") << 4.0;
    }
    void aFadeStartsFromAPoseThatStandsStill()
    {
        QFETCH(QByteArray, control);
        QFETCH(double, shown);
        Show rig;
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.advance(0.4);
        QMetaObject::invokeMethod(&rig.player, control);
        rig.player.setClip({line("x", 100, 100, 9)});
        rig.player.start();
        QCOMPARE(rig.puppet.x, shown);
        rig.advance(0.5);
        QCOMPARE(rig.puppet.x, (shown + 100) / 2);
    }

    void aPausedPlayerFadesOnceItGoesOn()
    {
        Show rig({line("x", 4, 4)});
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.player.pause();
        rig.player.setClip({line("x", 100, 100, 9)});
        QCOMPARE(rig.puppet.x, 4);
        rig.player.resume();
        rig.advance(0.5);
        QCOMPARE(rig.puppet.x, 52);
    }

    void anEndlessPlayerGoesFromPoseToPose()
    {
        Show rig({NumberChannel("x").key(0, 2)});
        rig.player.setLoops(ClipPlayer::Infinite);
        rig.player.setCrossFade(0.5);
        rig.player.start();
        QCOMPARE(rig.advance(1), "");
        rig.player.setClip({NumberChannel("x").key(0, 10)});
        rig.advance(0.25);
        QCOMPARE(rig.puppet.x, 6);
        QCOMPARE(rig.advance(1), "");
        QCOMPARE(rig.puppet.x, 10);
    }

    void whatAClipLeavesOfAPoseFadesToRest()
    {
        PoseTarget body(figure());
        ClipPlayer player;
        player.setTarget(&body);
        player.setCrossFade(1);
        player.setClip({still("Rotation", aboutX(70), "arm", 9), still("Smile", 0.75, "arm")});
        player.start();
        player.setClip({still("rotationY", 40.0, "leg", 9)});
        for (const double share : {0.5, 1.0}) {
            player.advance(0.5);
            VERIFY_NEAR(distance(body.pose().placement(3).rotation, aboutX(70 - 40 * share)), 0,
                        1e-4);
            VERIFY_NEAR(distance(body.pose().placement(1).rotation, aboutY(40 * share)), 0, 1e-4);
            QCOMPARE(body.pose().weights(3)[0], float(0.75 - 0.5 * share));
        }
    }

    void aLayerAddsTurnsAndScalesByItsWeight()
    {
        Show rig(
            {line("x", 0, 40, 4), facing(aboutY(90)), Vector3DChannel("Scale").key(0, {2, 2, 2})});
        rig.player.setAdditiveClip(
            compiled({line("x", 0, 4), QuaternionChannel("rotation").key(0, -aboutX(40)),
                      Vector3DChannel("Scale").key(0, {1, 3, 1})}));
        rig.player.setAdditiveWeight(0.5);
        rig.player.start();
        rig.advance(2.5); // the layer is half way through its third loop
        QCOMPARE(rig.puppet.x, 25 + 0.5 * 2);
        VERIFY_NEAR(distance(rig.puppet.rotation, aboutY(90) * aboutX(20)), 0, 1e-4);
        QCOMPARE(rig.puppet.scale, QVector3D(2, 4, 2));
        rig.player.seek(1.25);
        QCOMPARE(rig.puppet.x, 12.5 + 0.5 * 1);
    }

    void aLayerCanBeMeasuredFromItsFirstFrame()
    {
        Show rig({line("x", 5, 5), facing(aboutX(10))});
        rig.player.setAdditiveReference(ClipPlayer::FirstFrame);
        rig.player.setAdditiveClip(compiled({line("x", 100, 108),
                                             QuaternionChannel("rotation")
                                                 .key(0, aboutY(70), Interpolation::Linear)
                                                 .key(1, aboutY(70) * aboutX(40))}));
        rig.player.seek(0.5);
        QCOMPARE(rig.puppet.x, 9);
        VERIFY_NEAR(distance(rig.puppet.rotation, aboutX(30)), 0, 1e-4);
    }

    void aLayerAloneOnAPropertyNeverBuildsUpAndPutsItBack()
    {
        Show rig(ramp(9));
        rig.puppet.y = 20;
        rig.player.setAdditiveClip(compiled({line("y", 3, 3)}));
        for (int i = 0; i < 3; ++i) {
            rig.player.restart();
            rig.player.remap();
            rig.advance(0.1);
            QCOMPARE(rig.puppet.y, 23);
        }
        rig.player.setAdditiveClip({});
        QCOMPARE(rig.puppet.y, 20);
    }

    void aLayerAndItsBaseMayMeetInPartOfAProperty()
    {
        Show whole(
            {Vector3DChannel("position").key(0, {}, Interpolation::Linear).key(1, {4, 4, 4})});
        whole.player.setAdditiveClip(compiled({line("position.y", 1, 1)}));
        Show part({line("position.x", 0, 4)});
        part.player.setAdditiveClip(compiled({Vector3DChannel("position").key(0, {1, 1, 1})}));
        for (Show *rig : {&whole, &part}) {
            rig->player.start();
            rig->advance(0.25);
            rig->advance(0.25);
        }
        QCOMPARE(whole.puppet.position, QVector3D(2, 3, 2));
        QCOMPARE(part.puppet.position, QVector3D(3, 1, 1));
    }

    void aLayerStaysOnTopOfAFade()
    {
        Show rig({line("x", 0, 0, 9)});
        rig.player.setAdditiveClip(compiled({line("x", 1, 1)}));
        rig.player.setCrossFade(1);
        rig.player.start();
        rig.player.setClip({line("x", 100, 100, 9)});
        rig.advance(0.5);
        QCOMPARE(rig.puppet.x, 51);
        rig.player.setClip({line("x", 10, 10, 9)});
        rig.advance(0.5);
        QCOMPARE(rig.puppet.x, 31);
    }
};

CLIPKIT_TEST(MixingTest)
#include "mixing_test.moc"
