#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/ClipPlayer>

using namespace ClipKit;
using namespace Testing;

class MixScenesTest : public QObject
{
    Q_OBJECT

    /// `body` is on line 7.
    static QString mixWith(const char *body)
    {
        return QStringLiteral(R"(import QtQuick
            import ClipKit
            Item { id: root; property string log; property real speed; property bool busy
                component Level: Clip { property real to; id: level
                    markers: ClipMarker { name: "half"; time: 0.5; value: ({ to: level.to }) }
                    NumberChannel { name: "x"; times: [0, 1]; values: [level.to, level.to] } }
                %1
                Rectangle { id: box }
            })")
            .arg(QLatin1String(body));
    }

private Q_SLOTS:
    void bindingsAreTheParameters()
    {
        WarningLog log;
        QmlScene scene(mixWith(R"(ClipPlayer {
            id: player; target: box; running: true; paused: true
            onMarkerReached: (name, value) => root.log += value.to + " "
            layers: ClipLayer { weight: root.busy ? 1 : 0; Clip { NumberChannel { name: "opacity"; times: [0]; values: [0.5] } } }
            ClipStateMachine {
                id: moves
                onStateFinished: name => root.log += name + " "
                ClipState { name: "move"; BlendSpace { x: root.speed
                    BlendPoint { x: 0; Level { to: 10 } }
                    BlendPoint { x: 2; Level { id: fast; to: 30 } } } }
                ClipState { name: "work"; when: root.busy; Level { to: 100 } }
                ClipState { name: "hop"; Level { to: 7 } }
                transitions: ClipTransition { to: "work"; duration: 2; easing.type: Easing.InQuad }
            } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.run("speed = 1.5; player.advance(0.75); box.x").toDouble(), 25);
        scene.run("fast.to = 50");
        QTRY_COMPARE(scene.run("box.x").toDouble(), 40);
        QCOMPARE(
            scene.run("busy = true; player.advance(1); [moves.state, box.x, box.opacity].join()"),
            "work,55,0.5");
        QCOMPARE(scene.run("moves.play('hop'); player.advance(1.5); log + moves.state"),
                 "30 100 7 hop work");
        QCOMPARE(log.take(), QStringList());
    }

    void assigningTheLayersShowsOnlyTheResult()
    {
        QmlScene scene(mixWith(R"(
            ClipPlayer { id: player; target: box; running: true; paused: true; layers: [rise]
                         clip: Level { to: 1 } }
            ClipLayer { id: rise; Clip { NumberChannel { name: "x"; times: [0, 1]; values: [0, 80] } } }
            ClipLayer { id: dim; Clip { NumberChannel { name: "opacity"; times: [0]; values: [0.5] } } }
            Connections { target: box; function onXChanged() { root.log += box.x + " " } })"));
        QCOMPARE(scene.run("player.advance(0.25); log = ''; player.layers = [rise, dim];"
                           "player.advance(0.25); log + box.opacity"),
                 "40 0.5");
    }

    void aHandlerOfAStatesEndMayDeleteItsClip()
    {
        QmlScene scene(mixWith(R"(
            signal doom(QtObject part)
            BlendSpace { id: space }
            ClipStateMachine { id: moves; onStateChanged: if (state === "b") root.doom(space)
                ClipState { id: first; name: "a"; clip: space }
                ClipState { name: "b" } })"));
        connect(scene.root(), SIGNAL(doom(QObject *)), this, SLOT(destroy(QObject *)));
        QCOMPARE(scene.run("doom(first); moves.state"), "b");
    }

    void badInputGetsOneWarningAndTheRestPlays_data()
    {
        QTest::addColumn<QByteArray>("mix");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *cause, const char *mix) {
            QTest::newRow(cause) << QByteArray(mix) << cause;
        };
        row("no state \"wlak\"; did you mean \"walk\"",
            "ClipStateMachine { state: 'wlak'; ClipState { name: 'walk'; Level { to: 5 } } }");
        row("play: there is no state",
            "ClipStateMachine { Component.onCompleted: play('x'); ClipState { Level { to: 5 } } }");
        row("no state \"b\"",
            "ClipStateMachine { transitions: ClipTransition { to: 'b' } ClipState { Level { to: 5 "
            "} } }");
        row("earlier state is called",
            "ClipStateMachine { ClipState { name: 'a'; Level { to: 5 } } ClipState { name: 'a' } "
            "}");
        row("earlier point is at 0, 0",
            "BlendSpace { BlendPoint { Level { to: 5 } } BlendPoint { Level { to: 9 } } }");
        row("contain itself",
            "BlendSpace { id: s; x: 1; BlendPoint { clip: s } BlendPoint { x: 2; Level { to: 5 } } "
            "}");
        row("x must be finite", "BlendSpace { x: 0 / root.speed; BlendPoint { Level { to: 5 } } }");
        row("must be a Clip",
            "BlendSpace { BlendPoint { clip: box } BlendPoint { x: 1; Level { to: 5 } } }");
        row("weight must be finite", "layers: ClipLayer { weight: NaN; Level { to: 5 } }");
        row("no one node or channel \"z\"; did you mean \"x\"",
            "Level { to: 5 } layers: ClipLayer { mask: ['z']; Level { to: 9 } }");
        row("gives no root motion", "Level { to: 5 } rootMotion: RootMotion { node: 'hips' }");
    }
    void badInputGetsOneWarningAndTheRestPlays()
    {
        QFETCH(QByteArray, mix);
        QFETCH(QString, cause);
        WarningLog log;
        QmlScene scene(
            mixWith("ClipPlayer { id: player; target: box; running: true; " + mix + "}"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        for (int frame = 0; frame < 3; ++frame) {
            QCoreApplication::processEvents();
            scene.run("player.advance(0.1); player.remap()");
        }
        QCOMPARE(scene.run("box.x").toDouble(), 5);
        const QStringList warnings = log.take();
        QVERIFY2(warnings.size() == 1, qPrintable(warnings.join('\n')));
        VERIFY_CONTAINS(warnings[0], cause);
        VERIFY_CONTAINS(warnings[0], "scene.qml:7");
    }

    void anyHandlerMayDoAnything_data()
    {
        QTest::addColumn<quint32>("seed");
        const quint32 first = freshSeed();
        const int count = qEnvironmentVariableIsSet("CLIPKIT_SOAK") ? 400 : 10;
        for (quint32 seed = first; seed < first + count; ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    void anyHandlerMayDoAnything()
    {
        QFETCH(quint32, seed);
        const WarningLog ignored;
        HandDriver driver;
        QmlScene scene(mixWith(R"(
            property var parts: []
            property int seed
            property int depth
            function random(count) { seed = (seed * 16807) % 2147483647; return seed % count }
            function make(type) { const made = type.createObject(root); parts.push(made); return made }
            function any(member) {
                const found = parts.filter(part => part && part[member] !== undefined)
                return found.length ? found[random(found.length)] : null
            }
            function anyClip() { return any(["to", "to", "points", "states"][random(4)]) }
            function meddle() {
                if (depth > 2) return
                ++depth
                const part = any(["points", "states", "clip", "clip", "weight", "when"][random(6)]) ?? {}
                const choices = [
                    () => make(levels).to = random(100),
                    () => make(random(2) ? spaces : machines),
                    () => part.points?.push(make(spots)),
                    () => part.states?.push(make(moods)),
                    () => player.layers = [make(coats), any("mask")].slice(random(3)),
                    () => { if (part.clip !== undefined) part.clip = anyClip() },
                    () => { if (part.clip !== undefined) part.clip = anyClip() },
                    () => player.clip = anyClip(),
                    () => { if (part.x !== undefined) part.x = random(5) / 2 },
                    () => { if (part.when !== undefined) part.when = !part.when },
                    () => { if (part.mask) { part.weight = random(3) / 2; part.additive = !random(3) } },
                    () => part.play?.("s" + random(3)),
                    () => { const [gone] = parts.splice(random(parts.length + 9), 1); if (gone) root.doom(gone) },
                    () => player.target = random(5) ? box : null,
                    () => player.playbackRate = random(5) - 2,
                    () => player[["start", "start", "stop", "restart", "complete", "resume", "pause"][random(7)]](),
                    () => player[random(2) ? "seek" : "advance"](random(30) / 10)]
                choices[random(choices.length)]()
                --depth
            }
            signal doom(QtObject part)
            Component { id: levels; Level {} }
            Component { id: spaces; BlendSpace {} }
            Component { id: spots; BlendPoint { Component.onCompleted: { x = random(5); clip = anyClip() } } }
            Component { id: coats; ClipLayer { Component.onCompleted: clip = anyClip() } }
            Component { id: moods; ClipState { Component.onCompleted: { name = "s" + random(3); clip = anyClip() } } }
            Component { id: machines; ClipStateMachine { onStateChanged: { ++depth; meddle(); --depth }
                onStateFinished: { ++depth; meddle(); --depth }
                transitions: ClipTransition { to: "s1"; mode: ClipTransition.Inertial; synchronize: true } } }
            Connections { target: box; function onXChanged() { if (!random(9)) meddle() } }
            ClipPlayer { id: player; target: box; crossFade: 0.3; running: true; onMarkerReached: meddle() }
            Level { id: last; to: 42 })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        connect(scene.root(), SIGNAL(doom(QObject *)), this, SLOT(destroy(QObject *)));
        scene.root()->setProperty("seed", (seed * 2654435761U) % 2147483646 + 1);
        for (int round = 0; round < 300; ++round) {
            scene.run("meddle()");
            driver.step(round % 7 == 0 ? 300 : 16);
            QVERIFY(std::isfinite(scene.run("box.x").toDouble()));
        }
        QCOMPARE(scene.run("depth = 9; player.layers = []; player.target = box; player.clip = last;"
                           "player.restart(); player.advance(0.4); box.x"),
                 42);
    }

public Q_SLOTS:
    /// At once, unlike QML's destroy(), unless one of its own handlers may be running.
    void destroy(QObject *part)
    {
        if (part->inherits("ClipKit::ClipStateMachine") && sender()->property("depth").toInt() > 1)
            part->deleteLater();
        else
            delete part;
    }
};

CLIPKIT_TEST(MixScenesTest)
#include "mixscenes_test.moc"
