#include "porting/duel.h"
#include "support/testing.h"

using Testing::SteppedScene;

class ControlsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void controlsActAsInQtQuick_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("inScript");
        // Numbers are waits; the rest is run on both, with A the animation and T its target.
        QTest::addColumn<QString>("actions");
        const auto row = [](const char *name, const char *settings, const char *actions,
                            const char *inScript = "") {
            QTest::newRow(name) << settings << inScript << actions;
        };
        row("restart after the end", "loops: 3", "A.start()|650|A.start()|50|500|100");
        row("restart halfway", "", "A.start()|50|A.restart()|50|200");
        row("pause inside loop 2 of 3", "loops: 3",
            "A.start()|250|A.pause()|300|A.resume()|30|300|30");
        row("a paused property is free", "", "A.start()|50|A.pause()|T.a = 3|40|A.resume()|10");
        row("stop", "", "A.start()|50|A.stop()|100");
        row("stop while paused", "", "A.start()|50|A.pause()|A.stop()|20|A.start()|20");
        row("complete", "", "A.start()|30|A.complete()|100");
        row("complete while paused", "", "A.start()|30|A.pause()|A.complete()|100");
        row("complete in loop 1 of 2", "loops: 2", "A.start()|30|A.complete()|50|200");
        row("complete while stopped", "", "A.complete()|50");
        row("always run to end", "loops: 5; alwaysRunToEnd: true",
            "A.start()|250|A.stop()|100|100");
        row("a late frame misses no script", "loops: 4", "A.start()|790|20");
        row("a script sets the property", "loops: 2", "A.start()|150|100|100|100", "T.a = -40");
        row("a script stops it", "", "A.start()|150|100", "A.stop()");
    }

    void controlsActAsInQtQuick()
    {
        QFETCH(QString, settings);
        QFETCH(QString, inScript);
        QFETCH(QString, actions);
        const auto forSide = [](QString text, const QString &side) {
            return text.replace("A.", side + ".").replace("T.", side + "T.").replace('@', side);
        };
        const QString handlers = R"(
            property var log: []
            onStarted: log.push("started"); onStopped: log.push("stopped")
            onFinished: log.push("finished at " + T.a)
            onRunningChanged: log.push("running " + running)
            onPausedChanged: log.push("paused " + paused)
        )";
        const QString legs = settings + R"(
            ScriptAction { script: A.log.push("first") }
            NumberAnimation { target: @T; property: "a"; to: 110.1; duration: 100 }
            ScriptAction { script: { A.log.push("then at " + T.a); )"
            + inScript + R"( } }
            NumberAnimation { target: @T; property: "a"; to: 50.1; duration: 100 })";
        SteppedScene scene(
            forSide("Subject { id: @T } SequentialAnimation { id: @" + handlers + legs + "}\n",
                    "real")
            + forSide("Subject { id: @T } QuickClipAnimator { id: @" + handlers
                          + "SequentialAnimation { " + legs + "} }",
                      "port"));
        for (const QString &action : actions.split('|')) {
            if (action.toInt() > 0)
                scene.play(action.toInt());
            else
                scene.run(forSide(action, "real") + ";" + forSide(action, "port"));
            const QString state = "[A.running, A.paused].concat(A.log).join(', ')";
            QCOMPARE(scene.run(forSide(state, "port")).toString(),
                     scene.run(forSide(state, "real")).toString());
            VERIFY_NEAR(scene.number("portT.a"), scene.number("realT.a"), 1e-3);
        }
    }

    void valuesNeedNoFrameOfQt3DAndPassABehaviorBy()
    {
        SteppedScene scene("Subject { id: t; Behavior on a { id: slow; NumberAnimation {} } }"
                           + runningPort());
        scene.tick(50);
        VERIFY_NEAR(scene.number("t.a"), 60, 1e-3);
        QVERIFY(scene.run("slow.enabled").toBool());
    }

    void theInnerAnimationsOwnControlsWork()
    {
        Testing::WarningLog warnings;
        SteppedScene scene(R"(Subject { id: t; f: true }
            QuickClipAnimator { id: port; NumberAnimation { id: inner; running: t.f; loops: t.k
                target: t; property: "a"; from: 0; to: 100; duration: 100
                property var log: []; onStarted: log.push("started"); onStopped: log.push("stopped") } }
            Subject { id: idle; QuickClipAnimator on a { NumberAnimation { running: idle.f; to: 0 } } })");
        scene.tick(30);
        scene.run("t.f = false; t.k = 2");
        scene.tick(30);
        VERIFY_NEAR(scene.number("t.a"), 30, 1e-3);
        scene.run("t.f = true");
        scene.tick(150);
        VERIFY_NEAR(scene.number("t.a"), 50, 1e-3);
        scene.run("inner.restart()");
        scene.tick(250);
        QCOMPARE(scene.run("[port.running, inner.running, t.a, idle.a].join()"),
                 "false,false,100,10");
        QCOMPARE(scene.run("inner.log.join()"), "started,stopped,started,stopped,started,stopped");
        QCOMPARE(warnings.take(), QStringList());
    }

    void theIdMayStayOnTheAnimationOrMoveToTheWrapper_data()
    {
        QTest::addColumn<QString>("port");
        QTest::newRow("stays") << "QuickClipAnimator { NumberAnimation { id: spin; %1 } }";
        QTest::newRow("moves") << "QuickClipAnimator { id: spin; NumberAnimation { %1 } }";
    }

    void theIdMayStayOnTheAnimationOrMoveToTheWrapper()
    {
        QFETCH(QString, port);
        Testing::WarningLog warnings;
        SteppedScene scene("Subject { id: t; n: spin.duration / 2 }"
                           + port.arg("target: t; property: 'a'; to: 0; duration: 100 * t.k"));
        QCOMPARE(scene.number("t.n"), 50);
        QCOMPARE(scene.number("t.k = 2; t.n"), 100);
        scene.run("spin.from = 20; spin.to = 100; spin.easing.type = Easing.InQuad; spin.start()");
        scene.tick(100);
        scene.run("spin.pause()");
        scene.tick(50);
        VERIFY_NEAR(scene.number("t.a"), 40, 1e-3);
        scene.run("spin.resume()");
        scene.tick(100);
        QCOMPARE(scene.run("[spin.running, t.a].join()"), "false,100");
        // Qt remarks on a pause of the animation that it is not playing itself.
        QCOMPARE(warnings.take().filter(QRegularExpression("^(?!QAbstractAnimationJob::)")),
                 QStringList());
    }

    void aValueSourceIsNoTargetForAnAnimationWithAProperty()
    {
        Testing::WarningLog warnings;
        SteppedScene scene(R"(
            Subject { id: real; NumberAnimation on a { property: "b"; to: 0 } }
            Subject { id: port; QuickClipAnimator on a { NumberAnimation { property: "b"; to: 0 } } })");
        scene.tick(100);
        QCOMPARE(scene.run("[port.a, port.b].join()"), scene.run("[real.a, real.b].join()"));
        VERIFY_CONTAINS(warnings.take().join('\n'), "it needs a target too");
    }

    void theInnerAnimationGivesDefaultsAndGetsSignals()
    {
        SteppedScene scene("Subject { id: t }" + runningPort());
        QCOMPARE(scene.run("[port.running, port.loops].join()"), "true,2");
        scene.play(200);
        QCOMPARE(scene.run("[port.running, t.f].join()"), "false,true");
        scene.run("port.loops = 0; t.a = 1; port.start()");
        QCOMPARE(scene.run("[port.running, t.a].join()"), "false,1");
    }

    void aValueSourceStartsByItself()
    {
        SteppedScene scene(R"(components: Transform { id: body
            QuickClipAnimator on translation {
                Vector3dAnimation { to: Qt.vector3d(8, 0, 0); duration: 100 } }
            QuickClipAnimator on scale { running: false; NumberAnimation { to: 3; duration: 9 } } })");
        scene.play(25);
        VERIFY_NEAR(scene.number("body.translation.x"), 2, 1e-4);
        QCOMPARE(scene.number("body.scale"), 1);
    }

    void aLegStartsFromWhatARelatedPropertyLeft()
    {
        SteppedScene scene(R"(components: Transform { id: body }
            QuickClipAnimator { SequentialAnimation { running: true
                NumberAnimation { target: body; property: "scale"; to: 3; duration: 100 }
                Vector3dAnimation { target: body; property: "scale3D"; to: "5,5,5"; duration: 100 }
            } })");
        scene.play(150);
        VERIFY_NEAR(scene.number("body.scale3D.y"), 4, 1e-4);
    }

    void itOutlivesItsTarget()
    {
        Testing::WarningLog warnings;
        SteppedScene scene(R"(Subject { id: t } Subject { id: other }
            QuickClipAnimator { id: port
                NumberAnimation { id: leg; targets: [other]; property: "a"; to: 110; duration: 100 } })");
        scene.run("leg.target = t; port.start()");
        scene.play(20);
        delete scene.object("t");
        scene.play(30);
        VERIFY_NEAR(scene.number("other.a"), 60, 1e-3);
        scene.play(50);
        QCOMPARE(scene.run("port.running"), false);
        QCOMPARE(warnings.take(), QStringList());
        delete scene.object("other");
        scene.run("port.start()");
        VERIFY_CONTAINS(scene.run("port.errorString").toString(),
                        "target is missing or was deleted");
        QCOMPARE(warnings.take().size(), 1);
    }

    void theTargetOfSeveralActionsGoesQuietly()
    {
        Testing::WarningLog warnings;
        SteppedScene scene(R"(Subject { id: t }
            QuickClipAnimator { id: port; SequentialAnimation { id: group; running: true
                PropertyAction { target: t; property: "a"; value: 1 }
                PauseAnimation { duration: 100 }
                PropertyAction { target: t; property: "b"; value: 2 } } })");
        scene.play(20);
        delete scene.object("t");
        scene.play(20);
        QCOMPARE(scene.run("port.running && group.running"), true);
        QCOMPARE(warnings.take(), QStringList());
    }

    void deletingItLeavesThePropertyWhereItIs()
    {
        SteppedScene scene("Subject { id: t }" + runningPort());
        scene.play(50);
        delete scene.object("port");
        scene.play(30);
        VERIFY_NEAR(scene.number("t.a"), 60, 1e-3);
    }

    void itMayBeDeletedByAHandler_data()
    {
        QTest::addColumn<int>("wait");
        QTest::newRow("during a frame") << 10;
        QTest::newRow("during a tick") << 200;
    }

    void itMayBeDeletedByAHandler()
    {
        QFETCH(int, wait);
        SteppedScene scene("Subject { id: t; onAChanged: objectName = a }" + runningPort());
        const QPointer port = scene.object("port");
        connect(scene.object("t"), &QObject::objectNameChanged, [port] { delete port; });
        scene.play(wait);
        scene.play(10);
        QVERIFY(!port);
    }

    void itsClipAndMapperDriveAStockAnimator()
    {
        SteppedScene scene(R"(components: Transform { id: body }
            ClipAnimator { id: stock; clip: port.clip; channelMapper: port.channelMapper }
            QuickClipAnimator { id: port; Vector3dAnimation { loops: -1; duration: 2000
                target: body; property: "translation"; to: Qt.vector3d(8, 0, 0) } })");
        QCOMPARE(scene.number("port.clip.length"), 2);
        scene.run("stock.normalizedTime = 0.25");
        scene.play(0);
        VERIFY_NEAR(scene.number("body.translation.x"), 2, 1e-4);
    }

    void whatCannotBePortedDoesNotStart()
    {
        Testing::WarningLog warnings;
        SteppedScene scene("QuickClipAnimator { id: port; running: true; AnchorAnimation {} }");
        QCOMPARE(scene.run("!port.running && port.status === QuickClipAnimator.Error"), true);
        VERIFY_CONTAINS(scene.run("port.errorString").toString(),
                        "scene.qml:8: cannot port AnchorAnimation");
        QCOMPARE(warnings.take().size(), 1);
    }

private:
    static QString runningPort()
    {
        return R"(QuickClipAnimator { id: port; NumberAnimation { id: inner; running: true; loops: 2
            target: t; property: "a"; to: 110; duration: 100; onFinished: t.f = true } })";
    }
};

CLIPKIT_TEST(ControlsTest)
#include "controls_test.moc"
