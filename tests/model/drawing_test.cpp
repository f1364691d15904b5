#include "model/studio.h"

#include <QtCore/QJsonArray>

using namespace ClipKit;
using namespace Testing;

/// Where the vertices are drawn.
class DrawingTest : public RendererTest
{
    Q_OBJECT

    static Model::Material flat() { return {.baseColor = {1, 0, 0, 1}, .unlit = true}; }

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
        ONLY_ON_QT3D(); // Qt Quick 3D takes four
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
        studio.model()->setModel(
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
        auto *entity = studio.model();
        entity->setModel(*Model::create({rig, {{mesh}}, {flat()}, {Model::Attachment()}}));
        Pose pose(rig);
        pose.weights(0)[5] = -0.1F;
        pose.weights(0)[25] = 0.04F;
        entity->setPose(pose);
        VERIFY_NEAR(errorOfOutline(studio, {-1, -1, 0}, {1.5, 1.5, 0}), 0, 1.5);
    }

    void theEntitysTransformAppliesAndCullingFollowsThePose()
    {
        Studio studio("ModelEntity { id: model }");
        auto *entity = studio.model();
        entity->setModel(modelOf({square()}, {flat()}));
        studio.put("model", {{0, 1, 0}, {}, {0.5, 0.5, 0.5}});
        VERIFY_NEAR(errorOfOutline(studio, {-0.5, 0.5, 0}, {0.5, 1.5, 0}), 0, 0.6);

        studio.look({500, 0, 0}, 2);
        QVERIFY(outlineIn(studio.picture()).isNull());
        Pose pose = entity->pose();
        pose.setPlacement(0, {{1000, 0, 0}});
        entity->setPose(pose);
        VERIFY_NEAR(errorOfOutline(studio, {499.5, 0.5, 0}, {500.5, 1.5, 0}), 0, 0.6);
    }

    void modelsMayComeAndGoBetweenTwoFrames()
    {
        Studio studio("ModelEntity { id: model; source: PIP } Crowd { id: crowd; count: 1 }");
        const QImage before = studio.picture();
        auto *entity = studio.model();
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
        QObject *holder = first.object("holder");
        first.run("holder.parent = null");
        first.waitForFrames(2);
        holder->setProperty("parent", second.run("world"));
        QCOMPARE(second.picture(), picture);
        delete holder;
    }

    void aSkinGoesWithItsModel()
    {
        Studio studio("Entity { id: holder; ModelEntity { id: model; source: PIP } }");
        const QVector3D min = studio.model()->boundsMin();
        const QVector3D max = studio.model()->boundsMax();
        VERIFY_NEAR(errorOfOutline(studio, min, max), 0, 1.5);
        const Placement place{{1, -1.5, 0}, {}, {-0.8F, 2, 1}};
        studio.put("holder", place);
        VERIFY_NEAR(errorOfOutline(studio, place.matrix().map(min), place.matrix().map(max)), 0,
                    1.5);
    }

    void aTurnedMeshUnderAStretchedNodeIsSheared()
    {
        const Rig rig =
            *Rig::create({{{"stretched", {1}, {.scale = {1.2F, 0.4F, 1}}},
                           {"turned", {}, {.rotation = QQuaternion::fromEulerAngles(0, 0, 30)}}}});
        Studio studio("ModelEntity { id: model }");
        studio.model()->setModel(*Model::create({rig, {{square()}}, {flat()}, {{1, 0}}}));
        const QVector3D corner = QVector3D(1.2F, 0.4F, 0) * (std::sqrt(3.0F) + 1) / 2;
        VERIFY_NEAR(errorOfOutline(studio, -corner, corner), 0, 1.5);
    }

    void aClickNamesThePartWhereItIsNow()
    {
        Studio studio(QString(R"(ModelEntity {
            id: model; source: CAR
            property string hit
            ModelPart { id: door; node: "DoorL" }
            %1
        })")
                          .arg(usesQuick3D ? ""
                                           : "InputSettings {}\n"
                                             "components: ObjectPicker { onClicked: pick => "
                                             "model.hit = model.nodeAt(pick) }"));
        studio.put("model", {{0, 0, 0.5}, {}, {0.8F, 0.8F, 0.8F}});
        studio.look({}, 2, {1, 0, 0});
        const auto nodeAt = [&studio](QVector3D point) {
            const QPoint pixel = studio.pixelOf(0.8F * point + QVector3D(0, 0, 0.5)).toPoint();
            studio.run("model.hit = ''");
            studio.waitForFrames(8);
            if (usesQuick3D)
                return studio.run(
                    QString("model.nodeAt(view.pick(%1, %2))").arg(pixel.x()).arg(pixel.y()));
            QTest::mouseClick(studio.window(), Qt::LeftButton, {}, pixel);
            studio.waitForFrames(8);
            return studio.run("model.hit");
        };
        QCOMPARE(nodeAt({0, 0.6F, 0.2F}), "DoorL");
        QCOMPARE(nodeAt({0, 0.1F, 1.3F}), "WheelFL");
        QCOMPARE(nodeAt({0, 2, 0}), "");
        studio.run("door.translation.y += 1.4");
        QCOMPARE(nodeAt({0, 2, 0.2F}), "DoorL");
        studio.run("door.visible = false");
        QCOMPARE(nodeAt({0, 2, 0.2F}), "");
    }

    void shadowsFollowThePose_data()
    {
        QTest::addColumn<QString>("caster");
        QTest::newRow("model")
            << "ModelEntity { source: PIP; ModelPart { node: 'root'; translation.x: world.x0 } }";
        QTest::newRow("crowd") << R"(Crowd { source: PIP; count: 1; paused: true
            clips: Clip { NumberChannel { name: "x"; times: [0]; values: [world.x0] } } })";
    }
    void shadowsFollowThePose()
    {
        if (!usesQuick3D)
            QSKIP("Qt 3D has no shadows.");
        QFETCH(QString, caster);
        // The light comes from above and in front, and casts on a wall that is 2 behind.
        Studio studio("property real x0: -1\n" + caster + R"(
            Model {
                source: '#Rectangle'; z: -2; scale: "0.04,0.04,1"; castsShadows: false
                materials: PrincipledMaterial { roughness: 1 }
            })");
        studio.run("sun.eulerRotation = Qt.vector3d(-45, 0, 0); sun.castsShadow = true;"
                   "sun.shadowFactor = 100; sun.shadowMapFar = 20; sun.shadowFilter = 1;"
                   "if ('pcfFactor' in sun) sun.pcfFactor = 0.01;"
                   "sun.shadowBias = 0; sun.shadowMapQuality = Light.ShadowMapQualityHigh");
        for (const float x : {-1.0F, 1.0F}) {
            studio.run(QString("world.x0 = %1").arg(x));
            QVERIFY(studio.colorAt({x, -1.1F, 0}).red() + 60
                    < studio.colorAt({-x, -1.1F, 0}).red());
        }
    }
};

CLIPKIT_TEST(DrawingTest)
#include "drawing_test.moc"
