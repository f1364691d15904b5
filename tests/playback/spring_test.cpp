#include "playback/rig.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/SpringFollow>

#include <numbers>

using namespace ClipKit;
using namespace Testing;

class SpringTest : public QObject
{
    Q_OBJECT

    /// x'' = -ω²(x - goal) - 2ζωx', by Runge and Kutta.
    static void integrate(QPointF &state, double goal, double duration, double bounce,
                          double seconds)
    {
        constexpr int StepCount = 2000;
        const double omega = 2 * std::numbers::pi / duration;
        const auto slope = [&](QPointF at) {
            return QPointF(at.y(),
                           -omega * omega * (at.x() - goal) - 2 * (1 - bounce) * omega * at.y());
        };
        const double h = seconds / StepCount;
        for (int i = 0; i < StepCount; ++i) {
            const QPointF a = slope(state);
            const QPointF b = slope(state + a * h / 2);
            const QPointF c = slope(state + b * h / 2);
            state += (a + 2 * b + 2 * c + slope(state + c * h)) * h / 6;
        }
    }

private Q_SLOTS:
    void itFollowsItsEquationAtAnyFrameRate()
    {
        QRandomGenerator random(freshSeed());
        for (const double bounce :
             {0.0, 1.0, 1e-9, -1e-9, random.bounded(1.0), -random.bounded(3.0)}) {
            const double duration = 0.5 + random.bounded(1.0);
            const std::array goals{100 + random.bounded(50.0), -random.bounded(50.0), 20.0};
            for (const int rate : {30, 60, 144}) {
                Puppet puppet;
                SpringFollow spring;
                spring.setTarget(&puppet, "x");
                spring.setDuration(duration);
                spring.setBounce(bounce);
                spring.setGoal(5);
                QCOMPARE(puppet.x, 5);
                QPointF expected(5, 0);
                for (const double goal : goals) {
                    spring.setGoal(goal);
                    for (int frame = 0; frame < rate / 6; ++frame)
                        spring.advance(1.0 / rate);
                    integrate(expected, goal, duration, bounce, 1.0 / 6);
                    VERIFY_NEAR(puppet.x, expected.x(), 1e-6);
                }
            }
        }
    }

    void aRotationTakesTheShortWay()
    {
        Puppet puppet;
        SpringFollow spring;
        spring.setTarget(&puppet, "rotation");
        spring.setGoal(aboutY(170));
        spring.setGoal(aboutY(-170));
        spring.advance(0.1);
        QPointF expected(170, 0);
        integrate(expected, 190, 0.5, 0, 0.1);
        VERIFY_NEAR(std::abs(QQuaternion::dotProduct(puppet.rotation, aboutY(expected.x()))), 1,
                    1e-6);
    }

    void inQmlItFollowsBindingsAndSleeps()
    {
        HandDriver driver;
        WarningLog log;
        QmlScene scene(R"(import QtQuick
            import ClipKit
            Rectangle { id: box; property real speed: 10; property vector3d place
                SpringFollow on x { id: needle; goal: box.speed; bounce: 0.5 }
                SpringFollow on color { goal: box.speed > 50 ? "red" : "blue" }
                SpringFollow on border.width { goal: box.speed / 10 }
                SpringFollow on place.y { goal: box.speed } })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const QString all = "[x, color, border.width, place.y, needle.running].join()";
        QCOMPARE(scene.run(all), "10,#0000ff,1,10,false");
        scene.run("speed = 90");
        driver.step(290);
        QVERIFY(scene.run("x > 100 && needle.running && color.b > 0 && color.r > 0.5").toBool());
        driver.step(5000);
        QCOMPARE(scene.run(all), "90,#ff0000,9,90,false");
        QCOMPARE(log.take(), QStringList());

        scene.run("needle.goal = NaN; needle.goal = 'far'; needle.bounce = 2");
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 2);
        VERIFY_CONTAINS(warnings[0], "scene.qml:4");
        VERIFY_CONTAINS(warnings[0], "goal must be a finite number");
        QCOMPARE(scene.run("x").toDouble(), 90);
    }
};

CLIPKIT_TEST(SpringTest)

#include "spring_test.moc"
