#include "ClipKit/clip/clip.h"
#include "porting/nestingrules.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Motion>

using namespace Testing;

/// Random nested clips against the rules, in C++, in QML and on Qt 3D's own animator.
class RandomNestingTest : public QObject
{
    Q_OBJECT

    static constexpr int SampleCount = 60;

    QList<double> shuffledTimes(double end)
    {
        QList<double> times(SampleCount);
        for (double &time : times)
            time = m_random.bounded(std::max(end, 1e-3));
        return times;
    }

    /// The rules' clips, nested by QML.
    static void fill(QmlScene &scene, const RandomNesting &nesting)
    {
        QVariantList parts;
        for (const ClipKit::NestedClip &part : nesting.parts()) {
            parts.append(QVariantMap{{"value", QVariant::fromValue(part.clip)},
                                     {"at", part.at},
                                     {"from", part.from},
                                     {"to", part.to},
                                     {"playbackRate", part.playbackRate},
                                     {"loops", part.loops},
                                     {"fadeIn", part.fadeIn}});
        }
        scene.root()->setProperty("parts", parts);
        scene.run("outer.channels = parts.map(own => part.createObject(outer, own));"
                  "outer.valueAt('v', 0)");
    }

    static constexpr const char *Scene = R"(import QtQuick; import ClipKit
        Item {
            property var parts
            property Component part: NestedClip { property alias value: own.value; Clip { id: own } }
            Clip { id: outer }
            QtObject { id: subject; property var v }
            ClipPlayer { id: player; target: subject; clip: outer }
        })";

private Q_SLOTS:
    void initTestCase() { m_random.seed(freshSeed()); }

    void aMotionFollowsTheRules()
    {
        for (int round = 0; round < 150; ++round) {
            const quint32 seed = m_random.generate();
            const RandomNesting nesting(seed);
            const auto clip = ClipKit::Motion::nested(nesting.parts()).toClip();
            VERIFY_OK(clip);
            VERIFY_NEAR(clip->length(), nesting.end(), 1e-5);
            for (const double time : shuffledTimes(nesting.end() + 1))
                QVERIFY2(verdict(nesting, clip->valueAt("v", time), time, seed), m_failure);
        }
    }

    void backwardsItEndsOnAKeyThatItsEasingMisses()
    {
        ClipKit::Channel x =
            ClipKit::NumberChannel("x").key(0, 0, QEasingCurve::InElastic).key(1, 1000);
        ClipKit::NestedClip part{{x}};
        part.playbackRate = -1;
        const auto clip = ClipKit::Motion::nested({part}).toClip();
        VERIFY_OK(clip);
        VERIFY_NEAR(clip->valueAt("x", 2).toNumber(), 0, 1e-4);
    }

    void aPlayerFollowsThemInAnyOrderOfSeeks()
    {
        for (int round = 0; round < 40; ++round) {
            const quint32 seed = m_random.generate();
            const RandomNesting nesting(seed);
            QmlScene scene(Scene);
            QVERIFY2(scene.root(), qPrintable(scene.errors()));
            fill(scene, nesting);
            for (double time : shuffledTimes(nesting.end())) {
                time = std::min(time, nesting.end());
                const QVariant shown =
                    scene.run(QString::asprintf("player.seek(%.17g); subject.v", time));
                const auto value = ClipKit::ChannelValue::fromVariant(shown);
                QVERIFY(value);
                QVERIFY2(verdict(nesting, *value, time, seed), m_failure);
            }
        }
    }

#ifdef CLIPKIT_HAS_QT3D
    void aStockAnimatorFollowsThem()
    {
        QList<quint32> seeds;
        QList<ClipKit::AnimationClip> clips;
        QList<QList<double>> times;
        while (clips.size() < 40) {
            const quint32 seed = m_random.generate();
            const RandomNesting nesting(seed);
            if (nesting.end() < 0.1)
                continue;
            QmlScene scene(Scene);
            fill(scene, nesting);
            seeds.append(seed);
            clips.append(scene.object<ClipKit::Qml::Clip>("outer")->value());
            times.append(shuffledTimes(nesting.end()).first(20));
        }
        const QList<QList<Snapshot>> poses = playOnAnimators(clips, times);
        for (qsizetype i = 0; i < clips.size(); ++i) {
            const RandomNesting nesting(seeds[i]);
            for (qsizetype k = 0; k < times[i].size(); ++k)
                QVERIFY2(verdict(nesting, poses[i][k].values[0], poses[i][k].time, seeds[i]),
                         m_failure);
        }
    }
#endif

private:
    bool verdict(const RandomNesting &nesting, const ClipKit::ChannelValue &value, double time,
                 quint32 seed)
    {
        const double error = nesting.errorOf(value, time);
        if (error <= 1)
            return true;
        QString text;
        QDebug(&text) << "nesting" << seed << "at" << time << "is" << value << "and not"
                      << nesting.valueAt(time) << "which is" << error << "tolerances off";
        m_failure = text.toUtf8();
        return false;
    }

    QRandomGenerator m_random;
    QByteArray m_failure;
};

CLIPKIT_TEST(RandomNestingTest)
#include "randomnesting_test.moc"
