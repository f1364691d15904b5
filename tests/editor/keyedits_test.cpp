#include "clip/tracks.h"
#include "editorfixtures.h"
#include "support/randomclips.h"

class KeyEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void keysStopTogetherAtZeroAndTakeTheirHandlesAlong()
    {
        ClipDocument document;
        document.reset({{Channel(
            "x", {ChannelComponent("", {KeyFrame({1, 0}, {0.5, 0}, {1.5, 2}), KeyFrame(3, 1)})})}});
        document.selectAll();
        QVERIFY(document.moveKeys(-5, 1));
        QCOMPARE(timesOf(document, X), QList<float>({0, 2}));
        QCOMPARE(*keysOf(document, X)[0].rightHandle(), QVector2D(0.5, 3));
    }

    void scalingStretchesTheWholeShape()
    {
        for (quint32 seed = 0; seed < 100; ++seed) {
            RandomClips random(seed, {0.2, 2, 1});
            const Channel before = random.channel("x", ChannelType::Number);
            ClipDocument document;
            QVERIFY(document.reset({{before}}));
            document.selectAll();
            QVERIFY(document.scaleKeys(2, 0));
            const double tolerance = Internal::absoluteTolerance(before, {});
            for (int i = 0; i < 20; ++i) {
                const double time = random.between(before.startTime(), before.endTime());
                VERIFY_NEAR(document.clip().valueAt("x", 2 * time)[0], before.valueAt(time)[0],
                            tolerance);
            }
        }
    }

    void insertingAKeyKeepsAnyCurvesShape()
    {
        for (quint32 seed = 0; seed < 600; ++seed) {
            RandomClips random(seed, {0.2, 2, 1});
            const bool rotation = seed % 3 == 0;
            const Channel before =
                random.channel("c", rotation ? ChannelType::Quaternion : ChannelType::Number);
            ClipDocument document;
            QVERIFY(document.reset({{before}}));
            const bool outside = !rotation && seed % 4 == 0;
            const double time = outside ? random.between(0, before.endTime() + 2)
                                        : random.between(before.startTime(), before.endTime());
            if (!document.insertKeys({X}, time)) {
                QVERIFY(time < before.startTime() || time > before.endTime());
                VERIFY_CONTAINS(document.errorString(), "would change the cycle");
                continue;
            }
            QCOMPARE(document.selectedKeyCount(), 1);

            const Channel after = document.clip().channels()[0];
            QVERIFY(before.startTime() == before.endTime()
                    || after.keyFrameCount() > before.keyFrameCount());
            const double tolerance = Internal::absoluteTolerance(before, {});
            for (int i = 0; i < 60; ++i) {
                const double at = random.between(0, before.endTime() + 3);
                const double error = Internal::distanceBetween(
                    after.valueAt(at).numbers(), before.valueAt(at).numbers(), rotation);
                QVERIFY2(
                    error <= tolerance,
                    qPrintable(QString::asprintf("seed %u: off by %g of %g at %g s, key at %g s, ",
                                                 seed, error, tolerance, at, time)
                               + QDebug::toString(before)));
            }
        }
    }

    void deletingEveryKeyLeavesAValidClip()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.selectCurves({X});
        QVERIFY(document.deleteKeys());
        QCOMPARE(timesOf(document, X), QList<float>{0});
        document.selectCurves({X});
        QVERIFY(!document.deleteKeys());
        VERIFY_CONTAINS(document.errorString(), "needs a key");
        document.selectAll();
        QVERIFY(document.deleteKeys());
        QVERIFY(document.clip().channels().isEmpty());
        document.undoStack()->setIndex(0);
        QCOMPARE(document.clip(), hopClip());
    }

    void anglesMeanWhatTheyDoInQt()
    {
        RandomClips random(1);
        for (int i = 0; i < 300; ++i) {
            const double pitch = i % 10 == 0 ? (i % 20 == 0 ? 90 : -90) : random.between(-400, 400);
            const Angles angles{pitch, random.between(-400, 400), random.between(-400, 400)};
            const QVector3D degrees{float(angles[0]), float(angles[1]), float(angles[2])};
            VERIFY_NEAR(
                angleBetween({ChannelType::Quaternion, rotationOf(angles).numbers()}, degrees), 0,
                1e-3);
            const Angles back = anglesOf(rotationOf(angles), angles);
            for (size_t axis = 0; axis < 3; ++axis)
                VERIFY_NEAR(back[axis], angles[axis], 1e-6);
        }
    }

    void angleCurvesRunOnPastHalfATurn()
    {
        ClipDocument document;
        Channel tumble = turnChannel({{0, 0, 0}, {120, 0, 0}, {240, 0, 0}, {360, 0, 0}});
        tumble.setInterpolation(Interpolation::Linear);
        document.reset({{tumble}});
        for (int tenth = 0; tenth <= 30; ++tenth) {
            VERIFY_NEAR(document.curves()[X].valueAt(tenth / 10.0), 12 * tenth, 1e-3);
            VERIFY_NEAR(document.curves()[Y].valueAt(tenth / 10.0), 0, 1e-3);
        }
    }

    void anAnglesHandleSetsItsRateAndLeavesTheOthers()
    {
        ClipDocument document;
        document.reset({{turnChannel({{0, 0, 0}, {20, 40, 10}, {30, 100, -20}})}});
        const auto rates = [&document](int direction) {
            const auto at = [&](double time) {
                return document.clip().valueAt("Rotation", time).toQuaternion().toEulerAngles();
            };
            return (at(1 + direction * 0.002) - at(1)) / float(direction * 0.002);
        };
        const QVector3D before = rates(1);
        QVERIFY(document.moveHandles({{Y, {1}}}, {.slope = -30}));
        for (const int direction : {-1, 1}) {
            VERIFY_NEAR(rates(direction).y(), -30, 1);
            VERIFY_NEAR(rates(direction).x(), before.x(), 0.5);
            VERIFY_NEAR(rates(direction).z(), before.z(), 0.5);
        }
    }

    void aRotationsKeysMoveInTimeAsOne()
    {
        ClipDocument document;
        document.reset({{turnChannel({{0, 0, 0}, {20, 40, 10}})}});
        document.setShowsAngles(false);
        document.select({{{0, 3}, {1}}});
        QVERIFY(document.moveKeys(0.5, 0));
        for (const CurveId id : document.curves().ids())
            QCOMPARE(timesOf(document, id), QList<float>({0, 1.5}));
    }

    void keysOfOneNodePasteOntoTheSelectedNode()
    {
        ClipDocument document;
        document.setKey("Location", ChannelValue(QVector3D()), "Right");
        document.setKey("Location", ChannelValue(QVector3D(1, 2, 3)), "Left");
        QVERIFY(document.copy());
        document.selectNode("Right");
        document.setCurrentTime(2);
        QVERIFY(document.paste());
        QCOMPARE(document.clip().valueAt("Location", 2, "Right").toVector3D(), QVector3D(1, 2, 3));
        QCOMPARE(timesOf(document, X), QList<float>({0, 2}));

        document.addClip("Empty");
        QVERIFY(!document.paste());
        VERIFY_CONTAINS(document.errorString(), "\"Location\" of node \"Left\"");
    }
};

CLIPKIT_TEST(KeyEditsTest)
#include "keyedits_test.moc"
