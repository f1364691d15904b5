#include "ClipKit/clip/clip.h"
#include "support/qmlscene.h"
#include "support/testing.h"

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

using namespace Testing;

namespace {

/// `slide` takes x from 0 to 100 in a second. The parts start on line 2.
class Choreography : public QmlScene
{
public:
    explicit Choreography(const QString &parts, const QString &others = {})
        : QmlScene("import QtQuick; import QtQml.Models; import ClipKit; Item { id: root; " + others
                   + " ClipPlayer { id: player; target: own; clip: Clip { id: outer\n" + parts
                   + R"( } }
            Item { id: own } Item { id: a; x: -1 } Item { id: b; x: -1 }
            Clip { id: slide
                NumberChannel { id: keys; name: "x"; times: [0, 1]; values: [0, 100]; interpolation: KeyFrame.Linear }
                markers: [ClipMarker { name: "in"; time: 0.25 }, ClipMarker { name: "hold"; time: 0.75; value: 7 }] } })")
    {
    }

    /// The values of a list of expressions at that time, to two decimals.
    QString at(double time, const QString &expressions = "own.x")
    {
        QCoreApplication::processEvents();
        return run(QStringLiteral("player.seek(%1); [%2].map(v => +v.toFixed(2)).join()")
                       .arg(time)
                       .arg(expressions))
            .toString();
    }
    const ClipKit::AnimationClip &value() { return object<ClipKit::Qml::Clip>("outer")->value(); }
    QString markers()
    {
        QStringList texts;
        for (const ClipKit::Marker &marker : value().markers())
            texts.append(marker.name + marker.value.toString() + '@'
                         + QString::number(marker.time));
        return texts.join(' ');
    }
};

} // namespace

class NestedClipTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { m_log.emplace(); }
    void cleanup()
    {
        QCOMPARE(m_log->take(), QStringList());
        m_log.reset();
    }

    void partsFollowEachOtherByTheirEnds()
    {
        Choreography scene(R"(
            NestedClip { id: second; clip: slide; target: b; at: intro.end - 0.25; playbackRate: -2 }
            NestedClip { id: intro; clip: slide; target: a; at: 0.5; from: "in"; to: "hold" })");
        QCOMPARE(scene.run("[intro.end, second.end, player.length].join()"), "1,1.25,1.25");
        QCOMPARE(scene.at(1.25, "a.x, b.x"), "75,0");
        QCOMPARE(scene.at(0, "a.x, b.x"), "25,100");
        QCOMPARE(scene.at(0.875, "a.x, b.x, own.x"), "62.5,75,0");
        QCOMPARE(scene.markers(), "in@0.5 hold7@0.875 hold7@1 in@1.125");
    }

    void thePartThatBeganLastWinsOverItsFade()
    {
        Choreography scene(R"(NestedClip { clip: slide; at: 1; to: 0.5; fadeIn: 0.5 }
                              NestedClip { clip: slide; playbackRate: 0.25 })");
        QCOMPARE(scene.value().channels().size(), 1);
        QCOMPARE(scene.at(3), "50");
        QCOMPARE(scene.at(1.25), "28.13"); // halfway from 31.25 to 25
        QCOMPARE(scene.at(0.5), "12.5");
        QCOMPARE(scene.value().length(), 4);
    }

    void aPlainChannelIsAPartFromItsFirstKey()
    {
        Choreography scene(R"(
            NumberChannel { target: a; property: "x"; times: [2, 3]; values: [10, 20]; interpolation: KeyFrame.Linear }
            NestedClip { clip: slide; target: a }
            QuickChannels { NumberAnimation { target: b; property: "x"; from: 4; to: 8; duration: 2000 } }
            NestedClip { clip: slide; target: b; at: 1.5 })");
        QCOMPARE(scene.at(1, "a.x, b.x"), "100,6");
        QCOMPARE(scene.at(2.25, "a.x, b.x"), "12.5,75");
    }

    void channelsOfDifferentTargetsAreDifferentChannels()
    {
        Choreography scene(R"(
            NumberChannel { target: a; property: "opacity"; times: [0, 1]; values: [0, 1] }
            NumberChannel { target: b; property: "opacity"; times: [0, 1]; values: [0.5, 0] }
            NumberChannel { name: "opacity"; times: [0]; values: [0.1] })");
        QCOMPARE(scene.at(0.5, "a.opacity, b.opacity, own.opacity"), "0.5,0.25,0.1");
        QCOMPARE(scene.run("outer.valueAt('opacity', 0, 'b')").toDouble(), 0.5);
    }

    void aLoopedRangeDoesNotDrift()
    {
        Choreography scene("NestedClip { clip: slide; at: 0.1; from: 0.1; to: 0.4; loops: 10000 }");
        VERIFY_NEAR(scene.value().length(), 3000.1, 1e-3);
        // A float step there is a quarter of a millisecond, in which x moves by 0.025.
        VERIFY_NEAR(scene.value().valueAt("x", 0.1 + 9999 * 0.3 + 0.15).toNumber(), 25, 0.025);
        VERIFY_NEAR(scene.value().markers().last().time, 0.1 + 9999 * 0.3 + 0.15, 1e-9);
    }

    void anEndlessPartFillsTheLength()
    {
        Choreography scene(
            "length: 3.5; NestedClip { id: part; clip: slide; loops: NestedClip.Infinite }");
        QCOMPARE(scene.at(3.25), "25");
        QCOMPARE(scene.run("part.end").toDouble(), qInf());
    }

    void editsOfAnInnerClipShowAtOnce()
    {
        Choreography scene(R"(NestedClip { id: after; clip: slide; target: b; at: first.end }
            NestedClip { id: first; target: a; Clip { NestedClip { clip: slide; loops: 2 } } })");
        QCOMPARE(scene.run("keys.times = [0, 2]; outer.valueAt('x', 5, 'b')").toDouble(), 50);
        const int revision = scene.run("outer.revision").toInt();
        QCOMPARE(scene.at(3, "a.x, b.x, after.end"), "50,0,6");
        QCOMPARE(scene.run("outer.revision"), revision);
    }

    void aStaggerFollowsARepeater_data()
    {
        QTest::addColumn<QString>("maker");
        QTest::newRow("Repeater") << "Repeater { function at(i) { return itemAt(i) }";
        QTest::newRow("Instantiator") << "Instantiator { function at(i) { return objectAt(i) }";
    }
    void aStaggerFollowsARepeater()
    {
        QFETCH(QString, maker);
        Choreography scene("NestedClip { id: part; clip: slide; targets: tiles; stagger: 0.25 }",
                           maker + R"( id: tiles; delegate: Item {}
                model: ListModel { id: rows; ListElement { n: 0 } ListElement { n: 1 } } }
            property real lengthAtFirst; Component.onCompleted: lengthAtFirst = player.length;)");
        QCOMPARE(scene.run("lengthAtFirst").toDouble(), 1.25);
        const QString all = "...[...Array(tiles.count).keys()].map(i => tiles.at(i).x), part.end";
        QCOMPARE(scene.at(0.75, all), "75,50,1.25");
        scene.run("rows.insert(0, {n: 2})");
        QCOMPARE(scene.at(0.75, all), "75,50,25,1.5");
        scene.run("rows.move(0, 2, 1)");
        QCOMPARE(scene.at(0.5, all), "50,25,0,1.5");
        scene.run("rows.remove(0); part.stagger = -0.25");
        QCOMPARE(scene.at(0.5, all), "25,50,1.25");
        scene.run("rows.clear()");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCOMPARE(scene.at(0.5, "own.x, part.end"), "0,0");
    }

    void targetsMayBeAnyListAndMayGo_data()
    {
        QTest::addColumn<QString>("list");
        QTest::newRow("array") << "[one, two]";
        QTest::newRow("children") << "row.children";
    }
    void targetsMayBeAnyListAndMayGo()
    {
        QFETCH(QString, list);
        Choreography scene("NestedClip { clip: slide; stagger: 0.25; targets: " + list + " }",
                           "Item { id: row; Item { id: one } Item { id: two } }");
        QCOMPARE(scene.at(0.5, "one.x, two.x"), "50,25");
        QCOMPARE(scene.markers(), "in@0.25 in@0.5 hold7@0.75 hold7@1");
        delete scene.object("two");
        QCOMPARE(scene.at(0.75, "one.x, own.x"), "75,0");
    }

    void aTargetThatIsNotThereMovesNothing()
    {
        Choreography scene("NestedClip { clip: slide; target: page.item }",
                           "Loader { id: page; active: false; sourceComponent: Item {} }");
        QCOMPARE(scene.at(0.5), "0");
        scene.run("page.active = true");
        QCOMPARE(scene.at(0.25, "page.item.x, own.x"), "25,0");
        scene.run("page.active = false");
        QCOMPARE(scene.at(0.75), "0");
    }

    void nodesAreFoundBelowEachTarget()
    {
        Choreography scene(R"(NestedClip { targets: [left, right]; stagger: 0.5; node: "Arm"
                                  Clip { NestedClip { clip: slide; node: "Hand" } } })",
                           "component Figure: Item { property alias hand: hand; Item { "
                           "objectName: 'Arm'; Item { id: hand; objectName: 'Hand' } } }"
                           "Figure { id: left } Figure { id: right }");
        QCOMPARE(scene.at(0.75, "left.hand.x, right.hand.x, left.x"), "75,25,0");
        QCOMPARE(scene.value().channels()[1].node(), "right/Arm/Hand");
    }

    void aDeletedClipLeavesTheRestPlaying()
    {
        Choreography scene(
            "NestedClip { target: a; clip: Clip { id: gone; NestedClip { clip: slide } } }"
            "NestedClip { target: b; clip: slide }");
        delete scene.object("gone");
        QCOMPARE(scene.at(0.5, "a.x, b.x"), "-1,50");
    }

#ifdef CLIPKIT_HAS_QT3D
    void aStaggerPlaysOnQt3DsOwnAnimator()
    {
        QmlScene scene(
            R"(import QtQml; import Qt3D.Core; import Qt3D.Animation as Stock; import ClipKit.Qt3D
            Entity {
                NodeInstantiator { id: boxes; model: 3; Entity { property alias body: body; components: Transform { id: body } } }
                Stock.ClipAnimator { id: stock; channelMapper: AutoChannelMapper {}
                    clip: AnimationClip { NestedClip { targets: boxes; stagger: 0.5
                        Clip { Vector3DChannel { name: "Location"; times: [0, 1]; values: [0, 0, 0, 0, 8, 0]
                                                 interpolation: KeyFrame.Linear } } } } }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step();
        stage.seek(scene.object<Qt3DAnimation::QAbstractClipAnimator>("stock"), 0.375F);
        for (const auto &[box, height] : {std::pair{0, 6}, {1, 2}, {2, 0}})
            VERIFY_NEAR(
                scene.run(QString("boxes.objectAt(%1).body.translation.y").arg(box)).toDouble(),
                height, 1e-3);
    }
#endif

    void faultsAreNamedWithTheirLine_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("cause");
        const QList<std::pair<const char *, const char *>> rows{
            {"", "NestedClip is empty"},
            {"clip: outer", "cannot contain itself"},
            {"Clip { NestedClip { clip: outer } }", "cannot contain itself"},
            {"Clip { QuickChannels { ClipAnimation { clip: outer } } }", ""},
            {"clip: a", "must be a Clip"},
            {"clip: slide; to: 'hodl'",
             "to: the clip has no marker \"hodl\"; did you mean \"hold\""},
            {"clip: slide; from: 'hold'; to: 'in'", "is later than to"},
            {"clip: slide; from: -1", "from is negative"},
            {"clip: slide; from: a", "seconds or a marker's name"},
            {"clip: slide; at: NaN", "at is not a number"},
            {"clip: slide; playbackRate: 0", "playbackRate is 0"},
            {"clip: slide; playbackRate: 1e-300", "its end is"},
            {"clip: slide; fadeIn: -1", "fadeIn is negative"},
            {"clip: slide; loops: -1", "set the outer clip's length"},
            {"clip: slide; loops: 2e9", "more than 10000000 keys"},
            {"clip: slide; targets: a", "targets must be a list"},
            {"clip: slide; targets: [1]", "targets must be a list"},
            {"clip: slide; targets: [a]; target: b", "both a target and targets"},
            {"clip: slide } NestedClip { at: 1; Clip { Vector2DChannel { name: 'x'; times: [0]; "
             "values: [1, 2] } }",
             "it is a vector2d from 1 s, but a number before"},
        };
        for (const auto &[settings, cause] : rows)
            QTest::addRow("{ %s }", settings) << settings << cause;
    }
    void faultsAreNamedWithTheirLine()
    {
        QFETCH(QString, settings);
        QFETCH(QString, cause);
        Choreography scene("NestedClip { " + settings + " }");
        QCoreApplication::processEvents();
        QCOMPARE(scene.run("outer.status === Clip.Error"), true);
        VERIFY_CONTAINS(scene.run("outer.errorString").toString(), "scene.qml:2: ");
        VERIFY_CONTAINS(scene.run("outer.errorString").toString(), cause);
        QVERIFY(!m_log->take().isEmpty());
    }

    void aCycleThatIsUndonePlaysAgain()
    {
        Choreography scene("NestedClip { Clip { NestedClip { id: link; clip: slide } } }");
        scene.run("link.clip = outer");
        QCOMPARE(scene.at(0.5), "50");
        VERIFY_CONTAINS(m_log->take().join('\n'), "cannot contain itself");
        scene.run("link.clip = slide; link.at = 1");
        QCOMPARE(scene.at(1.25), "25");
    }

private:
    std::optional<WarningLog> m_log;
};

CLIPKIT_TEST(NestedClipTest)
#include "nestedclip_test.moc"
