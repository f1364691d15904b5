#include "support/accuracy.h"
#include "support/stage.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipNode>
#include <ClipKit/Mapper>

#include <Qt3DCore/QJoint>
#include <Qt3DCore/QSkeleton>
#include <Qt3DCore/QSkeletonLoader>
#include <Qt3DCore/QTransform>
#include <Qt3DRender/QCamera>
#include <QtQuick/QQuickItem>

using namespace ClipKit;
using namespace Testing;

class PlainObject : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int count MEMBER count)
    Q_PROPERTY(bool lit MEMBER lit)
    Q_PROPERTY(QColor tint MEMBER tint)
    Q_PROPERTY(QList<float> weights MEMBER weights)
    Q_PROPERTY(QVariant anything MEMBER anything)

public:
    int count = 0;
    bool lit = false;
    QColor tint;
    QList<float> weights;
    QVariant anything;
};

class MappingTest : public QObject
{
    Q_OBJECT

    static QQuaternion turned() { return QQuaternion::fromAxisAndAngle(0, 0, 1, 30); }
    static AnimationClip pose(const QString &node = {})
    {
        return {Vector3DChannel("Location").node(node).key(1, {1, 2, 3}),
                QuaternionChannel("Rotation").node(node).key(1, turned()),
                Vector3DChannel("Scale").node(node).key(1, {4, 5, 6})};
    }

    static Qt3DAnimation::QClipAnimator *play(Stage &stage, const AnimationClip &clip,
                                              QObject *target)
    {
        auto *animator = new Qt3DAnimation::QClipAnimator(stage.root());
        animator->setClip(*createClip(clip));
        animator->setChannelMapper(*createMapper(clip, target));
        stage.seek(animator, 0.5);
        return animator;
    }

private slots:
    void init() { m_log.emplace(); }
    void cleanup()
    {
        QCOMPARE(m_log->take(), QStringList());
        m_log.reset();
    }

    void anEntityIsMovedThroughItsTransform()
    {
        Stage stage;
        auto *entity = new Qt3DCore::QEntity(stage.root());
        auto *transform = new Qt3DCore::QTransform(stage.root()); // not the entity's child
        entity->addComponent(transform);
        play(stage, pose(), entity);
        QCOMPARE(transform->translation(), QVector3D(1, 2, 3));
        QVERIFY(qFuzzyCompare(transform->rotation(), turned()));
        QCOMPARE(transform->scale3D(), QVector3D(4, 5, 6));
    }

    /// In a frame that loads a clip, Qt 3D forgets which animators have changed, and then races.
    void manyStockAnimatorsFallIdleTogether()
    {
        Stage stage;
        const AnimationClip slide{
            Vector3DChannel("Location").key(0, {0, 0, 0}, Interpolation::Linear).key(1, {8, 0, 0})};
        QList<Qt3DAnimation::QClipAnimator *> animators;
        QList<Qt3DCore::QTransform *> transforms;
        for (int i = 0; i < 300; ++i) {
            transforms.append(new Qt3DCore::QTransform(stage.root()));
            animators.append(new Qt3DAnimation::QClipAnimator(stage.root()));
            animators.last()->setClip(*createClip(slide));
            animators.last()->setChannelMapper(*createMapper(slide, transforms.last()));
        }
        for (int round = 0; round < 16; ++round) {
            stage.step(5);
            for (qsizetype i = 0; i < animators.size(); ++i) {
                VERIFY_NEAR(transforms[i]->translation().x(), round / 2.0, 1e-4);
                QVERIFY(!animators[i]->clock());
                animators[i]->setNormalizedTime(float(round + 1) / 16);
            }
            QVERIFY(createClip(slide, stage.root()));
        }
    }

    void jointsAreFoundByNameOrIndex()
    {
        Stage stage;
        auto *skeleton = new Qt3DCore::QSkeleton(stage.root());
        QList joints{new Qt3DCore::QJoint, new Qt3DCore::QJoint, new Qt3DCore::QJoint};
        joints[1]->setName("arm");
        joints[0]->addChildJoint(joints[1]);
        joints[0]->addChildJoint(joints[2]);
        skeleton->setRootJoint(joints[0]);
        AnimationClip clip = pose("arm");
        clip.appendChannel(Vector3DChannel("Location").jointIndex(2).key(0, {7, 8, 9}));
        play(stage, clip, skeleton);
        QCOMPARE(joints[1]->translation(), QVector3D(1, 2, 3));
        QCOMPARE(joints[1]->scale(), QVector3D(4, 5, 6));
        QCOMPARE(joints[2]->translation(), QVector3D(7, 8, 9));
    }

    void aCameraKeepsItsViewingDistance()
    {
        Stage stage;
        auto *camera = new Qt3DRender::QCamera(stage.root());
        camera->setViewCenter({0, 0, -7});
        play(stage,
             {QuaternionChannel("Rotation").key(1, QQuaternion::fromAxisAndAngle(1, 0, 0, 90)),
              Vector3DChannel("Location").key(1, {1, 2, 3})},
             camera);
        QCOMPARE(camera->position(), QVector3D(1, 2, 3));
        VERIFY_NEAR(distance(camera->viewCenter(), QVector3D(1, 9, 3)), 0, 1e-5);
        VERIFY_NEAR(distance(camera->upVector(), QVector3D(0, 0, 1)), 0, 1e-5);
    }

    void anItemTakesTheStandardChannels()
    {
        QQuickItem item;
        Stage stage;
        play(stage, pose(), &item);
        QCOMPARE(item.position(), QPointF(1, 2));
        VERIFY_NEAR(item.rotation(), 30, 1e-4);
        QCOMPARE(item.scale(), 4);
    }

    void propertiesThatQt3DCannotWriteAreReached()
    {
        PlainObject object;
        Stage stage;
        play(stage,
             {NumberChannel("count").key(0, 0).key(1, 7.2), NumberChannel("lit").key(0, 1),
              ColorChannel("tint").key(0, QColor(10, 20, 30, 40)),
              ListChannel("weights").key(0, {0.25, 0.5}),
              Vector2DChannel("anything").key(0, {1, 2})},
             &object);
        QCOMPARE(object.count, 4);
        QVERIFY(object.lit);
        QCOMPARE(object.tint, QColor(10, 20, 30, 40));
        QCOMPARE(object.weights, (QList{0.25F, 0.5F}));
        QCOMPARE(object.anything, QVariant(QVector2D(1, 2)));
    }

    void subPropertiesComposeAndAnOrphanIsNotAdopted()
    {
        Qt3DCore::QTransform transform;
        transform.setTranslation({0, 0, 9});
        Stage stage;
        play(stage,
             {NumberChannel("translation.x").key(1, 1), NumberChannel("translation.y").key(1, 2),
              Vector3DChannel("Scale").key(1, {2, 2, 2})},
             &transform);
        QCOMPARE(transform.translation(), QVector3D(1, 2, 9));
        QCOMPARE(transform.scale(), 2);
        QVERIFY(!transform.parent());
    }

    void aChannelThatMapsToNothingGetsOneWarning_data()
    {
        QTest::addColumn<Channel>("channel");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("nearest");
        const auto vector = [](const char *name) { return Vector3DChannel(name).key(1, {}); };
        QTest::newRow("typo") << vector("Locaton").build() << "has no property \"Locaton\""
                              << "Location";
        QTest::newRow("property typo")
            << vector("translaton").build() << "has no property" << "translation";
        QTest::newRow("wrong type")
            << vector("rotation").build()
            << "it is a vector3d, but \"rotation\" of Transform is a QQuaternion" << "Location";
        QTest::newRow("too few numbers") << NumberChannel("translation").key(1, 0).build()
                                         << "is a QVector3D" << "translation.x";
        QTest::newRow("node typo")
            << vector("Location").node("Arm").build() << "no such node" << "arm";
    }
    void aChannelThatMapsToNothingGetsOneWarning()
    {
        QFETCH(Channel, channel);
        QFETCH(QString, cause);
        QFETCH(QString, nearest);
        Stage stage;
        auto *transform = new Qt3DCore::QTransform(stage.root());
        (new QObject(transform))->setObjectName("arm");
        play(stage, {channel, NumberChannel("rotationX").key(0, 10)}, transform);
        const QStringList warnings = m_log->take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "channel \"" + channel.name());
        VERIFY_CONTAINS(warnings[0], cause);
        VERIFY_CONTAINS(warnings[0], "did you mean \"" + nearest + "\"?");
        QCOMPARE(transform->rotationX(), 10);
    }

    void aDeletedTargetIsReportedOnceAndTheRestPlaysOn()
    {
        Stage stage;
        QList transforms{new Qt3DCore::QTransform(stage.root()),
                         new Qt3DCore::QTransform(stage.root())};
        transforms[0]->setObjectName("a");
        transforms[1]->setObjectName("b");
        const auto move = [](const char *node) {
            return Vector3DChannel("Location").node(node).key(0, {}).key(1, {1, 0, 0});
        };
        auto *animator = play(stage, {move("a"), move("b")}, stage.root());
        delete transforms[0];
        stage.seek(animator, 1);
        stage.step(4);
        QCOMPARE(
            m_log->take(),
            QStringList{R"(channel "Location" of node "a" is not played: its target was deleted)"});
        QCOMPARE(transforms[1]->translation().x(), 1);
    }

    void aChangeThatQt3DsComparisonMissesStillShows()
    {
        Stage stage;
        auto *transform = new Qt3DCore::QTransform(stage.root());
        const auto withHandle = [](double value) -> AnimationClip {
            return {NumberChannel("scale")
                        .key(0, 0)
                        .key(1, 0, Interpolation::Linear)
                        .leftHandle(2.0 / 3, value)};
        };
        auto *node = qobject_cast<Qt3DAnimation::QAnimationClip *>(
            play(stage, withHandle(1), transform)->clip());
        for (const double value : {8.0, 16.0, 24.0}) {
            QCOMPARE(updateClip(*node, withHandle(value)), Diagnostics());
            stage.step(6);
            VERIFY_NEAR(transform->scale(), value * 3 / 8, 1e-5);
        }
    }

private:
    std::optional<WarningLog> m_log;

    void aSkeletonLoaderWithoutJointsIsNamedAsTheCause()
    {
        WarningLog log;
        Qt3DCore::QSkeletonLoader loader(QUrl("file:leg.gltf"));
        const auto mapper = createMapper({NumberChannel("Scale").node("knee").key(0, 1)}, &loader);
        delete *mapper;
        VERIFY_CONTAINS(log.take().join('\n'), "has joints only with createJointsEnabled");
    }
};

CLIPKIT_TEST(MappingTest)
#include "mapping_test.moc"
