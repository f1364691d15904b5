#include "install/setup.h"
#include "model/studio.h"

#include <ClipKit/ClipPlayer>
#include <ClipKit/ModelEntity>

#include <Qt3DCore/QBuffer>
#include <Qt3DExtras/QForwardRenderer>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QShaderProgram>
#include <QtCore/QJsonArray>
#include <QtCore/QLibraryInfo>
#include <QtCore/QProcess>

using namespace ClipKit;
using namespace Testing;

/// What only Qt 3D has.
class Qt3DDrawingTest : public RendererTest
{
    Q_OBJECT

    static bool clicks(Studio &studio, QVector3D point)
    {
        studio.run("picker.hits = 0");
        studio.waitForFrames(8);
        QTest::mouseClick(studio.window(), Qt::LeftButton, {}, studio.pixelOf(point).toPoint());
        studio.waitForFrames(8);
        return studio.run("picker.hits").toInt() > 0;
    }

private slots:
    void init()
    {
        RendererTest::init();
        ONLY_ON_QT3D();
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

    void aMetalReflectsTheScenesEnvironmentOrElseABuiltInOne()
    {
        const QTemporaryDir folder;
        QImage green(4, 4, QImage::Format_RGB32);
        green.fill(Qt::green);
        QVERIFY(green.save(folder.filePath("green.png")));
        QString faces;
        for (const char *face :
             {"PositiveX", "NegativeX", "PositiveY", "NegativeY", "PositiveZ", "NegativeZ"}) {
            faces += QString("TextureImage { face: Texture.CubeMap%1; source: %2 }\n")
                         .arg(face, urlOf(folder.filePath("green.png")));
        }
        Studio studio("ModelEntity { id: model } Entity { components: EnvironmentLight { id: sky; "
                      "enabled: false\n"
                      "irradiance: cube; specular: TextureCubeMap { id: cube\n"
                      + faces + "} } }");
        // One half is tilted to the sky, and the other to the floor.
        Model::Primitive mirror = square();
        mirror.normals = {{0, -0.6F, 0.8F}, {0, -0.6F, 0.8F}, {0, 0.6F, 0.8F}, {0, 0.6F, 0.8F}};
        studio.model()->setModel(modelOf({mirror}, {{.roughness = 0}}));
        QVERIFY(studio.colorAt({0, 0.3F, 0}).red() > studio.colorAt({0, -0.3F, 0}).red() + 60);

        studio.run("sky.enabled = true");
        studio.waitForFrames(40);
        const QColor seen = studio.colorAt({0, -0.3F, 0});
        QVERIFY2(seen.green() > 250 && seen.red() < 120, qPrintable(seen.name()));
    }

    void aContextThatIsTooOldIsAnError()
    {
        const QString qml = QLibraryInfo::path(QLibraryInfo::BinariesPath) + "/qml";
        if (!QFileInfo::exists(qml))
            QSKIP("This Qt has no qml program.");
        if (Setup::HasSanitizer || Setup::IsStatic)
            QSKIP("Qt's qml program cannot load these modules.");
        const QTemporaryDir folder;
        QFile file(folder.filePath("old.qml"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write(sceneOf(R"(Window { visible: true; Scene3D { anchors.fill: parent; Entity {
            components: RenderSettings { activeFrameGraph: ForwardRenderer { camera: Camera {} } }
            ModelEntity {
                source: PIP
                onStatusChanged: if (status === ModelEntity.Error) Qt.exit(7)
            } } } })")
                       .toUtf8());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("MESA_GL_VERSION_OVERRIDE", "2.1");
        environment.insert("MESA_GLSL_VERSION_OVERRIDE", "120");
        QProcess program;
        program.setProcessEnvironment(environment);
        program.start(qml, {"-I", CLIPKIT_QML_PATH, file.fileName()});
        QVERIFY(program.waitForFinished());
        VERIFY_CONTAINS(program.readAllStandardError(), "the model cannot be drawn");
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

CLIPKIT_TEST(Qt3DDrawingTest)
#include "qt3ddrawing_test.moc"
