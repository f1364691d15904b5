#include "support/handdriver.h"
#include "support/heap.h"
#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/Fitting>

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

using namespace Testing;

class MemoryTest : public QObject
{
    Q_OBJECT

    static constexpr int BatchSize = 100;
    static constexpr int Count = 10'000;
    /// A leak of even one pointer for each would be more.
    static constexpr qint64 Noise = Count * qint64(sizeof(void *));
    qint64 m_qtsOwn = 0;

    /// Makes a batch of `thing`, plays them until each `hasMoved`, and destroys them.
    static QString sceneOf(const QString &head, const QString &thing)
    {
        return QString(R"(%1 {
            id: root
            property Component thing: Component { %2 }
            property var things: []
            function make() {
                for (let i = 0; i < %3; ++i)
                    things.push(thing.createObject(root))
            }
            function unmake() {
                const moved = things.filter(made => made.hasMoved).length
                things.forEach(made => made.destroy())
                things = []
                return moved
            }
        })")
            .arg(head, thing)
            .arg(BatchSize);
    }

    static qint64 growthOf(QmlScene &scene, const std::function<void()> &showFrames)
    {
        HandDriver driver;
        const auto heapAfter = [&](int count) {
            int moved = 0;
            for (int i = 0; i < count; i += BatchSize) {
                scene.run("make()");
                driver.step(16);
                showFrames();
                moved += scene.run("unmake()").toInt();
                QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                scene.run("gc()");
            }
            showFrames();
            QTest::qCompare(moved, count, "moved", "count", __FILE__, __LINE__);
            return heapBytesInUse().value_or(0);
        };
        const qint64 before = heapAfter(10 * BatchSize); // caches and pools fill up
        return heapAfter(Count) - before;
    }

    void verifyFlat(QmlScene &scene, const std::function<void()> &showFrames) const
    {
        const qint64 growth = growthOf(scene, showFrames);
        qInfo() << "The heap grew by" << growth << "bytes, and by" << m_qtsOwn
                << "for bare objects";
        QVERIFY(growth - (m_qtsOwn < Noise ? 0 : m_qtsOwn) < Noise);
    }

private slots:
    void initTestCase()
    {
        if (!heapBytesInUse())
            QSKIP("The heap cannot be measured on this system.");
        // Qt 6.12 keeps some forty bytes for each createObject(), whatever it makes.
        QmlScene bare(
            sceneOf("import QtQml\nQtObject", "QtObject { property bool hasMoved: true }"));
        m_qtsOwn = growthOf(bare, [] { QCoreApplication::processEvents(); });
    }

    void longListsLeaveNothingBehind()
    {
        const auto weights = [](double time) { return QList<double>(9, std::sin(20 * time)); };
        ClipKit::ChannelValue value;
        qint64 before = 0;
        for (int round = 0; round < 2; ++round) {
            before = heapBytesInUse().value_or(0);
            const auto channel = ClipKit::fitChannel("Weights", weights, 0, 5);
            VERIFY_OK(channel);
            for (int i = 0; i < Count; ++i)
                value = channel->valueAt(0.1);
        }
        QVERIFY(heapBytesInUse().value_or(0) - before < Noise);
        VERIFY_NEAR(value[8], std::sin(2), 2e-4);
    }

    void clipsAndPlayersLeaveNothingBehind()
    {
        QmlScene scene(sceneOf("import ClipKit\nQtObject", R"(ClipPlayer {
            id: player
            property real x
            readonly property bool hasMoved: x > 0
            target: player
            running: true
            Clip {
                markers: ClipMarker { name: "half"; time: 0.5 }
                NumberChannel {
                    name: "x"
                    NumberKeyFrame { easing.type: Easing.OutQuad }
                    NumberKeyFrame { time: 1; value: 1 }
                }
            }
        })"));
        verifyFlat(scene, [] { QCoreApplication::processEvents(); });
    }

    void clipNodesAndMappersLeaveNothingBehind()
    {
#ifdef CLIPKIT_HAS_QT3D
        QmlScene scene(sceneOf("import Qt3D.Core\nimport ClipKit.Qt3D\nEntity", R"(Entity {
            readonly property bool hasMoved: body.translation.x > 0
            components: [
                Transform { id: body },
                ClipAnimator {
                    clip: AnimationClip {
                        Vector3DChannel { name: "Location"; times: [0, 100]; values: [1, 0, 0, 2, 0, 0] }
                    }
                    channelMapper: AutoChannelMapper { target: body }
                    Component.onCompleted: start()
                }
            ]
        })"));
        Stage stage(scene.root());
        verifyFlat(scene, [&stage] { stage.step(); });
#else
        QSKIP("Qt 3D is not built.");
#endif
    }
};

CLIPKIT_TEST(MemoryTest)
#include "memory_test.moc"
