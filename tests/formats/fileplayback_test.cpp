#include "formats/files.h"
#include "formats/rig.h"
#include "support/qmlscene.h"
#include "support/randomclips.h"
#include "support/stage.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Mapper>

#include <Qt3DAnimation/QAnimationClipLoader>
#include <Qt3DCore/QJoint>
#include <QtCore/QTemporaryDir>

using namespace ClipKit;
using namespace Testing;

class FilePlaybackTest : public QObject
{
    Q_OBJECT

    static ChannelValue shownBy(const Qt3DCore::QJoint &joint, const Channel &channel)
    {
        if (channel.type() == ChannelType::Quaternion)
            return joint.rotation();
        return channel.name() == "Scale" ? joint.scale() : joint.translation();
    }

    /// Of one-channel clips, each written as JSON and played from the stock loader.
    static QList<double> errorsOnStockLoader(const QList<AnimationClip> &clips)
    {
        const QTemporaryDir folder;
        auto *root = new Qt3DCore::QEntity;
        QList<Qt3DAnimation::QAbstractClipAnimator *> animators;
        QList<Qt3DCore::QJoint *> joints;
        QList<Accuracy> accuracies;
        for (const AnimationClip &clip : clips) {
            const QString path = folder.filePath(QString("%1.json").arg(joints.size()));
            if (hasErrors(writeClipFile(path, {{clip}})))
                QTest::qFail("A clip was not written", __FILE__, __LINE__);
            const bool turns = clip.channels()[0].type() == ChannelType::Quaternion;
            joints.append(new Qt3DCore::QJoint(root));
            auto *animator = new Qt3DAnimation::QClipAnimator(root);
            animator->setClip(new Qt3DAnimation::QAnimationClipLoader(QUrl::fromLocalFile(path)));
            animator->setChannelMapper(*createMapper(
                clip, nullptr, {{joints.last(), turns ? "rotation" : "translation"}}));
            animators.append(animator);
            accuracies.emplace_back(clip.channels()[0], clip.length());
        }

        Stage stage(root);
        stage.step(3);
        RandomClips random(1);
        QList<double> errors(clips.size());
        for (int round = 0; round < 40; ++round) {
            QList<float> phases;
            for (const AnimationClip &clip : clips) {
                const Channel &channel = clip.channels()[0];
                const double time = round % 4
                    ? random.between(channel.startTime(), channel.endTime() + 1e-9)
                    : random.between(0, clip.length() + 1e-9);
                phases.append(round < 2 ? float(1 - round)
                                        : float(std::min(1.0, time / clip.length())));
            }
            stage.seek(animators, phases);
            for (qsizetype i = 0; i < clips.size(); ++i) {
                const ChannelValue shown = shownBy(*joints[i], clips[i].channels()[0]);
                errors[i] = std::max(
                    errors[i], accuracies[i].errorOf(shown, phases[i] * float(clips[i].length())));
            }
        }
        return errors;
    }

    /// The worst error, in tolerances, of any joint of a Skeleton under an AutoChannelMapper.
    static double errorOnSkeleton(const JointTree &rig, const QString &path,
                                  const QString &animation)
    {
        QmlScene scene(QString(R"(import Qt3D.Core
            import ClipKit.Qt3D
            import Rigs
            Entity {
                components: [
                    Armature { skeleton: Skeleton { rootJoint: %1 } },
                    ClipAnimator {
                        id: animator
                        clip: AnimationClip { source: "%2"; animationName: "%3" }
                        channelMapper: AutoChannelMapper {}
                    }
                ]
            })")
                           .arg(rig.qml(), QUrl::fromLocalFile(path).toString(), animation));
        auto *animator = scene.object<Qt3DAnimation::QClipAnimator>("animator");
        const AnimationClip clip = *readClipFile(path)->clipNamed(animation);
        if (!animator || clip.channels().isEmpty())
            return qInf();
        Stage stage(scene.root());
        stage.step();
        double worst = 0;
        for (const float phase : {0.13F, 0.5F, 0.77F, 1.0F}) {
            stage.seek(animator, phase);
            for (const Channel &channel : clip.channels()) {
                const auto *joint =
                    scene.object<Qt3DCore::QJoint>(QString("joint%1").arg(channel.jointIndex()));
                worst =
                    std::max(worst,
                             Accuracy(channel, clip.length())
                                 .errorOf(shownBy(*joint, channel), phase * float(clip.length())));
            }
        }
        return worst;
    }

private slots:
    void initTestCase() { JointTree::registerSkeleton(); }

    void ourAnimatorPlaysALoaderAndAllStatusesAreOne()
    {
        const QTemporaryDir folder;
        const AnimationClip clip{ClipKit::Vector3DChannel("Location").key(0, {}).key(2, {4, 0, 0})};
        QVERIFY(!hasErrors(writeClipFile(folder.filePath("slide.json"), {{clip}})));
        QmlScene scene(QString(R"(import ClipKit.Qt3D
            Entity { components: [Transform { id: body }, ClipAnimator { normalizedTime: 0.5; clip: AnimationClipLoader { source: "%1" } }] })")
                           .arg(QUrl::fromLocalFile(folder.filePath("slide.json")).toString()));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step(3);
        VERIFY_NEAR(scene.run("body.translation.x").toDouble(), 2, 1e-3);
        QCOMPARE(scene.run("[ModelEntity, Crowd, AnimationClip, QuickClipAnimator].every(it => "
                           "it.Ready === Clip.Ready && it.Error === Clip.Error)"),
                 true);
    }

    void writtenJsonPlaysInTheStockLoader()
    {
        const QQuaternion turn = QQuaternion::fromEulerAngles(10, 80, 0);
        QList<AnimationClip> clips{
            {Vector3DChannel("Location").key(0, {}, Interpolation::Constant).key(1, {1, 2, 3})},
            {Vector3DChannel("Location")
                 .key(0, {})
                 .key(1, {1, 2, 3}, Interpolation::Linear)
                 .key(2, {})
                 .key(2, {5, 5, 5})},
            {QuaternionChannel("Rotation").key(0, {}, Interpolation::Constant).key(1, turn)}};
        clips.append(clips.last());
        clips.last().setLength(3);
        for (quint32 seed = 0; clips.size() < 160; ++seed) {
            const AnimationClip clip = RandomClips(seed).clip();
            const ChannelType type = clip.channels()[0].type();
            if (type == ChannelType::Vector3D || type == ChannelType::Quaternion)
                clips.append(clip);
        }
        WarningLog log;
        const QList<double> errors = errorsOnStockLoader(clips);
        const auto worst = std::ranges::max_element(errors);
        qInfo() << "worst error, in tolerances:" << *worst;
        QVERIFY2(*worst <= 1, qPrintable(QDebug::toString(clips[worst - errors.begin()])));
        QCOMPARE(log.take().mid(0, 3), QStringList());
    }

    void everyReferenceModelPlaysOnTheRealAnimator()
    {
        SKIP_WITHOUT_SHARED_DATA();
        QList<AnimationClip> clips;
        for (const QString &path : sharedFiles("gltf", {"*.gltf", "*.glb"}))
            clips += readClipFile(path)->clips;
        QVERIFY(clips.size() > 40);
        const double worst = std::ranges::max(worstErrorsOnAnimators(clips));
        qInfo() << clips.size() << "clips; worst error, in tolerances:" << worst;
        QVERIFY(worst <= 1);
    }

    void jointsAreMatchedByIndex()
    {
        QVERIFY(errorOnSkeleton({{{"hip"}, {"knee", 0}}}, dataPath("qt3d.json"), "Bend") <= 1);
    }

    void theFoxPlaysOnASkeletonByName()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QString path = sharedPath("data/gltf/Fox.glb");
        const JointTree rig = JointTree::ofModel(path);
        QCOMPARE(rig.joints.size(), 24);
        WarningLog log;
        for (const char *animation : {"Survey", "Walk", "Run"}) {
            const double worst = errorOnSkeleton(rig, path, animation);
            qInfo() << animation << "worst error, in tolerances:" << worst;
            QVERIFY(worst <= 1);
        }
        QCOMPARE(log.take(), QStringList());
    }
};

CLIPKIT_TEST(FilePlaybackTest)
#include "fileplayback_test.moc"
