#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/stage.h"
#include "support/testing.h"

#include <ClipKit/ClipData>

#include <Qt3DAnimation/QChannel>

using namespace ClipKit;
using namespace Testing;

class RandomPlaybackTest : public QObject
{
    Q_OBJECT

    static QList<AnimationClip> randomClips(int count)
    {
        const int firstSeed = qEnvironmentVariableIntValue("CLIPKIT_SEED");
        QList<AnimationClip> clips;
        for (int seed = firstSeed; seed < firstSeed + count; ++seed)
            clips.append(RandomClips(quint32(seed)).clip());
        return clips;
    }

    /// Every key as it was written.
    static Qt3DAnimation::QAnimationClipData plainCopy(const AnimationClip &clip)
    {
        const Channel &source = clip.channels().first();
        Qt3DAnimation::QChannel channel(source.name());
        for (const ChannelComponent &component : source.components()) {
            Qt3DAnimation::QChannelComponent copy;
            for (const KeyFrame &key : component.keyFrames())
                copy.appendKeyFrame(
                    Qt3DAnimation::QKeyFrame(key.coords(), *key.leftHandle(), *key.rightHandle()));
            channel.appendChannelComponent(copy);
        }
        Qt3DAnimation::QAnimationClipData data;
        data.appendChannel(channel);
        return data;
    }

private slots:
    void everyRandomCurvePlaysWithinTolerance()
    {
        WarningLog log;
        const QList<AnimationClip> clips = randomClips(2400);
        QList<double> errors;
        for (qsizetype first = 0; first < clips.size(); first += 600) // Qt 3D's cost is quadratic
            errors += worstErrorsOnAnimators(clips.mid(first, 600), 48);
        for (qsizetype i = 0; i < clips.size(); ++i) {
            if (errors[i] > 1)
                qInfo() << "clip" << i << "is off by" << errors[i] << "tolerances";
        }
        const double worst = *std::max_element(errors.begin(), errors.end());
        qInfo() << "worst error, in tolerances:" << worst;
        QVERIFY(worst <= 1);
        QCOMPARE(log.take().mid(0, 3), QStringList());
    }

    // Only curves that Qt 3D can be given key for key, so that each failure is its own.
    void aPlainCopyOfTheKeysFailsTheSameCheck()
    {
        QList<AnimationClip> clips;
        for (const AnimationClip &clip : randomClips(6000)) {
            const Channel &channel = clip.channels().first();
            const auto hasHandles = [](const ChannelComponent &component) {
                return std::ranges::all_of(component.keyFrames(), [](const KeyFrame &key) {
                    return key.leftHandle() && key.rightHandle();
                });
            };
            if (std::ranges::all_of(channel.components(), hasHandles)
                && channel.interpolation() == Interpolation::Bezier
                && channel.preExtrapolation() == Extrapolation::Hold
                && channel.type() != ChannelType::Color && clip.length() > 0
                && !clip.explicitLength())
                clips.append(clip);
        }
        QVERIFY(clips.size() > 100);
        WarningLog log;
        const auto failures = std::ranges::count_if(worstErrorsOnAnimators(clips, 48, plainCopy),
                                                    [](double error) { return error > 1; });
        log.take();
        qInfo() << failures << "of" << clips.size() << "plain copies are out of tolerance";
        QVERIFY(failures > clips.size() / 10);
    }

    void raisingLoweredDataGivesTheSameCurves()
    {
        const QList<AnimationClip> clips = randomClips(400);
        for (const AnimationClip &clip : clips) {
            const auto raised = fromClipData(*toClipData(clip));
            VERIFY_OK(raised);
            QCOMPARE(raised->channels().size(), 1);
            Channel channel = raised->channels().first();
            channel.setType(clip.channels().first().type()); // Qt 3D's data has no types
            const double error =
                Accuracy(clip.channels().first(), clip.length()).worstErrorOf(channel);
            QVERIFY2(
                error <= 1,
                qPrintable(QString("clip %1: %2 tolerances").arg(clips.indexOf(clip)).arg(error)));
        }
    }
};

CLIPKIT_TEST(RandomPlaybackTest)
#include "randomplayback_test.moc"
