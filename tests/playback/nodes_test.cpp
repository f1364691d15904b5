#include "playback/rig.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/Pose>

#include <numeric>

using namespace ClipKit;
using namespace Testing;

/// The one rule that finds a channel's node, on a rig and on a tree of objects alike.
class NodesTest : public QObject
{
    Q_OBJECT

    static Channel lift(const QString &node, float height, int joint = -1)
    {
        Channel channel = Vector3DChannel("Location").key(0, {0, height, 0});
        channel.setNode(node);
        channel.setJointIndex(joint);
        return channel;
    }

    /// Moves every node to the height of its index plus one.
    static AnimationClip liftingAll(const Rig &rig)
    {
        AnimationClip clip;
        for (int node = 0; node < rig.nodeCount(); ++node)
            clip.appendChannel(lift(rig.channelNode(node), float(node + 1), node));
        clip.setRig(rig);
        return clip;
    }

    static QString itemsOf(const Rig &rig, int node, bool named)
    {
        QString children;
        for (const int child : rig.nodes()[node].children)
            children += itemsOf(rig, child, named);
        return QStringLiteral("Item { id: n%1; objectName: '%2'; %3 }\n")
            .arg(QString::number(node), named ? rig.nodes()[node].name : QString(), children);
    }

    static QList<int> heightsIn(const Rig &rig, const AnimationClip &clip, bool asItems,
                                bool named = true)
    {
        QList<int> heights;
        if (!asItems) {
            const Result<Pose> pose = poseAt(clip, rig, 0);
            for (const Diagnostic &warning : pose.diagnostics())
                qWarning().noquote() << warning.message;
            for (int node = 0; node < rig.nodeCount(); ++node)
                heights.append(int(pose->placement(node).translation.y()));
            return heights;
        }
        QmlScene scene("import QtQuick\n" + itemsOf(rig, rig.parts().roots.first(), named));
        ClipPlayer player;
        player.setTarget(scene.root());
        player.setClip(clip);
        player.seek(0);
        for (int node = 0; node < rig.nodeCount(); ++node)
            heights.append(scene.run(QStringLiteral("n%1.y").arg(node)).toInt());
        return heights;
    }

    static Rig car()
    {
        return *Rig::create(
            {{{"Car", {1, 3}}, {"Front", {2}}, {"Wheel"}, {"Rear", {4}}, {"Wheel"}}});
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("asItems");
        QTest::newRow("rig") << false;
        QTest::newRow("objects") << true;
    }

    void aPathTellsNamesakesApart()
    {
        QFETCH_GLOBAL(bool, asItems);
        QCOMPARE(heightsIn(car(), {lift("Rear/Wheel", 1), lift("Car/Front/Wheel", 2)}, asItems),
                 QList({0, 0, 2, 0, 1}));
    }

    void aChildComesBeforeTheTargetOfTheSameName()
    {
        QFETCH_GLOBAL(bool, asItems);
        const Rig door = *Rig::create({{{"Door", {1}}, {"Door"}}});
        QCOMPARE(heightsIn(door, {lift("Door", 2), lift({}, 3)}, asItems), QList({3, 2}));
    }

    void namesakesAreListedAndNotPlayed()
    {
        QFETCH_GLOBAL(bool, asItems);
        WarningLog log;
        QCOMPARE(
            heightsIn(car(), {lift("Wheel", 1), lift("Left/Wheel", 1), lift("Reer", 1)}, asItems),
            QList<int>(5));
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 3);
        VERIFY_CONTAINS(warnings[0], "Front/Wheel\", \"");
        VERIFY_CONTAINS(warnings[2], "did you mean \"Rear\"");
    }

    void aClipsRigTellsNamesakesApartInAnyOrder()
    {
        QFETCH_GLOBAL(bool, asItems);
        const Rig other =
            *Rig::create({{{"Wheel"}, {"Rear", {0}}, {"Wheel"}, {"Front", {2}}, {"Car", {1, 3}}}});
        QCOMPARE(heightsIn(car(), liftingAll(other), asItems), QList({5, 4, 3, 2, 1}));
    }

    void theOnlyNamesakeIsNotTakenForAnother()
    {
        QFETCH_GLOBAL(bool, asItems);
        WarningLog log;
        const Rig half = *Rig::create({{{"Car", {1, 2}}, {"Front"}, {"Rear", {3}}, {"Wheel"}}});
        QCOMPARE(heightsIn(half, liftingAll(car()), asItems), QList({1, 2, 4, 5}));
        QCOMPARE(log.take().size(), 1);
    }

    void anIndexIsNoFallBackForAName()
    {
        QFETCH_GLOBAL(bool, asItems);
        WarningLog log;
        const Rig legged = *Rig::create({{{"Hips", {1}}, {"Leg"}}, {{{0, 1}}}});
        QCOMPARE(heightsIn(legged, {lift("Tail", 3, 1)}, asItems), QList({0, 0}));
        VERIFY_CONTAINS(log.take().join(' '), "Tail");
    }

    void aRandomTreeIsFoundWithFewNamesOrNone()
    {
        QFETCH_GLOBAL(bool, asItems);
        QRandomGenerator random(freshSeed());
        for (int round = 0; round < 12; ++round) {
            QList<int> shuffled(random.bounded(2, 30));
            std::iota(shuffled.begin(), shuffled.end(), 0);
            std::shuffle(shuffled.begin(), shuffled.end(), random);
            QList<Rig::Node> nodes(shuffled.size());
            for (int i = 0; i < nodes.size(); ++i) {
                nodes[i].name = QStringList{"", "a", "b", "c"}[random.bounded(4)];
                if (i > 0)
                    nodes[shuffled[random.bounded(i)]].children.append(shuffled[i]);
            }
            const Rig source = *Rig::create({nodes});
            nodes.first().rest.scale *= 2; // so that it is not the same rig
            QList<int> expected(nodes.size());
            std::iota(expected.begin(), expected.end(), 1);
            QCOMPARE(heightsIn(*Rig::create({nodes}), liftingAll(source), asItems, round % 2 == 0),
                     expected);
        }
    }

    void everyNameForALocationMeansTheSame()
    {
        QFETCH_GLOBAL(bool, asItems);
        for (const char *name : {"position", "translation", "Location"}) {
            Channel whole = lift("Front", 2);
            whole.setName(name);
            Channel axis = NumberChannel(QString(name) + ".y").key(0, 3);
            axis.setNode("Rear");
            QCOMPARE(heightsIn(car(), {whole, axis}, asItems), QList({0, 2, 0, 3, 0}));
        }
    }
};

CLIPKIT_TEST(NodesTest)
#include "nodes_test.moc"
