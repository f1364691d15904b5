#include "poses.h"
#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/FollowPath>

#include <QtCore/QtMath>
#include <QtGui/QPainterPath>

using namespace ClipKit;
using namespace Testing;

class FollowPathTest : public QObject
{
    Q_OBJECT

    using Points = QList<QVector3D>;
    static constexpr QVector3D Up{0, 1, 0};

    static QVector3D place(const Snapshot &pose) { return pose.values[0].toVector3D(); }
    static QVector3D turned(const Snapshot &pose, QVector3D axis)
    {
        return pose.values[1].toQuaternion().normalized() * axis;
    }
    static QVector3D heading(const Snapshot &pose) { return turned(pose, {0, 0, -1}); }
    static double degreesBetween(QVector3D a, QVector3D b)
    {
        return qRadiansToDegrees(
            std::atan2(QVector3D::crossProduct(a, b).length(), QVector3D::dotProduct(a, b)));
    }
    static QList<Snapshot> fly(const PathMotion &motion, int steps = 1000)
    {
        const auto clip = followPath(motion);
        if (!clip)
            QTest::qFail(qPrintable(clip.errorString()), __FILE__, __LINE__);
        return clip ? posesOf(*clip, steps) : QList<Snapshot>(steps + 1, Snapshot{0, {{}, {}}});
    }
    static double speedAt(const QList<Snapshot> &poses, qsizetype i)
    {
        return (place(poses[i + 1]) - place(poses[i])).length()
            / (poses[i + 1].time - poses[i].time);
    }
    static double sharpestTurn(const QList<Snapshot> &poses)
    {
        double worst = 0;
        for (qsizetype i = 1; i < poses.size(); ++i)
            worst = std::max(worst, distance(poses[i - 1].values[1], poses[i].values[1]));
        return worst;
    }
    static Points ring(QVector3D first, QVector3D second, int count)
    {
        Points points;
        for (int i = 0; i < count; ++i)
            points.append(first * qCos(2 * M_PI * i / count) + second * qSin(2 * M_PI * i / count));
        return points;
    }
    /// The gaps are from 0.1 to 10.
    static Points unevenPoints()
    {
        return {{0, 0, 0},        {10, 0, 0}, {10.1F, 0, 0.02F}, {10.2F, 0.01F, 0.05F},
                {11, 0.3F, 0.5F}, {15, 3, 9}, {15, 3, 9.1F},     {9, 1, 17}};
    }

private slots:
    void speedIsConstantAndHeadingFollowsOnUnevenPoints_data() { addPlayerRows(); }
    void speedIsConstantAndHeadingFollowsOnUnevenPoints()
    {
        const auto poses = fly({.points = unevenPoints(), .endTime = 10}, 4000);
        double slowest = qInf();
        double fastest = 0;
        double astray = 0;
        for (qsizetype i = 1; i + 1 < poses.size(); ++i) {
            slowest = std::min(slowest, speedAt(poses, i));
            fastest = std::max(fastest, speedAt(poses, i));
            astray = std::max(
                astray,
                degreesBetween(heading(poses[i]), place(poses[i + 1]) - place(poses[i - 1])));
        }
        qInfo() << "speed spread" << fastest / slowest - 1 << "heading error" << astray;
        QVERIFY(fastest / slowest < 1.01);
        QVERIFY(astray < 0.5);
        for (const QVector3D point : unevenPoints()) {
            double nearest = qInf();
            for (const Snapshot &pose : poses) {
                if (place(pose).distanceToPoint(point) < 0.01)
                    nearest =
                        std::min<double>(nearest, point.distanceToLine(place(pose), heading(pose)));
            }
            QVERIFY(nearest < 1e-4 * 17);
        }
    }

    // The parabola z = x squared, whose arc length has a closed form.
    void aBezierIsFollowedByArcLength_data() { addPlayerRows(); }
    void aBezierIsFollowedByArcLength()
    {
        const auto arc = [](double x) {
            return x * std::hypot(1, 2 * x) / 2 + std::asinh(2 * x) / 4;
        };
        double worst = 0;
        for (const Snapshot &pose : fly({.points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 3}, {3, 0, 9}},
                                         .shape = PathShape::Bezier,
                                         .endTime = 2})) {
            const double x = place(pose).x();
            worst = std::max(worst, std::abs(place(pose).z() - x * x) / std::hypot(1, 2 * x));
            VERIFY_NEAR(arc(x), arc(3) * pose.time / 2, 9e-4);
            VERIFY_NEAR(degreesBetween(heading(pose), QVector3D(1, 0, 2 * x)), 0, 0.02);
        }
        qInfo() << "off the path by" << worst / 9 << "of its range";
        QVERIFY(worst < 9e-4);
    }

    void unevenPointsCauseNoLoopOrOvershoot()
    {
        const auto line = fly({.points = {{0, 0, 0}, {100, 0, 0}, {101, 0, 0}, {300, 0, 0}}});
        for (const Snapshot &pose : line)
            VERIFY_NEAR(place(pose).x(), 300 * pose.time, 1e-3);
        const auto hook = fly({.points = {{0, 0, 0}, {100, 0, 0}, {100, 0, 1}, {0, 0, 1}}}, 5000);
        for (qsizetype i = 1; i < hook.size(); ++i) {
            QVERIFY(place(hook[i]).x() < 100.25 && std::abs(place(hook[i]).z() - 0.5) < 2.5);
            if (hook[i].time < 0.49)
                QVERIFY(place(hook[i]).x() > place(hook[i - 1]).x());
        }
    }

    void aPolylineKeepsItsCornersAndLookAheadRoundsItsTurns()
    {
        PathMotion motion{.points = {{0, 0, 0}, {3, 0, 0}, {3, 0, 4}},
                          .shape = PathShape::Polyline,
                          .startTime = 1,
                          .endTime = 8};
        const auto clip = followPath(motion);
        QCOMPARE(clip->channels()[0].keyFrameCount(), 9);
        QCOMPARE(clip->channels()[1].keyFrameCount(), 12);
        QCOMPARE(clip->valueAt("Location", 0.5).toVector3D(), QVector3D(0, 0, 0));
        QCOMPARE(clip->valueAt("Location", 4).toVector3D(), QVector3D(3, 0, 0));
        VERIFY_NEAR(sharpestTurn(fly(motion)), 90, 1e-3);
        motion.lookAhead = 1;
        const auto poses = fly(motion, 800);
        QVERIFY(sharpestTurn(poses) < 1.2);
        VERIFY_NEAR(degreesBetween(heading(poses[350]), {1, 0, 1}), 0, 0.01);
        VERIFY_NEAR(degreesBetween(heading(poses[800]), {0, 0, 1}), 0, 0.01);
    }

    void easingSetsTheDistanceCovered()
    {
        for (int type = 0; type <= QEasingCurve::OutInBounce; ++type) {
            const QEasingCurve easing{QEasingCurve::Type(type)};
            const auto poses = fly({.points = {{0, 0, 0}, {3, 0, 0}, {3, 0, 7}},
                                    .shape = PathShape::Polyline,
                                    .easing = easing},
                                   500);
            for (const Snapshot &pose : poses.mid(1, 499)) {
                const double covered = 10 * easing.valueForProgress(float(pose.time));
                const QVector3D wanted(std::min(covered, 3.0), 0, std::max(covered - 3, 0.0));
                QVERIFY2(distance(pose.values[0], wanted) <= 7e-4 || pose.time == 0.5,
                         qPrintable(QString("easing %1 at %2").arg(type).arg(pose.time)));
            }
        }
    }

    void aLevelCircleLeansInwardsByAConstantAngle_data() { addPlayerRows(); }
    void aLevelCircleLeansInwardsByAConstantAngle()
    {
        const double speed = 2 * M_PI * 10 / 8;
        const double coordinated = qRadiansToDegrees(std::atan(speed * speed / 10 / 9.81));
        for (const auto &[count, way] : {std::pair{8, 10.0F}, {30, -10.0F}}) {
            double least = 90;
            double most = 0;
            for (const Snapshot &pose : fly({.points = ring({10, 0, 0}, {0, 0, way}, count),
                                             .closed = true,
                                             .endTime = 8,
                                             .banking = 1},
                                            500)) {
                const double lean = 90 - degreesBetween(turned(pose, Up), -place(pose));
                least = std::min(least, lean);
                most = std::max(most, lean);
            }
            qInfo() << "lean from" << least << "to" << most;
            VERIFY_NEAR(most, least, 0.05);
            VERIFY_NEAR(most, coordinated, 0.4);
        }
    }

    void aVerticalLoopHasNoFlip_data() { addPlayerRows(); }
    void aVerticalLoopHasNoFlip()
    {
        // From the bottom, and from where it is vertical.
        for (const Points &points :
             {ring({0, -5, 0}, {5, 0, 0}, 12), ring({5, 0, 0}, {0, 5, 0}, 12)}) {
            const auto poses = fly({.points = points, .closed = true, .endTime = 6, .banking = 1});
            qInfo() << "largest turn in a step" << sharpestTurn(poses);
            VERIFY_NEAR(sharpestTurn(poses), 0.36, 0.01);
            for (const Snapshot &pose : poses)
                VERIFY_NEAR(degreesBetween(turned(pose, {1, 0, 0}), turned(poses[0], {1, 0, 0})), 0,
                            0.01);
        }
    }

    void steepStretchesEndLevelWithoutAFlip()
    {
        const Points lift{{0, 0, 0},  {5, 0, 0},  {8, 3, 0}, {8, 9, 0},
                          {8, 15, 0}, {8, 18, 3}, {8, 18, 9}};
        Points corkscrew{{-10, 0, 0}};
        for (int i = 0; i <= 12; ++i)
            corkscrew.append(
                QVector3D(5 * qSin(M_PI * i / 6), 5 - 5 * qCos(M_PI * i / 6), 0.2 * i));
        corkscrew.append({10, 0, 2.4F});
        for (const Points &points : {lift, corkscrew}) {
            const auto poses = fly({.points = points});
            QVERIFY(sharpestTurn(poses) < 1);
            for (const Snapshot &pose : {poses.first(), poses.last()}) {
                VERIFY_NEAR(turned(pose, {1, 0, 0}).y(), 0, 1e-3);
                QVERIFY(turned(pose, Up).y() > 0.9);
            }
        }
        const auto rocket = fly({.points = {{0, 0, 0}, {0, 5, 0}}});
        VERIFY_NEAR(sharpestTurn(rocket), 0, 1e-6);
        VERIFY_NEAR(degreesBetween(heading(rocket[9]), Up), 0, 1e-3);
    }

    void aClimbingSpiralAndAnSBendStayUpright()
    {
        Points spiral;
        Points bends;
        for (int i = 0; i < 40; ++i) {
            spiral.append(QVector3D(qCos(i * 0.6), 0.3 * i, qSin(i * 0.6)));
            bends.append(QVector3D(i, 0.3 * qCos(i * 0.4), qSin(i * 0.7)));
        }
        for (const Snapshot &pose : fly({.points = spiral}) + fly({.points = bends})) {
            VERIFY_NEAR(turned(pose, {1, 0, 0}).y(), 0, 2e-4);
            QVERIFY(turned(pose, Up).y() > 0.8);
        }
    }

    void openEndsHaveNoJerk()
    {
        for (const double lookAhead : {0, 2}) {
            const auto poses = fly({.points = {{0, 0, 0}, {5, 1, 0}, {8, 2, 5}, {4, 0, 9}},
                                    .endTime = 5,
                                    .lookAhead = lookAhead,
                                    .banking = 1});
            const auto rate = [&](int i) {
                return distance(poses[i].values[1], poses[i + 1].values[1]);
            };
            for (const int i : {0, 1, 2, 996, 997, 998})
                VERIFY_NEAR(rate(i + 1), rate(i), 0.005);
        }
    }

    void anyClosedPathLoopsWithoutASeamOrAFlip()
    {
        for (quint32 seed = 0; seed < 40; ++seed) {
            RandomClips random(seed);
            const QQuaternion tilt = random.rotation();
            Points points = ring({10, 0, 0}, {0, 10, 0}, 5 + random.below(4));
            for (QVector3D &point : points)
                point = tilt * (point + random.rotation().vector() * 3);
            const auto clip = followPath({.points = points,
                                          .closed = true,
                                          .endTime = 10,
                                          .lookAhead = double(seed % 2),
                                          .banking = 1});
            VERIFY_OK(clip);
            const auto poses = posesOf(*clip, 2000);
            QCOMPARE(place(poses.last()), place(poses.first()));
            VERIFY_NEAR(distance(poses.last().values[1], poses.first().values[1]), 0, 1e-3);
            VERIFY_NEAR(speedAt(poses, 1999) / speedAt(poses, 0), 1, 1e-3);
            QVERIFY2(sharpestTurn(poses) < 3, qPrintable(QString::number(seed)));
        }
    }

    void anOrbitIsFourPointsAndLookAt()
    {
        for (const Snapshot &pose : fly({.points = {{5, 2, 0}, {0, 2, 5}, {-5, 2, 0}, {0, 2, -5}},
                                         .closed = true,
                                         .lookAt = QVector3D()})) {
            VERIFY_NEAR(std::hypot(place(pose).x(), place(pose).z()), 5, 0.002);
            VERIFY_NEAR(degreesBetween(heading(pose), -place(pose)), 0, 0.02);
            VERIFY_NEAR(turned(pose, {1, 0, 0}).y(), 0, 2e-4);
        }
    }

    void passingOverTheTargetEndsUpright()
    {
        const auto poses = fly({.points = {{-9, 2, 0}, {9, 2, 0}}, .lookAt = QVector3D()});
        QVERIFY(sharpestTurn(poses) < 1.5);
        QVERIFY(turned(poses.last(), Up).y() > 0.9);
    }

    void theObjectsOwnAxesCanBeAny()
    {
        PathMotion motion{.points = {{0, 0, 0}, {1, 1, 0}}, .forward = {2, 0, 0}, .up = {0, 0, 1}};
        VERIFY_NEAR(degreesBetween(turned(fly(motion)[5], {1, 0, 0}), {1, 1, 0}), 0, 1e-3);
        VERIFY_NEAR(degreesBetween(turned(fly(motion)[5], {0, 0, 1}), {0, 0, 1}), 0, 1e-3);
        motion.worldUp = Up;
        VERIFY_NEAR(degreesBetween(turned(fly(motion)[5], {0, 0, 1}), {-1, 1, 0}), 0, 1e-3);
        motion.orient = false;
        QCOMPARE(followPath(motion)->channels().size(), 1);
    }

    void aPainterPathLiesInItsPlane()
    {
        QPainterPath path({0, 3});
        path.lineTo(3, 3);
        path.cubicTo(4, 3, 5, 4, 5, 5);
        QCOMPARE(
            bezierPoints(path, PathPlane::XZ, {0, 7, 0}),
            (Points{{0, 7, 3}, {1, 7, 3}, {2, 7, 3}, {3, 7, 3}, {4, 7, 3}, {5, 7, 4}, {5, 7, 5}}));
        QCOMPARE(bezierPoints(path, PathPlane::XY).first(), QVector3D(0, 3, 0));
        QCOMPARE(bezierPoints(path, PathPlane::YZ)[3], QVector3D(0, 3, 3));
    }

    // Points on a tiny grid repeat, double back, stand vertical and put handles on their ends.
    void awkwardPointsGiveAFewFiniteKeysOrAnError()
    {
        int followed = 0;
        for (quint32 seed = 0; seed < 150; ++seed) {
            RandomClips random(seed);
            const auto point = [&] {
                return QVector3D(random.below(2), random.below(3), random.below(2));
            };
            PathMotion motion{.shape = PathShape(random.below(3)),
                              .closed = random.chance(0.5),
                              .endTime = random.scaleBetween(0.1, 100),
                              .easing = random.chance(0.2) ? random.easing() : QEasingCurve(),
                              .lookAhead = random.chance(0.3) ? random.scaleBetween(0.01, 20) : 0,
                              .banking = double(random.below(2))};
            for (int i = random.chance(0.5) ? 4 : 7; i > 0; --i)
                motion.points.append(point());
            if (random.chance(0.2))
                motion.lookAt = point();
            const auto clip = followPath(motion);
            const QString error = clip.errorString();
            QVERIFY2(clip || error.contains("lookAt lies on") || error.contains("no length"),
                     qPrintable(QString("seed %1: ").arg(seed) + error));
            for (const Channel &channel : clip->channels()) {
                QVERIFY2(channel.components()[0].keyFrames().size() < 1500,
                         qPrintable(QString("seed %1: %2 %3")
                                        .arg(seed)
                                        .arg(channel.name())
                                        .arg(channel.keyFrameCount())));
            }
            followed += clip.isOk();
        }
        QVERIFY(followed > 120);
    }

    void repeatedPointsChangeNothing()
    {
        const Points square = ring({1, 0, 0}, {0, 0, 1}, 4);
        const Points repeated{square[0], square[1], square[1], square[2], square[3], square[0]};
        QCOMPARE(*followPath({.points = repeated, .closed = true}),
                 *followPath({.points = square, .closed = true}));
    }

    void badInputIsRefused()
    {
        const Points line{{0, 0, 0}, {4, 0, 0}};
        const auto error = [](const PathMotion &motion) {
            return followPath(motion).errorString();
        };
        VERIFY_CONTAINS(error({.points = {{1, 2, 3}}}), "at least two points, but has 1");
        VERIFY_CONTAINS(error({.points = {{1, 2, 3}, {1, 2, 3}}}), "no length");
        VERIFY_CONTAINS(error({.points = {{0, 0, 0}, {NAN, 0, 0}}}), "point 1 is not finite");
        VERIFY_CONTAINS(error({.points = line, .shape = PathShape::Bezier}), "three more");
        VERIFY_CONTAINS(error({.points = line, .startTime = 2}), "must be after startTime");
        VERIFY_CONTAINS(error({.points = line, .forward = -Up}), "forward is parallel to up");
        VERIFY_CONTAINS(error({.points = line, .up = {}}), "up must be finite and not zero");
        VERIFY_CONTAINS(error({.points = line, .lookAhead = -1}), "lookAhead is -1");
        VERIFY_CONTAINS(error({.points = line, .banking = qQNaN()}), "banking is nan");
        VERIFY_CONTAINS(error({.points = line, .lookAt = QVector3D(1.3F, 0, 0)}),
                        "lies on the path");
        VERIFY_CONTAINS(error({.points = line, .tolerance = {.value = -1}}), "tolerance is -1");
        VERIFY_NEAR(sharpestTurn(fly({.points = line, .lookAt = line.last()})), 0, 1e-3);
    }
};

CLIPKIT_TEST(FollowPathTest)
#include "followpath_test.moc"
