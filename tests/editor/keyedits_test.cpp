#include "clip/tracks.h"
#include "editorfixtures.h"
#include "support/randomclips.h"

class KeyEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRetypedTurnLosesItsSpinHoweverItsKeysHaveFared_data()
    {
        QTest::addColumn<QString>("fate");
        for (const char *fate : {"eased", "retimed", "reopened", "renamed"})
            QTest::newRow(fate) << fate;
    }

    void aRetypedTurnLosesItsSpinHoweverItsKeysHaveFared()
    {
        QFETCH(QString, fate);
        ClipDocument document;
        document.reset({{turnChannel({{}, {}})}});
        document.select({{Y, {0}}});
        if (fate == "eased")
            document.setEasing(QEasingCurve::InQuad);
        document.select({{Y, {1}}});
        QVERIFY(document.setKeyValues(360));
        document.selectAll();
        if (fate == "retimed")
            QVERIFY(document.scaleKeys(2, 0));
        if (fate == "renamed")
            QVERIFY(document.renameClip("Other"));
        if (fate == "reopened")
            document.reset(readClipData(*writeClipData({document.clips()}, ClipFormat::Native),
                                        ClipFormat::Native)
                               ->clips);
        document.select({{Y, {document.curves()[Y].keyCount() - 1}}});
        QVERIFY(document.setKeyValues(40));
        VERIFY_NEAR(angleBetween(document.clip().valueAt("Rotation", document.length() / 2),
                                 {0, fate == "eased" ? 10.0F : 20.0F, 0}),
                    0, 0.01);
    }

    void reversedKeysPlayBackwardsAndScaledOnesKeepTheirShape()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.select({{X, {0}}});
        document.setEasing(QEasingCurve::OutBounce);
        document.select({{X, {2}}, {Y, {1}}});
        document.moveHandles(document.selection(), {Side::Right, 4, 0.6, true});
        document.select({{Z, {1}}});
        document.setInterpolation(Interpolation::Linear);
        document.moveKeys(0.4, 0);
        const AnimationClip before = document.clip();
        document.selectAll();
        QVERIFY(document.reverseKeys());
        QCOMPARE(document.selectedKeyCount(), 12);
        QVERIFY(document.scaleValues(-2, 1));
        for (double time = 0; time <= 3; time += 0.07) {
            for (int axis = 0; axis < 3; ++axis)
                VERIFY_NEAR(document.clip().valueAt("Location", time)[axis],
                            1 - 2 * (before.valueAt("Location", 3 - time)[axis] - 1), 1e-4);
        }
    }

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
        QVERIFY(document.paste());
        QCOMPARE(document.clip().valueAt("Location", 2, "Left").toVector3D(), QVector3D(1, 2, 3));
    }

    void pastingOneCurveMakesItsWholeChannel()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.select({{Y, {1, 2}}});
        QVERIFY(document.copy() && document.addClip("Empty") && document.paste());
        QCOMPARE(document.clip().valueAt("Location", 0).toVector3D(), QVector3D(1, 7, -3));
        QCOMPARE(document.clip().valueAt("Location", 1).toVector3D(), QVector3D(1, 6, -3));

        document.reset({{channelFromArrays("Location", ChannelType::Number, {0}, {1})}});
        QVERIFY(!document.paste());
        VERIFY_CONTAINS(document.errorString(), "another type");
    }

    void aTypedTurnIsPlayedAsTyped_data()
    {
        QTest::addColumn<int>("axis");
        QTest::addColumn<double>("degrees");
        QTest::addColumn<int>("timing");
        for (const int axis : {0, 1, 2}) {
            for (const double degrees : {170.0, 180.0, 270.0, 360.0, -360.0, 1000.0}) {
                for (const int timing : {0, 1, 2})
                    QTest::addRow("%d by %g, %d", axis, degrees, timing)
                        << axis << degrees << timing;
            }
        }
    }

    void aTypedTurnIsPlayedAsTyped()
    {
        QFETCH(int, axis);
        QFETCH(double, degrees);
        QFETCH(int, timing);
        ClipDocument document;
        document.reset({{turnChannel({{}, {}})}});
        const CurveId id{0, axis};
        document.select({{id, {0}}});
        if (timing == 2)
            document.setEasing(QEasingCurve::InQuad);
        else
            document.setInterpolation(Interpolation(timing));
        document.select({{id, {1}}});
        QVERIFY(document.setKeyValues(degrees));
        VERIFY_NEAR(document.curves()[id].keyValue(document.selection()[id][0]), degrees, 1e-3);

        // Add up what is played, a little at a time.
        double turned = 0;
        for (int i = 1; i <= 500; ++i) {
            const auto at = [&](int step) {
                return document.clip().valueAt("Rotation", step / 500.0).toQuaternion();
            };
            const QQuaternion step = at(i) * at(i - 1).conjugated();
            turned += qRadiansToDegrees(2 * std::atan(step.vector()[axis] / step.scalar()));
            if (i == 250 && timing > 0)
                VERIFY_NEAR(turned, degrees * (timing == 1 ? 0.5 : 0.25), 0.01);
        }
        VERIFY_NEAR(turned, degrees, 0.01);
    }

    void aTurnTypedOnTheFirstKeyStaysAndIsUndone()
    {
        ClipDocument document;
        document.reset({{turnChannel({{}, {}})}});
        document.select({{Y, {0}}});
        QVERIFY(document.setKeyValues(360));
        VERIFY_NEAR(document.curves()[Y].valueAt(0), 360, 1e-3);
        VERIFY_NEAR(document.curves()[Y].valueAt(1), 0, 1e-3);
        document.undo();
        QCOMPARE(document.curves()[Y].valueAt(0), 0);
        QVERIFY(!document.setKeyValues(1e9));
    }

    void aTurnTypedAgainReplacesTheOldOne()
    {
        Channel still = turnChannel({{}, {}, {}});
        still.setInterpolation(Interpolation::Linear);
        ClipDocument document;
        document.reset({{still}});
        document.select({{Y, {1}}});
        for (const double degrees : {360, 45, -1000, 200, 720, 0}) {
            QVERIFY(document.setKeyValues(degrees));
            ClipDocument fresh;
            fresh.reset({{still}});
            fresh.select({{Y, {1}}});
            QVERIFY(fresh.setKeyValues(degrees));
            QCOMPARE(timesOf(document, Y), timesOf(fresh, Y));
            QVERIFY(document.selection() == fresh.selection());
            for (const double time : {0.5, 1.5})
                VERIFY_NEAR(document.curves()[Y].valueAt(time), degrees / 2, 0.01);
        }
        QCOMPARE(timesOf(document, Y), QList<float>({0, 1, 2}));

        // Keys that were typed stay, also where a turn would have put its own, or once did.
        QVERIFY(document.setKeyValues(360));
        document.select({{Y, {2}}});
        QVERIFY(document.setKeyValues(180));
        document.select({{Y, {4}}});
        QVERIFY(document.setKeyValues(170));
        QCOMPARE(timesOf(document, Y).first(4), QList<float>({0, 0.25, 0.5, 1}));
        document.reset({{turnChannel({{0, 0, 0}, {0, 90, 0}, {0, 180, 0}})}});
        document.select({{Y, {2}}});
        QVERIFY(document.setKeyValues(170));
        QCOMPARE(timesOf(document, Y), QList<float>({0, 1, 2}));

        QVERIFY(!document.setEasing(QEasingCurve::InQuad));
        VERIFY_CONTAINS(document.errorString(), "the key before");
    }

    void anAnglesFalloffLeavesTheOtherAngles()
    {
        ClipDocument document;
        document.reset({{turnChannel({{-30, 0, -70}, {0, 0, -70}, {30, 0, -70}})}});
        document.setFalloff(60);
        document.select({{Z, {1}}});
        QVERIFY(document.moveKeys(0, 60));
        for (const qsizetype key : {0, 2}) {
            VERIFY_NEAR(document.curves()[X].keyValue(key), key ? 30 : -30, 1e-3);
            VERIFY_NEAR(document.curves()[Y].keyValue(key), 0, 1e-3);
            VERIFY_NEAR(document.curves()[Z].keyValue(key), -40, 1e-3);
        }
    }

    void aFalloffHasNoCornersWhateverTheKeysWere()
    {
        for (const auto &angles : {QList<QVector3D>(1), QList<QVector3D>(3)}) {
            for (const auto interpolation : {Interpolation::Bezier, Interpolation::Linear}) {
                ClipDocument document;
                document.reset({{turnChannel(angles)}});
                document.setLength(2);
                document.selectAll();
                document.setInterpolation(interpolation);
                document.setFalloff(12);
                document.setCurrentTime(0.5);
                QVERIFY(document.setKey("Rotation",
                                        ChannelValue(QQuaternion::fromEulerAngles(0, 0, 60))));
                // A triangle would be 6° off.
                for (int frame = -14; frame <= 14; ++frame) {
                    const double way = std::min(1.0, std::abs(frame) / 12.0);
                    VERIFY_NEAR(document.curves()[Z].valueAt(0.5 + frame / 30.0),
                                30 + 30 * std::cos(way * M_PI), 1);
                }
            }
        }
    }

    void aStillChannelOfStepsGetsASmoothKey()
    {
        for (const QString name : {"Location", "Visible"}) {
            const bool moves = name == "Location";
            Channel still = moves
                ? channelFromArrays(name, ChannelType::Vector3D, {0, 2}, {0, 0, 0, 0, 0, 0})
                : channelFromArrays(name, ChannelType::Number, {0, 2}, {0, 0});
            still.setInterpolation(Interpolation::Constant);
            ClipDocument document;
            document.reset({{still}});
            document.setCurrentTime(1);
            QVERIFY(document.setKey(name, moves ? ChannelValue(QVector3D(1, 0, 0)) : 1.0));
            VERIFY_NEAR(document.clip().valueAt(name, 0.5)[0], moves ? 0.5 : 0, 0.2 * moves);
        }
    }

    void aChangeOfValueFallsOffAsACosine()
    {
        QList<KeyFrame> keys;
        for (int frame = 0; frame <= 60; ++frame)
            keys.append({frame / 30.0, double(frame), Interpolation::Linear});
        for (const bool byMoving : {true, false}) {
            ClipDocument document;
            document.reset({{Channel("x", {ChannelComponent("", keys)})}});
            document.setFalloff(10);
            document.setCurrentTime(1);
            document.select({{X, {30}}});
            QVERIFY(byMoving ? document.moveKeys(0, 4) : document.setKey("x", ChannelValue(34.0)));
            QCOMPARE(keysOf(document, X).size(), keys.size());
            for (int frame = 0; frame <= 60; ++frame) {
                const double way = std::min(1.0, std::abs(frame - 30) / 10.0);
                VERIFY_NEAR(keysOf(document, X)[frame].value(),
                            frame + 2 + 2 * std::cos(way * M_PI), 1e-4);
            }
        }
    }

    void aFalloffAmongFewKeysLeavesTheRestAlone()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.setFalloff(6);
        document.setCurrentTime(1.5);
        QVERIFY(document.setKey("Location", ChannelValue(QVector3D(9, 9, 9))));
        QCOMPARE(document.clip().valueAt("Location", 1.5)[1], 9);
        for (const double time : {0.5, 1.1, 1.29, 1.71, 2.5})
            VERIFY_NEAR(document.clip().valueAt("Location", time)[1],
                        hopClip().valueAt("Location", time)[1], 1e-5);
    }

    void aClipGrowsWithItsKeysUnlessItWasCutShort()
    {
        for (const double length : {4, 2}) {
            ClipDocument document;
            document.reset({hopClip()});
            document.setLength(length);
            document.addKey(X, 5, 0);
            QCOMPARE(document.length(), length == 4 ? 5 : 2);
        }
    }
};

CLIPKIT_TEST(KeyEditsTest)
#include "keyedits_test.moc"
