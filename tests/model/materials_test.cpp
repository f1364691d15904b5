#include "model/studio.h"

using namespace ClipKit;
using namespace Testing;

/// What colour a surface is drawn in.
class MaterialsTest : public RendererTest
{
    Q_OBJECT

    using Material = Model::Material;
    static constexpr QVector4D Red{1, 0, 0, 1};
    static constexpr QVector3D TopLeft{-0.5, 0.5, 0};

    /// By the sRGB standard.
    static QColor encoded(double red, double green, double blue)
    {
        const auto part = [](double linear) {
            return float(linear <= 0.0031308 ? 12.92 * linear
                                             : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
        };
        return QColor::fromRgbF(part(red), part(green), part(blue));
    }

    /// In quarters, row by row from the top.
    static Model::Texture texture(QColor a, QColor b, QColor c, QColor d)
    {
        QImage image(2, 2, QImage::Format_ARGB32);
        image.setPixelColor(0, 0, a);
        image.setPixelColor(1, 0, b);
        image.setPixelColor(0, 1, c);
        image.setPixelColor(1, 1, d);
        return {.image = image, .smooth = false};
    }
    static Model::Texture texture(QColor all) { return texture(all, all, all, all); }

    static Material matte() { return {.baseColor = {0.5, 0.5, 0.5, 1}, .metallic = 0}; }
    static Material with(Material material, Model::Map map, const Model::Texture &texture)
    {
        material.textures[map] = texture;
        return material;
    }

    static QColor colorOf(Studio &studio, const Material &material,
                          const Model::Primitive &primitive = square(),
                          const Placement &placement = {})
    {
        studio.model()->setModel(modelOf({primitive}, {material}, placement));
        return studio.colorAt(TopLeft);
    }

private slots:
    void anUnlitColourIsTheProductOfFactorTextureAndVertices()
    {
        Studio studio("ModelEntity { id: model }");
        Model::Primitive painted = square();
        painted.colors = QList<QVector4D>(4, QVector4D(0.5, 1, 1, 1));
        const Material material = with({.baseColor = {0.8F, 0.25, 1, 1}, .unlit = true},
                                       Model::BaseColorMap, texture(encoded(1, 0.4, 0.1)));
        VERIFY_COLOR(colorOf(studio, material, painted), encoded(0.4, 0.1, 0.1));
    }

    void texturesAreTransformedAndWrapped()
    {
        Studio studio("ModelEntity { id: model }");
        Material material = with({.unlit = true}, Model::BaseColorMap,
                                 texture(Qt::red, Qt::green, Qt::yellow, Qt::white));
        Model::Texture &map = material.textures[Model::BaseColorMap];
        VERIFY_COLOR(colorOf(studio, material), Qt::red);
        // The point looked at is (0.25, 0.25).
        const auto changed = [&] {
            studio.model()->setMaterial(0, material);
            return studio.colorAt(TopLeft);
        };
        map.offset = {1.5, 0};
        VERIFY_COLOR(changed(), Qt::green);
        map.offset = {};
        map.scale = {1, 3};
        VERIFY_COLOR(changed(), Qt::yellow);
        map.rotation = float(M_PI / 2); // to (0.75, -0.25)
        VERIFY_COLOR(changed(), Qt::white);
        map.wrap = {Model::Wrap::Clamp, Model::Wrap::Clamp};
        VERIFY_COLOR(colorOf(studio, material), Qt::green);

        Model::Primitive twoSets = square();
        twoSets.textureCoordinates[1] = QList<QVector2D>(4, QVector2D(1.75, 1.25));
        map = {map.image, 1, {Model::Wrap::Mirror, Model::Wrap::Mirror}, false};
        VERIFY_COLOR(colorOf(studio, material, twoSets), Qt::yellow);
    }

    void aFineTextureIsAveraged()
    {
        QImage stripes(1024, 1024, QImage::Format_RGB32);
        for (int i = 0; i < 1024 * 1024; ++i)
            stripes.setPixel(i % 1024, i / 1024, i % 4 < 2 ? 0xffffffff : 0xff000000);
        Studio studio("ModelEntity { id: model }");
        colorOf(studio, with({.unlit = true}, Model::BaseColorMap, {stripes}));
        const QImage picture = studio.picture();
        // Qt Quick 3D's own material averages before it decodes.
        const QColor grey = usesQuick3D ? QColor(128, 128, 128) : encoded(0.5, 0.5, 0.5);
        for (int x = 60; x < 70; ++x)
            VERIFY_COLOR(picture.pixelColor(x, 80), grey);
    }

    void alphaIsIgnoredCutOrBlended()
    {
        Studio studio("ModelEntity { id: model }");
        Material material{.baseColor = {1, 0, 0, 0.4F}, .unlit = true};
        VERIFY_COLOR(colorOf(studio, material), Qt::red);
        material.alpha = Model::Alpha::Mask;
        VERIFY_COLOR(colorOf(studio, material), Qt::blue);
        material.alphaCutoff = 0.3F;
        VERIFY_COLOR(colorOf(studio, material), Qt::red);
        material.alpha = Model::Alpha::Blend;
        VERIFY_COLOR(colorOf(studio, material), QColor(102, 0, 153));
    }

    void whatBlendsIsDrawnOverAllThatIsBehindIt()
    {
        Studio studio("ModelEntity { id: model } ModelEntity { id: floor }");
        const Material glass{
            .baseColor = {1, 0, 0, 0.4F}, .alpha = Model::Alpha::Blend, .unlit = true};
        colorOf(studio, glass);
        // Made later, and with its middle nearer than the glass's.
        studio.model("floor")->setModel(
            modelOf({square()}, {{.baseColor = {0, 1, 0, 1}, .unlit = true}},
                    {{0, -3, 1}, QQuaternion::fromEulerAngles(-45, 0, 0), {9, 9, 9}}));
        VERIFY_COLOR(studio.colorAt(TopLeft), QColor(102, 153, 0));
    }

    void theNearerGlassCoversTheFartherFromEitherSide()
    {
        const auto glass = [](QVector4D color) {
            return Material{.baseColor = color,
                            .alpha = Model::Alpha::Blend,
                            .doubleSided = true,
                            .unlit = true};
        };
        const Rig rig = *Rig::create({{{"red", {}, {{0, 0, 1}}}, {"green", {}, {{0, 0, -1}}}}});
        Studio studio("ModelEntity { id: model }");
        studio.model()->setModel(*Model::create({rig,
                                                 {{square(0)}, {square(1)}},
                                                 {glass({1, 0, 0, 0.6F}), glass({0, 1, 0, 0.6F})},
                                                 {{0, 0}, {1, 1}}}));
        VERIFY_COLOR(studio.colorAt({}), QColor(153, 61, 41));
        studio.look({}, 2, {0, 0, -1});
        VERIFY_COLOR(studio.colorAt({}), QColor(61, 153, 41));
    }

    void aQmlColourIsDrawnAsItIsWritten()
    {
        Studio studio(R"(ModelEntity {
            id: model
            ModelMaterial { id: paint; name: "Paint"; baseColor: '#c06020' }
            ClipPlayer { id: player; target: model; Clip { ColorChannel {
                name: "/materials/0/pbrMetallicRoughness/baseColorFactor"; times: [0]; values: ['#2060c0']
            } } }
        })");
        VERIFY_COLOR(colorOf(studio, {.unlit = true, .name = "Paint"}), QColor(0xc06020));
        studio.run("paint.baseColor = 'red'; paint.opacity = 0.4");
        VERIFY_COLOR(studio.colorAt(TopLeft), QColor(102, 0, 153));
        studio.run("paint.opacity = undefined; paint.baseColor = undefined");
        VERIFY_COLOR(studio.colorAt(TopLeft), Qt::white);
        studio.run("player.seek(0)");
        VERIFY_COLOR(studio.colorAt(TopLeft), QColor(0x2060c0));
    }

    void whatIsNotDrawnIsToldOnce()
    {
        Studio studio("ModelEntity { id: model } ModelEntity { id: other }");
        studio.model()->setModel(modelOf({square()}, {{.undrawn = {"KHR_materials_sheen"}}}));
        studio.model("other")->setModel(studio.model()->model());
        studio.waitForFrames(8);
        const QStringList warnings = m_warnings->take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "without KHR_materials_sheen");
    }

    void onlyTheFrontShowsHoweverItIsMirrored()
    {
        Studio studio("ModelEntity { id: model }");
        const Placement turned{.rotation = QQuaternion::fromEulerAngles(0, 180, 0)};
        const QColor front = colorOf(studio, matte());
        QVERIFY(front.red() > 100);
        VERIFY_COLOR(colorOf(studio, matte(), square(), turned), Qt::blue);
        VERIFY_COLOR(colorOf(studio, matte(), square(), {.scale = {-1, 1, 1}}), front);
        VERIFY_COLOR(colorOf(studio, matte(), square(), {.scale = {1, 1, -1}}), Qt::blue);
        studio.put("model", {.scale = {1, 1, -1}});
        VERIFY_COLOR(studio.colorAt(TopLeft), front);
        Material both = matte();
        both.doubleSided = true;
        VERIFY_COLOR(colorOf(studio, both), front);

        Model::Primitive bare = square();
        bare.normals.clear();
        VERIFY_COLOR(colorOf(studio, both, bare), front);
    }

    void theScenesLightsTakeThePlaceOfTheDefault()
    {
        ONLY_ON_QT3D();
        const auto lit = [](const QString &light, QVector3D point = TopLeft) {
            Studio studio(
                "ModelEntity { id: model } Entity { components: [" + light
                + "; color: 'red'; intensity: 1 }, Transform { translation: '-0.5,0.5,2' }] }");
            colorOf(studio, matte());
            return studio.colorAt(point);
        };
        // Head on, glTF's model gives 0.96 of the colour and 0.01; the rest is the shader's share.
        const double full = 0.85 * (0.96 * 0.5 + 0.01) + 0.19 * 0.54;
        const QColor behind = encoded(0.09 * 0.54, 0, 0);
        VERIFY_COLOR(lit("DirectionalLight { worldDirection: '0,0,-1'"), encoded(full, 0, 0));
        VERIFY_COLOR(lit("DirectionalLight { worldDirection: '0,0,1'"), behind);
        VERIFY_COLOR(lit("PointLight { quadraticAttenuation: 1"), encoded(full / 5, 0, 0));
        VERIFY_COLOR(lit("SpotLight { localDirection: '0,0,-1'; cutOffAngle: 10"),
                     encoded(full, 0, 0));
        VERIFY_COLOR(lit("SpotLight { localDirection: '0,0,-1'; cutOffAngle: 10", {0.5, -0.5, 0}),
                     Qt::black);
    }

    void eachMapActsAsItsFactorDoes()
    {
        Studio studio("ModelEntity { id: model }");
        const QColor plain = colorOf(studio, matte());
        Material material = matte();
        material.metallic = 0.6F;
        material.roughness = 0.4F;
        const QColor shiny = colorOf(studio, material);
        QVERIFY(distanceOf(shiny, plain) > 10);
        material.metallic = material.roughness = 1;
        VERIFY_COLOR(colorOf(studio, with(material, Model::MetalRoughMap, texture({0, 102, 153}))),
                     shiny);

        Material shaded = with(matte(), Model::OcclusionMap, texture(Qt::cyan));
        // Qt Quick 3D occludes only the light of a probe.
        QVERIFY(usesQuick3D || colorOf(studio, shaded).red() < plain.red() - 10);
        shaded.occlusionStrength = 0;
        VERIFY_COLOR(colorOf(studio, shaded), plain);

        const Material glowing{
            .baseColor = {0, 0, 0, 1}, .emissive = {0.5, 0.25, 0}, .emissiveStrength = 2};
        VERIFY_COLOR(
            colorOf(studio, with(glowing, Model::EmissiveMap, texture(encoded(0.5, 1, 1)))),
            encoded(0.5, 0.5, 0));
    }

    void aNormalMapTiltsTheSurface()
    {
        Studio studio("ModelEntity { id: model }");
        for (const QVector3D normal : {QVector3D(0.6F, 0, 0.8F), QVector3D(0, -0.6F, 0.8F)}) {
            Model::Primitive mesh = square();
            mesh.normals.fill(normal);
            const QColor wanted = colorOf(studio, matte(), mesh);
            QVERIFY(distanceOf(wanted, colorOf(studio, matte())) > 10);
            const QVector3D stored = (normal + QVector3D(1, 1, 1)) / 2;
            const Material bumpy =
                with(matte(), Model::NormalMap,
                     texture(QColor::fromRgbF(stored.x(), stored.y(), stored.z())));
            mesh = square();
            VERIFY_COLOR(colorOf(studio, bumpy, mesh), wanted);
            mesh.tangents = QList<QVector4D>(4, QVector4D(1, 0, 0, 1));
            VERIFY_COLOR(colorOf(studio, bumpy, mesh), wanted);
        }
    }

    void linesAndPointsAreDrawn()
    {
        Studio studio("ModelEntity { id: model }");
        for (const auto topology : {Model::Topology::Lines, Model::Topology::Points}) {
            const Model::Primitive mesh{topology, {0, 1}, {{-1, -1, 0}, {1, 1, 0}}};
            colorOf(studio, {}, mesh);
            VERIFY_NEAR(outlineIn(studio.picture()).width(), Studio::Side / 2.0, 3);
        }
    }

    void pointersAndVisibilityShow()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QString player = "; ClipPlayer { id: player; target: model; clip: model.clip(0) } }";
        Studio studio("ModelEntity { id: model; source: "
                      + urlOf(sharedPath("data/pointer/CubeVisibility.glb")) + player);
        studio.look({}, 3);
        const auto shownAt = [&studio](double time) {
            studio.run(QString("player.seek(%1)").arg(time));
            return outlineIn(studio.picture());
        };
        // Two cubes stand side by side. One blinks, and a third, with its children, is hidden.
        const QRectF both = shownAt(0.25);
        QVERIFY(shownAt(0.75).width() < 0.6 * both.width());
        QCOMPARE(shownAt(1.25), both);

        studio.run("model.source = " + urlOf(sharedPath("data/pointer/AnimatedColorsCube.glb")));
        QVERIFY(!shownAt(0).isNull());
        const QImage first = studio.picture();
        auto *entity = studio.model();
        const Pose pose = entity->pose();
        studio.run("player.seek(1)");
        entity->setPose(pose);
        QVERIFY(studio.picture() != first);
    }

    void anEntityChangesOnlyItsOwnLook()
    {
        Studio studio("ModelEntity { id: model } ModelEntity { id: other }");
        studio.put("other", {{2, 0, 0}});
        auto *entity = studio.model();
        colorOf(studio, {.baseColor = Red, .unlit = true});
        studio.model("other")->setModel(entity->model());
        entity->setMaterial(0, {.baseColor = {0, 1, 0, 1}});
        VERIFY_COLOR(studio.colorAt(TopLeft), Qt::green);
        entity->setNodeVisible(0, false);
        VERIFY_COLOR(studio.colorAt(TopLeft), Qt::blue);
        VERIFY_COLOR(studio.colorAt({1.5, 0, 0}), Qt::red);
    }
};

CLIPKIT_TEST(MaterialsTest)
#include "materials_test.moc"
