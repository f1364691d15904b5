#include "formats/files.h"

using namespace ClipKit;
using namespace Testing;

class UnityTest : public QObject
{
    Q_OBJECT

    static AnimationClip wave(const QByteArray &before = "Wave", const QByteArray &after = "Wave")
    {
        return readClipData(edited("wave.anim", before, after), ClipFormat::Unity)->clips.value(0);
    }

private slots:
    void transformsAreMirroredInX()
    {
        // In the middle, a Hermite is the mean plus duration * (out - in) / 8.
        VERIFY_VALUE(wave().valueAt("Location", 0.5), QVector3D(-1, 1, 1.5));
        VERIFY_VALUE(wave().valueAt("Scale", 1), QVector3D(2, 3, 4));
        VERIFY_VALUE(wave().valueAt("Rotation", 1, "Arm"), QQuaternion(0.7F, 0.1F, -0.7F, -0.1F));
    }

    void eulerAnglesTurnInTheirOrderAndBeyondAFullTurn()
    {
        const QByteArray order = "m_RotationOrder: 4\n    path: Arm/Hand";
        const AnimationClip zxy = wave();
        const AnimationClip xyz = wave(order, QByteArray(order).replace('4', '0'));
        for (int i = 0; i <= 200; ++i) {
            const float time = float(i) / 200;
            const float eased = time * time * (3 - 2 * time);
            const auto x = QQuaternion::fromAxisAndAngle(1, 0, 0, 40 * eased);
            const auto y = QQuaternion::fromAxisAndAngle(0, 1, 0, -400 * eased);
            const auto z = QQuaternion::fromAxisAndAngle(0, 0, 1, 70 * eased);
            VERIFY_NEAR(distance(zxy.valueAt("Rotation", time, "Arm/Hand"), y * x * z), 0, 0.001);
            VERIFY_NEAR(distance(xyz.valueAt("Rotation", time, "Arm/Hand"), z * y * x), 0, 0.001);
        }
    }

    void theSignOfAnInfiniteSlopePicksTheValueThatIsHeld()
    {
        const AnimationClip clip = wave();
        VERIFY_VALUE(clip.valueAt("m_Enabled", 0.99), 1.0);
        VERIFY_VALUE(clip.valueAt("m_Enabled", 1), 2.0);
        VERIFY_VALUE(clip.valueAt("m_Enabled", 1.01), 3.0);
    }

    void weightsCountWhereTheirModeSays()
    {
        // Both handles reach half way, to a height of 2, and the curve to three quarters of that.
        VERIFY_VALUE(wave().valueAt("blendShape.Smile", 0.5), 1.5);
        const AnimationClip unweighted = wave("weightedMode: 2", "weightedMode: 0");
        const Channel &channel = unweighted.channels().last();
        QCOMPARE(channel.components()[0].keyFrames()[0].outWeight(), KeyFrame::DefaultWeight);
    }

    void eventsLengthAndWrapModesAreKept()
    {
        const AnimationClip clip = wave();
        QCOMPARE(clip.name(), "Wave");
        QCOMPARE(clip.length(), 2.5);
        QCOMPARE(clip.markers(), (QList<Marker>{{"Footstep", 0.5}}));
        VERIFY_VALUE(clip.valueAt("Scale", 2), QVector3D(1, 1, 1));
    }

    void eventParametersAreTheMarkersValue()
    {
        const auto valueWith = [](const QByteArray &parameters) {
            return wave("    data:", parameters).markers().value(0).value;
        };
        QCOMPARE(valueWith("    data: left\n    intParameter: 0"), "left");
        QCOMPARE(valueWith("    data:\n    floatParameter: 0.5"), 0.5);
        QCOMPARE(valueWith("    data: a\n    intParameter: 3"),
                 QVariantMap({{"stringParameter", "a"}, {"intParameter", 3}}));
    }

    void nullIsAName()
    {
        for (const QByteArray name : {"Null", "null", "~"})
            QVERIFY(wave("path: Arm/Hand", "path: " + name).indexOf("Rotation", name) >= 0);
    }

    void theStartTimeIsAppliedAndAMirrorWarnedOf()
    {
        const auto file = readClipData(
            edited("wave.anim", "m_StopTime", "m_StartTime: 0.25\n    m_Mirror: 1\n    m_StopTime"),
            ClipFormat::Unity);
        const AnimationClip clip = file->clips.value(0);
        VERIFY_VALUE(clip.valueAt("Location", 0.25), QVector3D(-1, 1, 1.5));
        QCOMPARE(clip.length(), 2.25);
        QCOMPARE(clip.markers().value(0).time, 0.25);
        VERIFY_CONTAINS(messagesOf(file.diagnostics()), "m_Mirror");
    }

    void keysBeforeZeroAreCutOff()
    {
        const AnimationClip clip =
            wave("- time: 0\n        value: {x: 1,", "- time: -1\n        value: {x: 1,");
        VERIFY_VALUE(clip.valueAt("Scale", 0), QVector3D(1.5, 2, 2.5));
    }

    void twoCurvesOfOneAttributeBothStay()
    {
        QCOMPARE(wave("blendShape.Smile", "m_Enabled").channels().size(), 6);
    }

    void curvesThatCannotBeReadAreWarnedOf()
    {
        const auto file = readClipData(
            edited("wave.anim", "m_PPtrCurves: []", "m_PPtrCurves: [{}]"), ClipFormat::Unity);
        VERIFY_CONTAINS(messagesOf(file.diagnostics()), "dropped curves that swap sprites");
    }

    void everyReferenceFileOpens()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QStringList paths = sharedFiles("unity", {"*.anim"});
        QCOMPARE(paths.size(), 8);
        for (const QString &path : paths) {
            const auto file = readClipFile(path);
            VERIFY_OK(file);
            QCOMPARE(file.diagnostics(), Diagnostics());
            QVERIFY2(!file->clips[0].channels().isEmpty(), qPrintable(path));
        }
    }

    void clipsMatchUnitysOwnExport()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const auto exported = readClipFile(sharedPath("data/gltf/SimpleAnimation.glb"));
        for (const auto &[name, limit] : {std::pair{"AnimationA", 1e-6}, {"AnimationB", 0.001}}) {
            const auto file = readClipFile(sharedPath(QString("data/unity/%1.anim").arg(name)));
            const Channel ours = file->clips.value(0).channels().value(0);
            const AnimationClip clip = *exported->clipNamed(name);
            const Channel unitys = clip.channels().value(clip.indexOf(ours.name()));
            QVERIFY(unitys.keyFrameCount() >= 15);
            double worst = 0;
            for (const KeyFrame &key : unitys.components().first().keyFrames())
                worst =
                    std::max(worst, distance(ours.valueAt(key.time()), unitys.valueAt(key.time())));
            qInfo() << name << "is off by" << worst;
            QVERIFY(worst <= limit);
        }
    }
};

CLIPKIT_TEST(UnityTest)
#include "unity_test.moc"
