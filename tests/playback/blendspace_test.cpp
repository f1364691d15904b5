#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/handdriver.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/PoseTarget>

#include <QtCore/QThreadPool>

#include <deque>

using namespace ClipKit;
using namespace Testing;

class BlendSpaceTest : public QObject
{
    Q_OBJECT

    /// Its property goes from 0 to 1, so that it shows the weight times the phase.
    static CompiledClip gauge(const QString &name, double length, const QList<Marker> &markers = {})
    {
        AnimationClip clip{line(name, 0, 1, length)};
        clip.setMarkers(markers);
        return compiled(clip);
    }

    struct Blending : Show
    {
        Blending() : Show(AnimationClip())
        {
            puppet.x = puppet.y = 0;
            player.setClip(&space);
        }
        BlendSpace space;
    };

private Q_SLOTS:
    void weightsFollowTheFormula()
    {
        QRandomGenerator random(freshSeed());
        for (int round = 0; round < 100; ++round) {
            Blending show;
            const bool isLine = round % 3 == 0;
            const auto anywhere = [&] {
                return QPointF(random.bounded(4.0), isLine ? 0 : random.bounded(4.0));
            };
            QList<QPointF> points(random.bounded(1, 9));
            QList<double> values;
            for (QPointF &point : points) {
                point = anywhere();
                values.append(random.bounded(1.0));
                show.space.addPoint(compiled({still("x", values.last())}), point.x(), point.y());
            }
            show.player.start();
            for (int i = 0; i < 5; ++i) {
                const QPointF at = i == 0 ? points.first() : 2 * anywhere() - QPointF(2, 0);
                double sum = 0;
                double total = 0;
                for (qsizetype a = 0; a < points.size(); ++a) {
                    double h = points.size() == 1 ? 1 : qInf();
                    for (qsizetype b = 0; b < points.size(); ++b) {
                        const QPointF apart = points[b] - points[a];
                        if (a != b)
                            h = std::min(h,
                                         1
                                             - QPointF::dotProduct(at - points[a], apart)
                                                 / QPointF::dotProduct(apart, apart));
                    }
                    sum += std::max(h, 0.0) * values[a];
                    total += std::max(h, 0.0);
                }
                show.space.setX(at.x());
                show.space.setY(at.y());
                show.advance(0.01);
                VERIFY_NEAR(show.puppet.x, sum / total, 1e-6);
            }
        }
    }

    void synchronizedPointsShareOnePhase()
    {
        QRandomGenerator random(freshSeed());
        Blending show;
        const double walk = 0.5 + random.bounded(8) / 8.0;
        const double run = 0.25 + random.bounded(8) / 8.0;
        show.space.addPoint(gauge("position.z", 4), -1)->setSynchronized(false);
        show.space.addPoint(gauge("x", walk), 0);
        show.space.addPoint(gauge("y", run), 1);
        show.player.start();
        double phase = 0;
        for (int frame = 0; frame < 300; ++frame) {
            const double x = random.bounded(1.9) - 0.9;
            const double seconds = random.bounded(frame % 50 == 0 ? 3.0 : 0.03);
            const double running = std::max(x, 0.0);
            show.space.setX(x);
            show.advance(seconds);
            phase += seconds / std::lerp(walk, run, running);
            const double within = phase - std::floor(phase);
            const double idle = std::fmod(show.player.time() / 4, 1);
            if (std::max(std::abs(within - 0.5), std::abs(idle - 0.5)) > 0.4999)
                continue;
            VERIFY_NEAR(show.puppet.x, (1 - std::abs(x)) * within, 2e-6);
            VERIFY_NEAR(show.puppet.y, running * within, 2e-6);
            VERIFY_NEAR(show.puppet.position.z(), std::max(-x, 0.0) * idle, 2e-6);
        }
    }

    void markersAreLinedUpAndOnlyTheHeaviestsFire()
    {
        Blending show;
        show.space.addPoint(gauge("x", 1, {{"left", 0, 1}, {"right", 0.5, 1}}), 0);
        show.space.addPoint(gauge("y", 2, {{"right", 0.25, 2}, {"left", 1.75, 2}}), 1);
        show.space.setX(0.25);
        QVariantList values;
        connect(&show.player, &ClipPlayer::markerReached,
                [&](const QString &, const QVariant &value) { values.append(value); });
        show.player.start();
        VERIFY_NEAR(show.puppet.y / 0.25, 1.75 / 2, 1e-6);
        // From left to right takes each of them half a second, and back 0.5 and 1.5.
        QCOMPARE(show.advance(0.5001), "left right");
        VERIFY_NEAR(show.puppet.x / 0.75, 0.5, 1e-3);
        VERIFY_NEAR(show.puppet.y / 0.25, 0.25 / 2, 1e-3);
        QCOMPARE(show.advance(0.75 / 2), "");
        VERIFY_NEAR(show.puppet.x / 0.75, 0.75, 1e-3);
        VERIFY_NEAR(show.puppet.y / 0.25, 1.0 / 2, 1e-3);
        show.space.setX(0.75);
        QCOMPARE(show.advance(1.25 / 2), "left");
        QCOMPARE(values, QVariantList({1, 1, 2}));
    }

    void aPointThatComesLaterFallsInStep()
    {
        Blending show;
        show.space.addPoint(gauge("x", 1), 0);
        show.space.setX(0.5);
        show.player.start();
        show.advance(0.25);
        BlendPoint *point = show.space.addPoint(gauge("y", 3), 1);
        show.advance(0.5);
        VERIFY_NEAR(show.puppet.x, 0.25, 1e-6);
        VERIFY_NEAR(show.puppet.y, 0.25, 1e-6);
        delete point;
        show.advance(0.25);
        VERIFY_NEAR(show.puppet.x, 0.75, 1e-6);
    }

    void aSpaceInsideAnotherKeepsStepWithIt()
    {
        Blending show;
        BlendSpace inner;
        inner.addPoint(gauge("x", 1), 0);
        inner.addPoint(gauge("x", 3), 1);
        inner.setX(0.5);
        show.space.addPoint({}, 0)->setClip(&inner);
        show.space.addPoint(gauge("y", 6), 1);
        show.space.setX(0.5);
        show.player.start();
        show.advance(1);
        VERIFY_NEAR(show.puppet.x, 0.5 * 0.25, 1e-6);
        VERIFY_NEAR(show.puppet.y, 0.5 * 0.25, 1e-6);
        show.player.seek(3);
        VERIFY_NEAR(show.puppet.y, 0.5 * 0.75, 1e-6);
    }

    void rotationsTakeTheShortWayAndStayOfUnitLength()
    {
        Blending show;
        show.space.addPoint(compiled({still("rotation", aboutY(170))}), 0);
        show.space.addPoint(compiled({still("rotation", -aboutY(230))}), 1);
        show.space.setX(0.25);
        show.player.start();
        VERIFY_NEAR(distance(show.puppet.rotation, aboutY(185)), 0, 1e-4);
        VERIFY_NEAR(show.puppet.rotation.length(), 1, 2e-7);
    }

    void threadsGiveTheSameNumbers()
    {
        const auto swing = [](double length, float degrees) {
            return compiled({QuaternionChannel("Rotation")
                                 .node("arm")
                                 .key(0, {})
                                 .key(length, aboutX(degrees))});
        };
        const std::array clips{swing(1, 80), swing(0.6, -50)};
        const Rig rig = figure();
        const auto posesWith = [&](int threads) {
            const int usual = QThreadPool::globalInstance()->maxThreadCount();
            QThreadPool::globalInstance()->setMaxThreadCount(threads);
            HandDriver driver;
            std::deque<PoseTarget> bodies;
            QList<Pose> poses;
            for (int i = 0; i < 200; ++i) {
                auto *player = new ClipPlayer(&bodies.emplace_back(rig));
                auto *space = new BlendSpace(player);
                space->addPoint(clips[0], 0);
                space->addPoint(clips[1], 1);
                space->setX(i / 200.0);
                player->setTarget(&bodies.back());
                player->setClip(space);
                player->start();
                connect(
                    &bodies.back(), &PoseTarget::animated, &bodies.back(),
                    [&poses, body = &bodies.back()] {
                        if (QThread::currentThread() == body->thread())
                            poses.append(body->pose());
                    },
                    Qt::DirectConnection);
            }
            for (int frame = 0; frame < 20; ++frame)
                driver.step(16);
            QThreadPool::globalInstance()->setMaxThreadCount(usual);
            return poses;
        };
        const QList<Pose> alone = posesWith(1);
        QVERIFY(alone.size() >= 19LL * 200 && alone.last() != alone.first());
        QVERIFY(posesWith(8) == alone);
    }
};

CLIPKIT_TEST(BlendSpaceTest)
#include "blendspace_test.moc"
