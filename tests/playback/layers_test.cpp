#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipLayer>
#include <ClipKit/PoseTarget>

using namespace ClipKit;
using namespace Testing;

class LayersTest : public QObject
{
    Q_OBJECT

    static AnimationClip turningAll(double degrees)
    {
        AnimationClip clip;
        for (const char *node : {"root", "leg", "spine", "arm"})
            clip.appendChannel(still("Rotation", aboutY(degrees), node));
        return clip;
    }

private Q_SLOTS:
    void aMaskTakesNodesWithAllBelowThem()
    {
        PoseTarget body(figure());
        ClipLayer layer;
        layer.setClip(compiled(turningAll(100)));
        layer.setMask({"spine"});
        layer.setWeight(0.25);
        ClipPlayer player;
        player.setTarget(&body);
        player.setClip(turningAll(20));
        player.setLayers({&layer});
        player.start();
        for (int node = 0; node < 4; ++node)
            VERIFY_NEAR(distance(body.pose().placement(node).rotation, aboutY(node < 2 ? 20 : 40)),
                        0, 1e-4);
    }

    void aMaskTakesChannelsAndALayerLeavesTheOthersAlone()
    {
        Show show({still("x", 1.0), still("y", 2.0), still("position.x", 3.0)});
        ClipLayer layer;
        layer.setClip(compiled({still("x", 10.0), still("y", 20.0)}));
        show.player.setLayers({&layer});
        show.player.start();
        QCOMPARE(QVector3D(show.puppet.x, show.puppet.y, show.puppet.position.x()),
                 QVector3D(10, 20, 3));
        layer.setMask({"y"});
        show.advance(0.1);
        QCOMPARE(QVector3D(show.puppet.x, show.puppet.y, show.puppet.position.x()),
                 QVector3D(1, 20, 3));
    }

    void aLayerStartsWhenItsWeightLeavesZero()
    {
        Show show(ramp(99));
        AnimationClip wave{line("y", 0, 10)};
        wave.setMarkers({{"wave", 0.125}});
        auto layer = std::make_unique<ClipLayer>();
        layer->setClip(compiled(wave));
        layer->setLoops(1);
        layer->setWeight(0);
        show.player.setLayers({layer.get()});
        show.player.start();
        for (int round = 0; round < 2; ++round) {
            layer->setWeight(0);
            QCOMPARE(show.advance(0.6), "");
            QCOMPARE(show.puppet.y, -1);
            layer->setWeight(1);
            QCOMPARE(show.advance(0.25), "wave");
            QCOMPARE(show.puppet.y, 2.5);
            show.advance(3);
            QCOMPARE(show.puppet.y, 10);
        }
        layer.reset();
        show.advance(0.1);
        QCOMPARE(show.puppet.y, -1);
    }

    void anAdditiveLayerMayBeAMix()
    {
        Show show({still("x", 100.0), still("rotation", aboutY(90))});
        BlendSpace lean;
        lean.addPoint(compiled({line("x", 7, 15)}), 0);
        lean.addPoint(compiled({QuaternionChannel("rotation")
                                    .key(0, aboutX(10), Interpolation::Linear)
                                    .key(1, aboutX(90))}),
                      1);
        lean.setX(0.5);
        ClipLayer layer;
        layer.setClip(&lean);
        layer.setAdditive(true);
        layer.setAdditiveReference(ClipPlayer::FirstFrame);
        layer.setWeight(2);
        show.player.setLayers({&layer});
        show.player.start();
        show.advance(0.5);
        QCOMPARE(show.puppet.x, 104);
        VERIFY_NEAR(distance(show.puppet.rotation, aboutY(90) * aboutX(40)), 0, 1e-4);
    }

    void layersPlayWithoutAClipAndShowChangesWhilePaused()
    {
        Puppet puppet;
        ClipLayer layer;
        layer.setClip(compiled({still("x", 9.0)}));
        ClipPlayer player;
        player.setTarget(&puppet);
        player.setLayers({&layer});
        player.start();
        player.pause();
        QCOMPARE(puppet.x, 9);
        layer.setWeight(0.5);
        QTRY_COMPARE(puppet.x, 4);
    }
};

CLIPKIT_TEST(LayersTest)
#include "layers_test.moc"
