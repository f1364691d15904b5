#include "editor/app/arm.h"
#include "editor/editorfixtures.h"
#include "tools/editor/rig/posedmodel.h"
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
        const auto model = readModelFile(arm.write(folder.filePath("arm.glb")));
        VERIFY_OK(model);
        Arm bent = arm;
        bent.elbowRotation = QQuaternion::fromEulerAngles(70, 10, 0);
        Channel bend = QuaternionChannel("Rotation").key(0, bent.elbowRotation);
        bend.setNode("Elbow");
        Channel swell = channelFromArrays("Weights", ChannelType::List, {0}, {0.5});
        swell.setNode("Sleeve");

        const QList<QVector3D> vertices =
            model->verticesAt(*poseAt({bend, swell}, model->rig(), 0));
        const QVector3D corner(Arm::HalfWidth, 0, Arm::HalfWidth);
        for (const Arm::Node joint : {Arm::Shoulder, Arm::Elbow, Arm::Wrist}) {
            VERIFY_POINT(vertices[4LL * joint],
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
        QCOMPARE(rig.model().rig().nodeCount(), 2);
        QCOMPARE(rig.labelOf(1), "Head");
        QCOMPARE(rig.model().rig().parentOf(1), 0);
        document.setCurrentTime(1);
        QCOMPARE(rig.positionOf(1), QVector3D(1, 7, -3));
    }

    void keysGoIntoTheChannelsThatAreThere()
    {
        ClipDocument document;
        document.reset({{NumberChannel("x").key(0, 1).key(1, 2),
                         NumberChannel("rotationY").key(0, 0).key(1, 720)}});
        PosedModel rig(document);
        document.setCurrentTime(1);
        rig.key({}, {{rig.selected(), Part::Location, {{.translation = {5, 3, 0}}, {}}}});
        rig.key({},
                {{rig.selected(),
                  Part::Rotation,
                  {{.rotation = QQuaternion::fromEulerAngles(0, 20, 0)}, {}}}});
        QCOMPARE(channelNames(document), QStringList({"x", "rotationY", "translation.y"}));
        QCOMPARE(rig.pose().placement(0).translation, QVector3D(5, 3, 0));
        // The two whole turns stay.
        VERIFY_NEAR(document.clip().valueAt("rotationY", 1)[0], 740, 1e-3);
        QCOMPARE(document.undoStack()->count(), 2);
    }

    void theDocumentAloneHoldsTheSelection()
    {
        ClipDocument document;
        QList<Channel> joints(2, hopClip().channels()[0]);
        joints[0].setJointIndex(0);
        joints[1].setJointIndex(1);
        document.reset({AnimationClip(joints)});
        PosedModel rig(document);
        QCOMPARE(rig.selected(), -1);
        document.setCurrentCurve({1, 0});
        QCOMPARE(rig.selectedLabel(), "Joint 1");
        rig.select(0);
        QCOMPARE(document.currentCurve().channel, 0);
        document.selectAddresses({});
        QCOMPARE(rig.selected(), -1);
    }

    void aKeyReachesTheFirstOfTwoNamesakes()
    {
        const Rig twins = *Rig::create({{{"Left", {1}}, {"Arm"}, {"Right", {3}}, {"Arm"}}});
        ClipDocument document;
        PosedModel rig(document);
        rig.setModel(*Model::create({twins}));
        for (const int node : {1, 3}) {
            rig.select(node);
            rig.key({},
                    {{rig.selected(), Part::Location, {{.translation = {float(node), 0, 0}}, {}}}});
            QCOMPARE(rig.selected(), node);
        }
        QCOMPARE(rig.positionOf(1).x(), 1);
        QCOMPARE(rig.positionOf(3).x(), 3);
    }

    void aWeightIsKeyedInTheChannelThatNamesIt()
    {
        const Rig face = *Rig::create({{{"Face", {}, {}, {{"Smile"}, {"Blink"}}}}});
        ClipDocument document;
        document.reset({{NumberChannel("blendShape.Blink").key(0, 0)}});
        PosedModel rig(document);
        rig.setModel(*Model::create({face}));
        rig.key({}, {{rig.selected(), Part::Weights, {{}, {0.25, 0.5}}}});
        QCOMPARE(channelNames(document), QStringList({"blendShape.Blink", "Weights.Smile"}));
        QCOMPARE(document.clip().valueAt("blendShape.Blink", 0)[0], 50);
        QCOMPARE(rig.poseOf(0).weights, QList<double>({0.25, 0.5}));
    }

    void aFirstKeyLeavesTheOldPoseAtTheStart()
    {
        ClipDocument document;
        PosedModel rig(document);
        rig.setModel(*Model::create({*Rig::create({{{"Bone", {}, {.translation = {1, 2, 3}}}}})}));
        document.setCurrentTime(1);
        document.beginEdit("Drag");
        for (const float x : {4.0F, 5.0F})
            rig.key({}, {{rig.selected(), Part::Location, {{.translation = {x, 2, 3}}, {}}}});
        document.commitEdit();
        QCOMPARE(document.clip().valueAt("Location", 0).toVector3D(), QVector3D(1, 2, 3));
        QCOMPARE(document.clip().valueAt("Location", 1).toVector3D(), QVector3D(5, 2, 3));
        QVERIFY(document.clip().rig() == rig.model().rig());
    }

    void aKeyWithARoundedTimeIsReplaced()
    {
        ClipDocument document;
        document.reset({{Vector3DChannel("Location").key(0, {}).key(0.0333, {1, 0, 0})}});
        PosedModel rig(document);
        document.stepFrames(1);
        rig.key({}, {{rig.selected(), Part::Location, {{.translation = {2, 0, 0}}, {}}}});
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
