#include "model/crowd/bakedclips.h"
#include "model/fixtures.h"
#include "support/handdriver.h"
#include "support/seed.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Crowd>
#include <ClipKit/ModelEntity>

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <QtCore/QRandomGenerator>
#include <QtGui/QStandardItemModel>

using namespace ClipKit;
using namespace Testing;

/// A Crowd without a renderer.
class CrowdTest : public QObject
{
    Q_OBJECT

    enum PipClip { Idle, Walk, Run, Wave };
    /// A thousandth of Pip's diagonal.
    static constexpr double Tolerance = 2.1e-3;

    const Model m_pip = *readModelFile(PipPath);
    const QList<AnimationClip> m_clips = readClipFile(PipPath)->clips;

    QVector3D handIn(int clip, double time) const
    {
        return worldOf(*poseAt(m_clips[clip], m_pip.rig(), time), m_pip.rig().indexOf("hand.r"))
            .translation();
    }

    void fill(Crowd &crowd, int count, const QList<AnimationClip> &clips) const
    {
        QCOMPARE(crowd.setModel(m_pip, clips), Diagnostics());
        crowd.setPaused(true);
        crowd.setCount(count);
    }

private slots:
    void init() { QTest::failOnWarning(QRegularExpression(".")); }

    void nodesAreWithinTheToleranceAtAnyTime_data() { addModelsWithPoses(); }
    void nodesAreWithinTheToleranceAtAnyTime()
    {
        QFETCH(QString, path);
        const Model model = *readModelFile(path);
        const QList<AnimationClip> all = readClipFile(path)->clips;
        QRandomGenerator random(freshSeed());
        const QList clips{all[random.bounded(all.size())], all[random.bounded(all.size())]};
        Crowd crowd;
        QVERIFY(!hasErrors(crowd.setModel(model, clips)));
        crowd.setCount(1);
        ModelEntity resting;
        resting.setModel(model);
        const float size = (resting.boundsMax() - resting.boundsMin()).length();
        for (int trial = 0; trial < 60; ++trial) {
            const AnimationClip &clip = clips[trial % 2];
            const double start = random.bounded(clip.length());
            const double rate = random.bounded(4.0) - 2;
            const double wait = random.bounded(3000) / 1000.0;
            crowd.play(0, {trial % 2, start, rate});
            crowd.advance(wait);
            const double loops = (start + rate * wait) / clip.length();
            const Pose pose =
                *poseAt(clip, model.rig(), (loops - std::floor(loops)) * clip.length());
            for (int node = 0; node < model.rig().nodeCount(); ++node) {
                VERIFY_CLOSE(crowd.positionOf(0, node), worldOf(pose, node).translation(),
                             1e-3 * (size > 0 ? size : 3));
            }
        }
    }

    void aChannelWithoutANodeMovesTheWholeAndStepsStaySharp()
    {
        Channel hop = Vector3DChannel("Location").key(0, {}).key(0.7, {0, 5, 0}).key(2, {0, 9, 0});
        hop.setInterpolation(Interpolation::Constant);
        Channel spin = NumberChannel("rotationY").key(0, 0).key(2, 1440);
        spin.setInterpolation(Interpolation::Linear);
        Crowd crowd;
        fill(crowd, 1, {{hop, spin}});
        const Placement place{{1, 2, 3}, QQuaternion::fromEulerAngles(90, 0, 0), {2, -2, 2}};
        crowd.place(0, place);
        for (const double time : {0.0, 0.3, 0.69999, double(0.7F), 1.1, 1.99999, 2.0}) {
            crowd.play(0, {0, time, 0});
            const Placement whole{hop.valueAt(time).toVector3D(),
                                  QQuaternion::fromEulerAngles(0, float(720 * time), 0)};
            VERIFY_CLOSE(crowd.positionOf(0, "hand.l"),
                         (place.matrix() * whole.matrix()).map(QVector3D(0.6F, 1.06F, 0)),
                         2 * Tolerance);
        }
        // The end is not blended into the start.
        crowd.play(0, {0, 1.999, 1});
        crowd.advance(0.001001);
        VERIFY_CLOSE(crowd.positionOf(0, "root"), place.translation, Tolerance);
    }

    void itFollowsTheClockAndIsExactAfterAYear()
    {
        HandDriver driver;
        Crowd crowd;
        fill(crowd, 1, m_clips);
        crowd.play(0, {Run, 0.1, 1.5, 0.25});
        crowd.setPaused(false);
        driver.step(0);
        driver.step(300);
        VERIFY_CLOSE(crowd.positionOf(0, "hand.r"), handIn(Run, 0.55), Tolerance);
        crowd.setPaused(true);
        driver.step(300);
        constexpr double Year = 365 * 86400.0;
        crowd.advance(Year);
        VERIFY_CLOSE(crowd.positionOf(0, "hand.r"), handIn(Run, std::fmod(0.55 + 1.5 * Year, 0.6)),
                     Tolerance);
    }

    void aFadeCanBeInterruptedWithoutAJump()
    {
        Crowd crowd;
        fill(crowd, 1, m_clips);
        for (const int clip : {Wave, Run}) {
            const QVector3D before = crowd.positionOf(0, "hand.r");
            crowd.play(0, {clip, 0, 1, 1});
            VERIFY_CLOSE(crowd.positionOf(0, "hand.r"), before, 2 * Tolerance);
            crowd.advance(0.5);
            QVERIFY(crowd.positionOf(0, "hand.r").distanceToPoint(handIn(clip, 0.5)) > 0.05);
        }
        crowd.advance(0.5);
        VERIFY_CLOSE(crowd.positionOf(0, "hand.r"), handIn(Run, 0.4), Tolerance);
    }

    void onlyWhatChangedIsSent()
    {
        Qt3DCore::QEntity root;
        Crowd crowd(&root);
        fill(crowd, 1000, m_clips);
        QTRY_VERIFY(crowd.findChildren<Qt3DCore::QBuffer *>().size() == 2);
        qsizetype size = 0;
        QList<qsizetype> patches;
        for (const auto *buffer : crowd.findChildren<Qt3DCore::QBuffer *>()) {
            size += buffer->data().size();
            connect(buffer, &Qt3DCore::QBuffer::dataChanged, this,
                    [&patches](const QByteArray &all) { patches.append(all.size()); });
        }
        QCOMPARE(size, 112 * 1000);
        crowd.advance(1);
        QTest::qWait(10);
        QCOMPARE(patches.size(), 0);
        // Two runs of places, and nothing of the larger buffer of what they play.
        for (const int index : {7, 900, 8, 7})
            crowd.place(index, Placement{{1, 0, 0}});
        QTRY_COMPARE(patches, QList<qsizetype>({48'000, 48'000}));
    }

    void badCallsChangeNothing_data()
    {
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *call, const char *warning) {
            QTest::newRow(call) << warning;
        };
        row("place(2, Qt.vector3d(1, 0, 0))", "no instance 2; count is 2");
        row("place(NaN, Qt.vector3d(1, 0, 0))", "no instance");
        row("place(0, Qt.vector3d(1, NaN, 0))", "not finite");
        row("place(0, Qt.vector3d(1, 0, 0), Qt.quaternion(0, 0, 0, 0))", "length 0");
        row("place(0, Qt.vector3d(1, 0, 0), undefined, Infinity)", "not finite");
        row("place(0, 'here')", "not finite");
        row("play(0, 2)", "no clip 2; the crowd has 2");
        row("play(-1, 1)", "no instance -1");
        row("play(0, 1, NaN)", "must be finite");
        row("play(0, 1, 0, 1, -1)", "fade from 0 to 3600");
        row("count = -1", "must not be negative");
        row("count = 5000000", "more than the limit");
        row("advance(-1)", "not from 0");
        row("positionOf(0, 'hnad.r')", "hand.r");
        row("clips = [endless]; positionOf(0, 0)", "clip 0: .* limit of 256 MB");
        row("source = 'none.glb'", "no such file");
    }
    void badCallsChangeNothing()
    {
        QFETCH(QString, warning);
        QmlScene scene(sceneOf(R"(Crowd {
            source: PIP; count: 2; paused: true
            clips: [clip("Wave"), run]
            Clip { id: run; source: PIP; animationName: "Run" }
            Component.onCompleted: play(0, 1, 0.25)
            Clip {
                id: endless; length: 100000
                NumberChannel { name: "x"; times: [0, 0.1]; values: [0, 1]; postExtrapolation: Channel.PingPong }
            }
        })"));
        QVERIFY2(scene.run("status === Crowd.Ready").toBool(), qPrintable(scene.errors()));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:2.*" + warning));
        scene.run(QTest::currentDataTag());
        QCOMPARE(scene.run("count"), 2);
        VERIFY_CLOSE(scene.run("positionOf(0, 'hand.r')").value<QVector3D>(), handIn(Run, 0.25),
                     Tolerance);
        QCOMPARE(scene.run("status === Crowd.Error && errorString !== ''").toBool(),
                 QString(QTest::currentDataTag()).contains(QRegularExpression("^(clips|source)")));
    }

    void anEditedClipIsBakedAgain()
    {
        QmlScene scene(sceneOf(R"(Crowd {
            source: PIP; count: 1; paused: true
            clips: Clip { NumberChannel { id: lift; name: "y"; times: [0]; values: [1] } }
        })"));
        QCOMPARE(scene.run("positionOf(0, 'root').y"), 1);
        scene.run("lift.values = [3]");
        QTRY_COMPARE(scene.run("positionOf(0, 'root').y"), 3);
    }

    void onlyAClipThatIsNewIsBaked()
    {
        using Internal::BakedClips;
        const auto before = BakedClips::of(m_pip, {m_clips[Idle], m_clips[Walk]});
        const auto after = BakedClips::of(m_pip, {m_clips[Run], m_clips[Idle]});
        QCOMPARE((*after)->framesOf(1).data(), (*before)->framesOf(0).data());
        QVERIFY((*after)->framesOf(0).data() != (*before)->framesOf(1).data());
    }

    void aListModelDrivesTheInstances()
    {
        QmlScene scene(sceneOf(R"(Crowd {
            source: PIP; paused: true; clips: [clip("Idle"), clip("WalkForward")]
            model: ListModel { id: rows }
            function roots() {
                return Array.from({ length: count }, (_, i) => positionOf(i, "root"))
                    .map(at => `${at.x.toFixed(2)} ${at.z.toFixed(2)}`).join()
            }
        })"));
        scene.run("rows.append([{ position: Qt.vector3d(1, 0, 0), clipIndex: 1, rate: 1, scale: 1, "
                  "tint: 'red' },"
                  "             { position: Qt.vector3d(2, 0, 0), clipIndex: 0, rate: 1, scale: 1 "
                  "}]); advance(0.5)");
        QCOMPARE(scene.run("roots()"), "1.00 0.45,2.00 0.00");
        scene.run("rows.insert(0, { position: Qt.vector3d(3, 0, 0), clipIndex: 1, time: 0.2, rate: "
                  "1, scale: 2,"
                  "                 rotation: Qt.quaternion(0, 0, 1, 0) })");
        QCOMPARE(scene.run("roots()"), "3.00 -0.36,1.00 0.45,2.00 0.00");
        // Neither a new place nor a new rate starts the clip again.
        scene.run("rows.set(1, { position: Qt.vector3d(4, 0, 0), rate: 2 }); advance(0.1)");
        QCOMPARE(scene.run("roots()"), "3.00 -0.54,4.00 0.63,2.00 0.00");
        scene.run("rows.move(0, 2, 1); rows.remove(1)");
        QCOMPARE(scene.run("roots()"), "4.00 0.63,3.00 -0.54");
        scene.run("rows.clear()");
        QCOMPARE(scene.run("count"), 0);
    }

    void anItemModelMayBeResetOrDeleted()
    {
        Crowd crowd;
        fill(crowd, 5, m_clips);
        auto rows = std::make_unique<QStandardItemModel>(2, 1);
        rows->setItemRoleNames({{Qt::UserRole, "position"}});
        crowd.setItemModel(rows.get());
        rows->setData(rows->index(1, 0), QVector3D(1, 2, 3), Qt::UserRole);
        QCOMPARE(crowd.positionOf(1, "root"), QVector3D(1, 2, 3));
        rows->clear();
        rows->appendRow(new QStandardItem);
        QCOMPARE(crowd.count(), 1);
        rows.reset();
        QTRY_COMPARE(crowd.count(), 0);
    }
};

CLIPKIT_TEST(CrowdTest)
#include "crowd_test.moc"
