#include "support/qmlscene.h"
#include "support/stage.h"
#include "support/testing.h"

using namespace Testing;

/// Entities that are made, or first played, while the scene is already running.
class LatecomersTest : public QObject
{
    Q_OBJECT

    static constexpr const char *Slide = R"(AnimationClip {
        Vector3DChannel { name: "Location"; times: [0, 100]; values: [7, 0, 0, 7, 1, 0] } })";

private slots:
    void aNewEntityIsPlayed_data()
    {
        QTest::addColumn<QString>("player");
        QTest::addColumn<QString>("making");
        const QString animator = QString("ClipAnimator { id: animator; clip: %1\n").arg(Slide);
        const QString pasted = R"(Transform { QuickClipAnimator { id: pasted
            Vector3dAnimation { target: body; property: "translation"; duration: 100000
                                from: Qt.vector3d(7, 0, 0); to: Qt.vector3d(7, 1, 0) })";
        const QMap<QString, QString> players{
            {"mapper",
             animator + "channelMapper: AutoChannelMapper {} Component.onCompleted: start() }"},
            {"mapper that is aimed late",
             animator + R"(channelMapper: AutoChannelMapper { target: null }
                Component.onCompleted: { channelMapper.target = body; start() } })"},
            {"pasted", pasted + "\nrunning: true } }"},
            {"shared port", pasted + R"(} }, ClipAnimator { clip: pasted.clip
                channelMapper: pasted.channelMapper; Component.onCompleted: Qt.callLater(start) })"}};
        const QMap<QString, QString> makings{
            {"createObject", "made = thing.createObject(root)"},
            {"NodeInstantiator", "many.model = 1; made = many.object"},
            {"EntityLoader", "one.sourceComponent = thing; made = one.entity"}};
        for (const QString &player : players.keys()) {
            for (const QString &making : makings.keys())
                QTest::newRow(qPrintable(player + ", " + making))
                    << players[player] << makings[making];
        }
    }
    void aNewEntityIsPlayed()
    {
        QFETCH(QString, player);
        QFETCH(QString, making);
        QmlScene scene(QString(R"(import QtQuick; import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                id: root
                property Entity made
                property Component thing: Entity {
                    readonly property real x: body.translation.x
                    components: [Transform { id: body }, %1]
                }
                NodeInstantiator { id: many; model: 0; delegate: root.thing }
                EntityLoader { id: one }
            })")
                           .arg(player));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step();
        scene.run(making);
        stage.step(4);
        VERIFY_NEAR(scene.run("made.x").toDouble(), 7, 1e-5);
    }

    void aMapperWhoseClipIsNamedBeforeTheFirstStartKeepsItsMappings()
    {
        QmlScene scene(QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                components: [Transform { id: body },
                             ClipAnimator { id: animator; channelMapper: AutoChannelMapper {} clip: %1 }]
            })")
                           .arg(Slide));
        Stage stage(scene.root());
        stage.step();
        scene.run("animator.channelMapper.clip = animator.clip");
        stage.step();
        scene.run("animator.start()");
        stage.step();
        VERIFY_NEAR(scene.run("body.translation.x").toDouble(), 7, 1e-5);
    }
};

CLIPKIT_TEST(LatecomersTest)
#include "latecomers_test.moc"
