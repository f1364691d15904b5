#include "model/studio.h"

#include <ClipKit/ClipPlayer>

#include <Qt3DCore/QBuffer>
#include <Qt3DExtras/QForwardRenderer>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QShaderProgram>
#include <QtCore/QJsonArray>

using namespace ClipKit;
using namespace Testing;

/// Where the vertices are drawn.
class DrawingTest : public RendererTest
{
    Q_OBJECT

    /// How far, in pixels, the outline's sides are from those of the box.
    static double errorOfOutline(Studio &studio, QVector3D min, QVector3D max)
    {
        const QRectF wanted = QRectF(studio.pixelOf(min), studio.pixelOf(max)).normalized();
        const QRectF drawn = outlineIn(studio.picture());
        return std::max(
            {std::abs(drawn.left() - wanted.left()), std::abs(drawn.top() - wanted.top()),
             std::abs(drawn.right() - wanted.right()), std::abs(drawn.bottom() - wanted.bottom())});
    }

    static Model::Material flat() { return {.baseColor = {1, 0, 0, 1}, .unlit = true}; }

    static bool clicks(Studio &studio, QVector3D point)
    {
        studio.run("picker.hits = 0");
        studio.waitForFrames(8);
        QTest::mouseClick(studio.window(), Qt::LeftButton, {}, studio.pixelOf(point).toPoint());
        studio.waitForFrames(8);
        return studio.run("picker.hits").toInt() > 0;
    }

private slots:
    void theOutlineIsThatOfTheVertices_data() { addModelsWithPoses(); }
    void theOutlineIsThatOfTheVertices()
    {
        QFETCH(QString, path);
        const QJsonArray poses = posesOf(path)["poses"].toArray();
        if (poses[0][u"vertices"].isUndefined()) {
            QVERIFY(readModelFile(path)->parts().attachments.isEmpty());
            return;
        }
        Studio studio("ModelEntity { id: model; source: " + urlOf(path)
                      + "; ClipPlayer { id: player; target: model } }");
        m_warnings->take(); // about the file, which entity_test checks
        // CLIPKIT_PICTURES asks for every pose; otherwise the first, the middle and the last do.
        const bool wantsAll = qEnvironmentVariableIsSet("CLIPKIT_PICTURES");
        for (qsizetype i = 0; i < poses.size(); i += wantsAll || poses.size() < 9 ? 1 : 4) {
            const QJsonValue pose = poses[i];
            studio.run(QString("player.clip = model.clip(%1); player.seek(%2)")
                           .arg(pose["animation"].toInt())
                           .arg(pose["time"].toDouble(), 0, 'g', 12));
            const QVector3D min = vectorOf(pose["vertices"]["min"]);
            const QVector3D max = vectorOf(pose["vertices"]["max"]);
            const QVector3D size = max - min;
            // A flat model shows only from its front.
            const bool fromSide = i % 2 == 1 && size.z() > 0.01 * size.length();
            studio.look((min + max) / 2, 0.55F * std::max({size.x(), size.y(), size.z()}),
                        fromSide ? QVector3D(1, 0, 0) : QVector3D(0, 0, 1));
            VERIFY_NEAR(errorOfOutline(studio, min, max), 0, 2);
        }
    }

    void eightOfThousandsOfJointsBendAVertex()
    {
        constexpr int Joints = 5000;
        Rig::Parts rig{QList<Rig::Node>(Joints + 1), {Rig::Skin()}};
        for (int joint = 0; joint < Joints; ++joint)
            rig.skins[0].joints.append(joint);
        rig.nodes[Joints].rest.scale = {100, 100, 100}; // which a skin ignores
        Model::Primitive mesh = square();
        // They sum to 36, and each joint is moved by (its weight / 8, -0.5).
        for (int i = 0; i < 4 * 8; ++i) {
            const int weight = 1 + i % 8;
            mesh.influences.append({quint32(Joints - 601 * weight), float(weight)});
            rig.nodes[Joints - 601 * weight].rest.translation = {float(weight) / 8, -0.5, 0};
        }
        Studio studio("ModelEntity { id: model }");
        studio.object<ModelEntity>("model")->setModel(
            *Model::create({*Rig::create(rig), {{mesh}}, {flat()}, {{Joints, 0, 0}}}));
        const QVector3D shift(204.0F / 36 / 8, -0.5, 0);
        VERIFY_NEAR(errorOfOutline(studio, shift - QVector3D(1, 1, 0), shift + QVector3D(1, 1, 0)),
                    0, 0.6);
    }

    void anyOfManyMorphTargetsMoves()
    {
        Model::Primitive mesh = square();
        for (int i = 0; i < 30; ++i)
            mesh.morphTargets.append({{{}, {}, {float(i), 0, 0}, {0, float(i), 0}}});
        const Rig rig = *Rig::create({{{.name = {}, .morphTargets = QList<Rig::MorphTarget>(30)}}});
        Studio studio("ModelEntity { id: model }");
        auto *entity = studio.object<ModelEntity>("model");
        entity->setModel(*Model::create({rig, {{mesh}}, {flat()}, {Model::Attachment()}}));
        Pose pose(rig);
        pose.weights(0)[5] = -0.1F;
        pose.weights(0)[25] = 0.04F;
        entity->setPose(pose);
        VERIFY_NEAR(errorOfOutline(studio, {-1, -1, 0}, {1.5, 1.5, 0}), 0, 1.5);
    }

    void theEntitysTransformAppliesAndCullingFollowsThePose()
    {
        Studio studio("ModelEntity { id: model; components: Transform { id: place } }");
        auto *entity = studio.object<ModelEntity>("model");
        entity->setModel(modelOf({square()}, {flat()}));
        studio.run("place.scale = 0.5; place.translation.y = 1");
        VERIFY_NEAR(errorOfOutline(studio, {-0.5, 0.5, 0}, {0.5, 1.5, 0}), 0, 0.6);

        studio.look({500, 0, 0}, 2);
        QVERIFY(outlineIn(studio.picture()).isNull());
        Pose pose = entity->pose();
        pose.setPlacement(0, {{1000, 0, 0}});
        entity->setPose(pose);
        VERIFY_NEAR(errorOfOutline(studio, {499.5, 0.5, 0}, {500.5, 1.5, 0}), 0, 0.6);
    }

    void aPickerGetsClicksWhereThePoseIs()
    {
        Studio studio(R"(
            InputSettings {}
            ModelEntity {
                id: model; source: PIP
                components: ObjectPicker { id: picker; property int hits; onClicked: ++hits }
            })");
        auto *entity = studio.object<ModelEntity>("model");
        studio.look({0, 0, 0}, 3);
        QVERIFY(clicks(studio, {0, 1, 0}));
        QVERIFY(!clicks(studio, {2, -1, 0}));
        Pose pose = entity->pose();
        pose.setPlacement(0, {{2, -2, 0}});
        entity->setPose(pose);
        QVERIFY(!clicks(studio, {0, 1, 0}));
        QVERIFY(clicks(studio, {2, -1, 0}));
        const QVector3D underTheArm(2.5, -1.3F, 0);
        QVERIFY(clicks(studio, underTheArm));

        studio.run("settings.pickingSettings.pickMethod = PickingSettings.TrianglePicking");
        QVERIFY(clicks(studio, {2, -1, 0}));
        QVERIFY(!clicks(studio, underTheArm));
        pose.setPlacement(0, {underTheArm - QVector3D(0, 1, 0)});
        entity->setPose(pose);
        QVERIFY(clicks(studio, underTheArm));
    }

    void entitiesShareAllButTheirPoses()
    {
        Studio studio(R"(Entity {
            id: many
            property var all: []
            function add(count) {
                for (let i = 0; i < count; ++i)
                    all.push(one.createObject(many, { index: all.length }))
            }
            property Component one: ModelEntity {
                id: entity; source: PIP
                property int index
                components: Transform {
                    translation: Qt.vector3d(entity.index % 5, Math.floor(entity.index / 5) * 2, 0)
                }
            }
        })");
        studio.run("many.add(1)");
        studio.look({2, 2.5, 0}, 3.5);
        const auto *world = studio.object("world");
        const auto census = [world] {
            return QList{world->findChildren<Qt3DCore::QBuffer *>().size(),
                         world->findChildren<Qt3DRender::QShaderProgram *>().size()};
        };
        const QRectF one = outlineIn(studio.picture());
        const auto ofOne = census();
        studio.run("many.add(14)");
        const QImage resting = studio.picture();
        QCOMPARE(census(), ofOne);
        QVERIFY(outlineIn(resting).width() > 3 * one.width());

        // Only the one in the middle changes.
        auto *middle = studio.object<ModelEntity>("many.all[7]");
        middle->setPose(*poseAt(readClipFile(PipPath)->clips[2], middle->model().rig(), 0.1));
        QImage running = studio.picture();
        QVERIFY(running != resting);
        const QRect own =
            QRectF(studio.pixelOf({1.2F, 3.6F, 0}), studio.pixelOf({2.8F, 1.9F, 0})).toRect();
        for (int y = own.top(); y <= own.bottom(); ++y) {
            for (int x = own.left(); x <= own.right(); ++x)
                running.setPixel(x, y, resting.pixel(x, y));
        }
        QCOMPARE(running, resting);

        studio.run("many.all.forEach(entity => entity.destroy())");
        QVERIFY(outlineIn(studio.picture()).isNull());
        QTRY_COMPARE(census(), QList<qsizetype>({0, 0}));
        QVERIFY(world->findChildren<Qt3DRender::QAbstractTexture *>().isEmpty());
    }

    void modelsMayComeAndGoBetweenTwoFrames()
    {
        Studio studio("ModelEntity { id: model; source: PIP } Crowd { id: crowd; count: 1 }");
        const QImage before = studio.picture();
        auto *entity = studio.object<ModelEntity>("model");
        const Model pip = entity->model();
        for (const QString &source : {QString("''"), urlOf(PipPath)}) {
            entity->setModel(modelOf({square()}, {flat()}));
            studio.run("crowd.source = " + source);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        }
        studio.run("crowd.source = ''");
        entity->setModel(pip);
        QCOMPARE(studio.picture(), before);
    }

    void itIsDrawnInWhicheverSceneItIsMovedTo()
    {
        Studio first("Entity { id: holder; ModelEntity { source: PIP } }");
        const QImage picture = first.picture();
        QVERIFY(!outlineIn(picture).isNull());
        Studio second("");
        auto *holder = first.object<Qt3DCore::QNode>("holder");
        holder->setParent(static_cast<Qt3DCore::QNode *>(nullptr));
        first.waitForFrames(2);
        holder->setParent(second.object<Qt3DCore::QNode>("world"));
        QCOMPARE(second.picture(), picture);
        delete holder;
    }

    void aQt3DWindowShowsItFromCpp()
    {
        const QSurfaceFormat usual = QSurfaceFormat::defaultFormat();
        const auto restore = qScopeGuard([&usual] { QSurfaceFormat::setDefaultFormat(usual); });
        Qt3DExtras::Qt3DWindow window;
        window.resize(Studio::Side, Studio::Side);
        window.defaultFrameGraph()->setClearColor(Studio::Background);
        window.camera()->lens()->setOrthographicProjection(-2, 2, -2, 2, 1, 9);
        window.camera()->setPosition({0, 0, 5});
        window.camera()->setViewCenter({});

        auto *entity = new ModelEntity(new Qt3DCore::QEntity);
        entity->setModel(*readModelFile(PipPath));
        ClipPlayer player;
        player.setTarget(entity);
        player.setClip(*readClipFile(PipPath)->clipNamed("Wave"));
        const QJsonValue pose = posesOf(PipPath)["poses"][2];
        player.seek(pose["time"].toDouble());
        window.setRootEntity(entity->parentEntity());
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));

        const QVector3D min = vectorOf(pose["vertices"]["min"]) * Studio::Side / 4;
        const QVector3D max = vectorOf(pose["vertices"]["max"]) * Studio::Side / 4;
        const auto isShown = [&] {
            const QRectF drawn = outlineIn(window.screen()->grabWindow(window.winId()).toImage());
            return std::abs(drawn.width() - (max - min).x()) < 2.5
                && std::abs(drawn.height() - (max - min).y()) < 2.5;
        };
        QVERIFY(QTest::qWaitFor(isShown, 60'000));
    }
};

CLIPKIT_TEST(DrawingTest)
#include "drawing_test.moc"
