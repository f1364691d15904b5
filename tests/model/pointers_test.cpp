#include "model/fixtures.h"
#include "support/stage.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipNode>
#include <ClipKit/ClipPlayer>
#include <ClipKit/Mapper>
#include <ClipKit/ModelEntity>

using namespace ClipKit;
using namespace Testing;

/// Channels that are about a model's look, and not its pose.
class PointersTest : public QObject
{
    Q_OBJECT

    static constexpr int Face = 23;

    static Channel ramp(const QString &name, ChannelType type, const QList<double> &end,
                        const QString &node = {})
    {
        Channel channel = channelFromArrays(name, type, {0, 1}, QList<double>(end.size()) + end);
        channel.setNode(node);
        return channel;
    }

private slots:
    void init() { QTest::failOnWarning(QRegularExpression(".")); }

    void theyPlayOnAModelEntity_data()
    {
        QTest::addColumn<bool>("byAnimator");
        QTest::newRow("player") << false;
        QTest::newRow("animator") << true;
    }
    void theyPlayOnAModelEntity()
    {
        QFETCH(bool, byAnimator);
        using enum ChannelType;
        const QString transform = "/materials/0/emissiveTexture/extensions/KHR_texture_transform/";
        const AnimationClip clip{
            ramp("/materials/0/pbrMetallicRoughness/baseColorFactor", Vector4D, {1, 0.5, 0.25, 2}),
            ramp("/materials/0/pbrMetallicRoughness/roughnessFactor", Number, {0.5}),
            ramp("/materials/0/emissiveFactor", Vector3D, {2, 4, 6}),
            ramp(transform + "offset", Vector2D, {8, 10}),
            ramp(transform + "rotation", Number, {3}),
            ramp("/meshes/1/weights", List, {1, 0.5}),
            ramp("Visible", Number, {0.5}, "face"),
            ramp("Location", Vector3D, {0, 0, 4}, "root")};
        Stage stage;
        auto *entity = new ModelEntity(stage.root());
        entity->setModel(*readModelFile(PipPath));
        if (byAnimator) {
            auto *animator = new Qt3DAnimation::QClipAnimator;
            animator->setClip(*createClip(clip));
            animator->setChannelMapper(*createMapper(clip, entity));
            entity->addComponent(animator);
            stage.seek(animator, 0.5);
        } else {
            ClipPlayer player;
            player.setClip(clip);
            player.setTarget(entity);
            player.seek(0.5);
        }
        const Model::Material material = entity->material(0);
        const Model::Texture &map = material.textures[Model::EmissiveMap];
        VERIFY_NEAR((material.baseColor - QVector4D(0.5, 0.25, 0.125, 1)).length(), 0, 1e-4);
        VERIFY_NEAR(material.roughness, 0.25, 1e-4);
        VERIFY_CLOSE(material.emissive, QVector3D(1, 2, 3), 1e-3);
        VERIFY_CLOSE(QVector3D(map.offset, map.rotation), QVector3D(4, 5, 1.5), 1e-3);
        VERIFY_NEAR(entity->pose().weights(Face)[1], 0.25, 1e-4);
        QVERIFY(!entity->isNodeVisible(Face));
        VERIFY_NEAR(entity->positionOf("root").z(), 2, 1e-3);
        QCOMPARE(entity->model().parts().materials[0].roughness, 0.7F);
    }

    void theyWaitForTheModelAndOthersAreToldOf()
    {
        ModelEntity entity;
        ClipPlayer player;
        player.setClip(AnimationClip{ramp("/nodes/23/weights/1", ChannelType::Number, {1}),
                                     ramp("/materials/7/alphaCutoff", ChannelType::Number, {1})});
        player.setTarget(&entity);
        player.seek(0.5);
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("materials/7.* is not played"));
        entity.setModel(*readModelFile(PipPath));
        QCoreApplication::processEvents();
        player.seek(0.5);
        VERIFY_NEAR(entity.pose().weights(Face)[1], 0.5, 1e-5);
    }

    void allOfTheReferenceThatIsDrawnPlays()
    {
        SKIP_WITHOUT_SHARED_DATA();
        WarningLog log;
        const QString path = sharedPath("data/pointer/24_animation_pointer.gltf");
        ModelEntity entity;
        entity.setModel(*readModelFile(path));
        ClipPlayer player;
        player.setTarget(&entity);
        const ClipFile file = *readClipFile(path);
        for (const AnimationClip &clip : file.clips) {
            player.setClip(clip);
            player.seek(clip.length() / 3);
        }
        const QRegularExpression notDrawn(
            "/cameras/|lights_punctual|_(ior|iridescence|transmission|volume)/|normalTexture/"
            "offset");
        for (const QString &warning : log.take())
            QVERIFY2(warning.contains(notDrawn), qPrintable(warning));
    }
};

CLIPKIT_TEST(PointersTest)
#include "pointers_test.moc"
