#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipStateMachine>

#include <QtTest/QSignalSpy>

using namespace ClipKit;
using namespace Testing;

class StatesTest : public QObject
{
    Q_OBJECT

    /// "low" stays at 0, "high" at 100, and "hop" goes from 200 to 300 in a second.
    struct Moves : Show
    {
        Moves() : Show(AnimationClip())
        {
            machine.addState("low", compiled({still("x", 0.0)}));
            machine.addState("high", compiled({still("x", 100.0)}));
            machine.addState("hop", compiled({line("x", 200, 300)}));
            machine.setFade(1);
            player.setClip(&machine);
            QObject::connect(&machine, &ClipStateMachine::stateFinished,
                             [this](const QString &name) { events.append(name + "!"); });
        }
        ClipState *operator[](int index) const { return machine.states()[index]; }
        ClipStateMachine machine;
    };

private Q_SLOTS:
    void whenComesBeforeStateAndThatBeforeTheFirst()
    {
        Moves moves;
        const QSignalSpy changes(&moves.machine, &ClipStateMachine::stateChanged);
        QCOMPARE(moves.machine.state(), "low");
        moves.machine.setState("hop");
        moves[1]->setWhen(true);
        QCOMPARE(moves.machine.state(), "high");
        moves.player.start();
        QCOMPARE(moves.puppet.x, 100);
        moves[1]->setWhen(false);
        QCOMPARE(moves.machine.state(), "hop");
        QCOMPARE(changes.size(), 3);
        moves.advance(0.25);
        QCOMPARE(moves.puppet.x, 0.75 * 100 + 0.25 * 225);
        QCOMPARE(moves.advance(100), "");
        QVERIFY(moves.player.isRunning());
    }

    void playRunsAStateAndGoesBack()
    {
        Moves moves;
        moves.machine.setFade(0);
        moves.player.start();
        for (const int loops : {-1, 3}) {
            moves[2]->setLoops(loops);
            moves.machine.play("hop");
            QCOMPARE(moves.advance(std::abs(loops) - 0.5), "");
            QCOMPARE(moves.puppet.x, 250);
            QCOMPARE(moves.advance(0.6), "hop!");
            QCOMPARE(moves.puppet.x, 300);
            QCOMPARE(moves.machine.state(), "low");
            moves.advance(0.1);
            QCOMPARE(moves.puppet.x, 0);
        }
    }

    void aFiniteStateHoldsItsEndAndMayRunBackwards()
    {
        Moves moves;
        moves[2]->setLoops(1);
        moves[2]->setPlaybackRate(-2);
        moves.machine.setState("hop");
        moves.player.start();
        QCOMPARE(moves.puppet.x, 300);
        QCOMPARE(moves.advance(0.6), "hop!");
        QCOMPARE(moves.advance(0.6), "");
        QCOMPARE(moves.puppet.x, 200);
    }

    void theClosestTransitionWins()
    {
        Moves moves;
        moves.machine.addTransition("*", "high")->setDuration(4);
        ClipTransition *exact = moves.machine.addTransition("hop, low", "high");
        exact->setDuration(2);
        exact->setEasing(QEasingCurve::InQuad);
        moves.player.start();
        moves.machine.setState("high");
        moves.advance(1);
        QCOMPARE(moves.puppet.x, 25);
    }

    void aSynchronizedTransitionCarriesThePhase()
    {
        Moves moves;
        BlendSpace gaits;
        gaits.addPoint(compiled({line("x", 0, 1, 2)}), 0);
        gaits.addPoint(compiled({line("x", 0, 1, 6)}), 1);
        gaits.setX(0.5);
        moves[1]->setClip(&gaits);
        moves.machine.setFade(0);
        moves.machine.addTransition("*", "*")->setSynchronized(true);
        moves.machine.setState("hop");
        moves.player.start();
        moves.advance(1.25);
        moves.machine.setState("high");
        moves.advance(1);
        VERIFY_NEAR(moves.puppet.x, 0.5, 1e-6);
        moves.machine.setState("hop");
        moves.advance(0.25);
        VERIFY_NEAR(moves.puppet.x, 275, 1e-4);
    }

    void whatAStateLacksIsAtRest()
    {
        Moves moves;
        moves.puppet.y = 10;
        moves[0]->setClip(compiled({still("y", 30.0)}));
        moves.player.start();
        moves.machine.setState("high");
        moves.advance(0.5);
        QCOMPARE(moves.puppet.y, 20);
        QCOMPARE(moves.puppet.x, (100 - 1) / 2.0);
    }

    void anInertialFadeKeepsTheVelocityAndNeverOvershoots_data()
    {
        QTest::addColumn<double>("goal");
        QTest::newRow("far ahead") << 400.0;
        QTest::newRow("just ahead") << 255.0;
        QTest::newRow("behind") << 100.0;
    }
    void anInertialFadeKeepsTheVelocityAndNeverOvershoots()
    {
        QFETCH(double, goal);
        Moves moves;
        moves[1]->setClip(compiled({still("x", goal), still("rotation", aboutY(goal / 4))}));
        moves[2]->setClip(compiled({line("x", 200, 300),
                                    QuaternionChannel("rotation")
                                        .key(0, aboutY(50), Interpolation::Linear)
                                        .key(1, aboutY(75))}));
        moves.machine.addTransition("*", "*")->setMode(ClipTransition::Inertial);
        moves.machine.setState("hop");
        moves.player.start();
        moves.advance(0.49);
        moves.advance(0.01);
        moves.machine.setState("high");
        moves.advance(0.001);
        VERIFY_NEAR((moves.puppet.x - 250) / 0.001, 100, 1.5);
        for (int frame = 0; frame < 100; ++frame) {
            moves.advance(0.01);
            QVERIFY((moves.puppet.x - goal) * (250 - goal) >= 0);
            VERIFY_NEAR(distance(moves.puppet.rotation, aboutY(moves.puppet.x / 4)), 0, 0.01);
        }
        QCOMPARE(moves.puppet.x, goal);
    }

    void nothingMakesAFadeJump()
    {
        QRandomGenerator random(freshSeed());
        Moves moves;
        moves[2]->setClip(compiled({NumberChannel("x").key(0, 50).key(0.5, 60).key(1, 50)}));
        moves.machine.addTransition("hop", "*")->setMode(ClipTransition::Inertial);
        moves.player.start();
        for (int frame = 0; frame < 5000; ++frame) {
            const QString name = moves[random.bounded(3)]->name();
            switch (random.bounded(150)) {
            case 0:
            case 1:
                moves.machine.setState(name);
                break;
            case 2:
                moves.machine.play(name);
                break;
            case 3:
                moves[random.bounded(2)]->setClip(compiled({still("x", random.bounded(100.0))}));
                break;
            case 4:
                delete moves[0];
                moves.machine.addState(QString::number(frame), compiled({still("x", 20.0)}));
                moves.machine.setStates({moves[2], moves[0], moves[1]});
                break;
            default:
                break;
            }
            const double before = moves.puppet.x;
            moves.advance(0.01);
            VERIFY_NEAR(moves.puppet.x, before, 3); // the whole range takes a second
        }
    }
};

CLIPKIT_TEST(StatesTest)
#include "states_test.moc"
