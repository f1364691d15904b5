#include "editor/app/arm.h"
#include "editor/editorfixtures.h"
#include "tools/editor/rig/deformer.h"
#include "tools/editor/rig/rig.h"
#include "tools/editor/session/loading.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QTemporaryDir>

using namespace ClipKit::EditorApp;

class RigTest : public QObject
{
    Q_OBJECT

    static QStringList channelNames(const ClipDocument &document)
    {
        QStringList names;
        for (const Channel &channel : document.clip().channels())
            names.append(channel.name());
        return names;
    }

private slots:
    void verticesAreMorphedAndThenSkinned()
    {
        const QTemporaryDir folder;
        const Arm arm{.shoulderScale = {1.5F, 2.5F, 1}};
        const auto model = Internal::readModel(arm.write(folder.filePath("arm.glb")));
        VERIFY_OK(model);
        Arm bent = arm;
        bent.elbowRotation = QQuaternion::fromEulerAngles(70, 10, 0);
        Channel bend = QuaternionChannel("Rotation").key(0, bent.elbowRotation);
        bend.setNode("Elbow");
        Channel swell = channelFromArrays("Weights", ChannelType::List, {0}, {0.5});
        swell.setNode("Sleeve");

        const Deformer deformer(*model, BoundClip(*model, {bend, swell}).poseAt(0), Arm::Sleeve);
        const QVector3D corner(Arm::HalfWidth, 0, Arm::HalfWidth);
        for (const Arm::Node joint : {Arm::Shoulder, Arm::Elbow, Arm::Wrist}) {
            VERIFY_POINT(
                deformer.vertex(model->nodes[Arm::Sleeve].primitives[0], 4LL * joint).position,
                bent.worldOf(joint).map(corner * (joint == Arm::Elbow ? 1.5F : 1)), 1e-5);
        }
    }

    void aStandInHasANodeForEachPath()
    {
        ClipDocument document;
        Channel channel = hopClip().channels()[0];
        channel.setNode("Body/Head");
        document.reset({{channel}});
        const PosedModel rig(document);
        QCOMPARE(rig.model().nodes.size(), 2);
        QCOMPARE(rig.labelOf(1), "Head");
        QCOMPARE(rig.model().nodes[1].parent, 0);
        document.setCurrentTime(1);
        QCOMPARE(rig.pose()[1].world.map(QVector3D()), QVector3D(1, 7, -3));
    }

    void keysGoIntoTheChannelsThatAreThere()
    {
        ClipDocument document;
        document.reset({{NumberChannel("x").key(0, 1).key(1, 2),
                         NumberChannel("rotationY").key(0, 0).key(1, 720)}});
        PosedModel rig(document);
        document.setCurrentTime(1);
        rig.setKey(Part::Location, {{.translation = {5, 3, 0}}, {}});
        rig.setKey(Part::Rotation, {{.rotation = QQuaternion::fromEulerAngles(0, 20, 0)}, {}});
        QCOMPARE(channelNames(document), QStringList({"x", "rotationY", "translation.y"}));
        QCOMPARE(rig.pose()[0].local.translation, QVector3D(5, 3, 0));
        // The two whole turns stay.
        VERIFY_NEAR(document.clip().valueAt("rotationY", 1)[0], 740, 1e-3);
        QCOMPARE(document.undoStack()->count(), 2);
    }

    void aKeyWithARoundedTimeIsReplaced()
    {
        ClipDocument document;
        document.reset({{Vector3DChannel("Location").key(0, {}).key(0.0333, {1, 0, 0})}});
        PosedModel rig(document);
        document.stepFrames(1);
        rig.setKey(Part::Location, {{.translation = {2, 0, 0}}, {}});
        QCOMPARE(timesOf(document, X), QList<float>({0, 0.0333F}));
        QCOMPARE(keysOf(document, X)[1].value(), 2);
    }

    void theFrameRateIsThatOfTheKeys()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("clip.clipkit");
        for (const double rate : {24, 25, 30, 60}) {
            const AnimationClip clip{channelFromArrays(
                "x", ChannelType::Number, {1 / rate, 2 / rate, 3 / rate, 7 / rate}, {0, 1, 2, 3})};
            QVERIFY(writeClipFile(path, {{clip}}).isEmpty());
            QCOMPARE(loadFile(path, {}, true)->frameRate.value_or(0), rate);
        }
    }
};

CLIPKIT_TEST(RigTest)
#include "rig_test.moc"
