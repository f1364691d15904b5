#include "editorfixtures.h"
#include "support/randomclips.h"

namespace {

void selectAtRandom(ClipDocument &document, RandomClips &random)
{
    Selection keys;
    const double share = random.between(0.05, 0.6);
    for (const CurveId id : document.curves().ids()) {
        for (qsizetype i = 0; random.chance(0.8) && i < document.curves()[id].keyCount(); ++i) {
            if (random.chance(share))
                keys[id].append(i);
        }
    }
    document.select(keys);
}

/// Many of these are refused, which must do no harm either.
void editAtRandom(ClipDocument &document, RandomClips &random)
{
    const QList<CurveId> all = document.curves().ids();
    const CurveId id = all.value(random.below(int(all.size()) + 1));
    const double time = document.nearestFrame(random.between(0, 6));
    const double amount = random.between(-2, 2);
    const int marker = random.below(3);
    document.setCurrentTime(time);
    const QList<std::function<void()>> edits{
        [&] { document.moveKeys(document.nearestFrame(amount), 0); },
        [&] { document.moveKeys(amount, random.between(-50, 50)); },
        [&] { document.scaleKeys(random.scaleBetween(0.3, 2), time); },
        [&] { document.snapKeys(); },
        [&] { document.addKey(id, time, amount); },
        [&] { document.insertKeys({id}, time); },
        [&] {
            document.setKey("Rotation", ChannelValue(random.rotation()), QString::number(marker));
        },
        [&] { document.setKey("opacity", ChannelValue(amount), QString::number(marker)); },
        [&] { document.deleteKeys(); },
        [&] { document.copy(); },
        [&] { document.paste(); },
        [&] {
            document.moveHandles(
                document.selection(),
                {Side(random.below(2)), amount, random.between(0, 1), random.chance(0.3)});
        },
        [&] { document.setHandleKind(HandleKind(random.below(5))); },
        [&] { document.setInterpolation(Interpolation(random.below(3))); },
        [&] { document.setEasing(random.easing()); },
        [&] {
            document.setExtrapolation({id}, Side(random.below(2)), Extrapolation(random.below(5)));
        },
        [&] { document.simplify({id}, {0.05, 2}); },
        [&] { document.addMarker({}, time); },
        [&] {
            random.chance(0.5) ? document.moveMarker(marker, time)
                               : document.renameMarker(marker, QString::number(time));
        },
        [&] { document.removeMarker(marker); },
        [&] { random.chance(0.5) ? document.setLength(time) : document.resetLength(); },
        [&] { document.setShowsAngles(!document.showsAngles()); },
        [&] { random.chance(0.7) ? document.duplicateClip() : document.removeClip(); },
        [&] { document.setClipIndex(random.below(int(document.clips().size()))); },
    };
    edits[random.below(int(edits.size()))]();
}

/// Angles are carried over from edit to edit, so they could go stale.
bool anglesMatchTheirKeys(const CurveSet &curves)
{
    return std::ranges::all_of(curves.ids(), [&curves](CurveId id) {
        const Curve &curve = curves[id];
        for (qsizetype i = 0; curve.isAngle() && i < curve.keyCount(); ++i) {
            const auto key = Internal::Rotation::of(curve.track().keyValue(i));
            if (!(rotationOf(curve.keyAngles(i)).angleTo(key) < 1e-4))
                return false;
        }
        return true;
    });
}

} // namespace

class RandomEditsTest : public QObject
{
    Q_OBJECT

private slots:
    void fiveHundredEditsUndoAndRedoExactly_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void fiveHundredEditsUndoAndRedoExactly()
    {
        QFETCH(int, seed);
        RandomClips random(quint32(seed), {0.05, 1, 1});
        ClipDocument document;
        QVERIFY(document.reset({random.clip(5), random.clip(4)}));
        QList<QList<AnimationClip>> history{document.clips()};
        while (history.size() <= 500) {
            selectAtRandom(document, random);
            editAtRandom(document, random);
            const Diagnostics faults = document.clip().validate();
            QVERIFY2(!hasErrors(faults), qPrintable(errorString(faults)));
            if (document.undoStack()->count() == history.size())
                history.append(document.clips());
            QCOMPARE(document.undoStack()->count(), history.size() - 1);
            QVERIFY(document.clips() == history.last());
            QVERIFY(anglesMatchTheirKeys(document.curves()));
        }
        for (qsizetype step = 499; step >= 0; --step) {
            document.undo();
            QVERIFY2(document.clips() == history[step], qPrintable(document.redoText()));
        }
        QVERIFY(!document.isModified());
        for (qsizetype step = 1; step <= 500; ++step) {
            document.redo();
            QVERIFY2(document.clips() == history[step], qPrintable(document.undoText()));
        }
    }
};

CLIPKIT_TEST(RandomEditsTest)
#include "randomedits_test.moc"
