#include "support/accuracy.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/TypedKeys>

using namespace ClipKit;
using namespace Testing;

class TypedKeysTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersThatAFloatCannotHoldAreReported()
    {
        const auto remarkOn = [](const QList<double> &times, const QList<double> &values) {
            const Diagnostics found =
                channelFromArrays("x", ChannelType::Number, times, values).validate();
            return hasErrors(found) ? "an error" : found.value(0).message;
        };
        VERIFY_CONTAINS(remarkOn({0, 1}, {5411234.26, 5411299.74}),
                        "subtract an origin of 5411230");
        VERIFY_CONTAINS(remarkOn({1e6, 1e6 + 0.01}, {0, 1}), "held only to within");
        QCOMPARE(remarkOn({0, 0.1, 0.1 + 1e-9}, {0.1, 1234.5678, 1.0 / 3}), "");
    }

    void keysLandOnTheUnionOfTimesWithTheCurvesUnchanged()
    {
        const Channel thin(
            "a",
            {ChannelComponent("X", {{{0, 0}, {-1, 0}, {0.7F, 4}}, {{2, 1}, {1.1F, -2}, {3, 1}}}),
             ChannelComponent("Y", {{0.5, 1, Interpolation::Linear}, {1.25, 3}, {3, 0}})});
        const auto keys = typedKeys(thin);
        VERIFY_OK(keys);
        QList<double> times;
        for (const ChannelKey &key : *keys)
            times.append(key.time);
        QCOMPARE(times, (QList<double>{0, 0.5, 1.25, 2, 3}));
        const Channel typed = channelFromKeys("a", ChannelType::Vector2D, *keys);
        for (int i = 0; i <= 350; ++i)
            VERIFY_NEAR(distance(typed.valueAt(i / 100.0), thin.valueAt(i / 100.0)), 0, 1e-6);
    }

    void aRotationThatChangesSignKeepsTurningTheSameWay()
    {
        const auto component = [](const char *name, double from, double to, Interpolation last) {
            KeyFrame negated(1, -to, last);
            negated.setOutTangent(from - to);
            return ChannelComponent(
                name, {{0, from, Interpolation::Linear}, {1, to, Interpolation::Linear}, negated});
        };
        using enum Interpolation; // X differs in it, so that the keys are not typed ones already
        Channel thin("Rotation", ChannelType::Quaternion,
                     {component("W", 1, 0.8, Bezier), component("X", 0, 0, Linear),
                      component("Y", 0, 0, Bezier), component("Z", 0, 0.6, Bezier)});
        thin.setPostExtrapolation(Extrapolation::Extend);
        const auto keys = typedKeys(thin);
        VERIFY_OK(keys);
        Channel typed = channelFromKeys("Rotation", ChannelType::Quaternion, *keys);
        typed.setPostExtrapolation(Extrapolation::Extend);
        QVERIFY(distance(thin.valueAt(1.5), thin.valueAt(1)) > 10);
        VERIFY_NEAR(distance(typed.valueAt(1.5), thin.valueAt(1.5)), 0, 0.01);
    }

    void typedKeysComeBackAsTheyWent()
    {
        QList<ChannelKey> keys{{0, QVector2D(1, 2), Interpolation::Linear}, {1, QVector2D(3, 4)}};
        keys[1].inTangent = QVector2D(1, -1);
        keys[1].inWeight = QVector2D(0.25, 0.5);
        QCOMPARE(*typedKeys(channelFromKeys("a", ChannelType::Vector2D, keys)), keys);
    }

    void randomChannelsKeepTheirCurvesAsTypedKeys()
    {
        for (quint32 seed = 0; seed < 1500; ++seed) {
            const AnimationClip clip = RandomClips(seed).clip();
            const Channel &thin = clip.channels().first();
            const auto shared = withSharedKeyTimes(thin, {}, clip.length());
            VERIFY_OK(shared);
            Channel typed = channelFromKeys("a", thin.type(), *typedKeys(thin, {}, clip.length()));
            typed.setInterpolation(shared->interpolation());
            typed.setPreExtrapolation(shared->preExtrapolation());
            typed.setPostExtrapolation(shared->postExtrapolation());
            const double error = Accuracy(thin, clip.length()).worstErrorOf(typed, 60);
            QVERIFY2(error <= 1,
                     qPrintable(QString("seed %1: %2 tolerances").arg(seed).arg(error)));
        }
    }
};

CLIPKIT_TEST(TypedKeysTest)
#include "typedkeys_test.moc"
