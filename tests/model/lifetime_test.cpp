#include "model/studio.h"
#include "support/seed.h"

#include <QtCore/QRandomGenerator>

using namespace Testing;

/// Most telling with MALLOC_PERTURB_ set.
class LifetimeTest : public RendererTest
{
    Q_OBJECT

private slots:
    void modelsAndCrowdsComeChangeAndGoAtRandom()
    {
        const QStringList actions{
            "all.push(aModel.createObject(world, { source: PIP, animation: 'Wave' }))",
            "all.push(aModel.createObject(world, { source: CAR, asynchronous: true }))",
            "all.push(aCrowd.createObject(world, { count: 3 }))",
            "all.splice(all.indexOf(it), 1)[0]?.destroy()",
            "if (it) it.source = [PIP, CAR, ''][n % 3]",
            "if (it) it.parent = n % 2 ? holder : world",
            "if (it) show(it, n % 2 > 0)",
            "if (it?.place) it.count = n % 7",
            "if (it?.count && it.status === 1) it.play(0, 0, 0, 1, 0.2), it.tint(0, 'red')",
            "if (it?.nodeAt) it.glass = n % 2 ? 0.5 : 1"};
        QRandomGenerator random(freshSeed());
        for (int round = 0; round < 3; ++round) {
            Studio studio(R"(
                property var all: []
                property Component aModel: ModelEntity {
                    id: one
                    property real glass: 1
                    ModelMaterial { name: one.materialNames[0] ?? ""; opacity: one.glass }
                    ModelSocket { node: 1 }
                }
                property Component aCrowd: Crowd { source: PIP; clips: clip(0) }
                Entity { id: holder })");
            for (int step = 0; step < 80; ++step) {
                QString action = actions[random.bounded(int(actions.size()))];
                studio.run(
                    QString("{ const { all, aModel, aCrowd } = world; const n = %1; "
                            "const it = all[n % all.length]; %2 }")
                        .arg(random.bounded(1000))
                        .arg(action.replace("PIP", urlOf(PipPath)).replace("CAR", urlOf(CarPath))));
                if (const int frames = random.bounded(3); frames > 0)
                    studio.waitForFrames(frames);
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            }
            // Others may be left for the window to take with it.
            if (round == 0) {
                studio.run("world.all.forEach(it => it.destroy())");
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                QVERIFY(outlineIn(studio.picture()).isNull());
            } else if (round == 1) {
                studio.window()->close();
            }
        }
        // A new file lacks the names of the old.
        for (const QString &warning : m_warnings->take())
            QVERIFY2(warning.contains("no material") || warning.contains("Wave"),
                     qPrintable(warning));
    }
};

CLIPKIT_TEST(LifetimeTest)
#include "lifetime_test.moc"
