#include "model/studio.h"

#include <ClipKit/ChannelBuilder>

using namespace ClipKit;
using namespace Testing;

class CrowdDrawingTest : public RendererTest
{
    Q_OBJECT

    /// The share of one picture's drawn pixels whose colour is nowhere within a pixel in the other.
    /// The baking's tolerance is a fifth of a pixel here.
    static double mismatchOf(const QImage &a, const QImage &b)
    {
        double drawn = 0;
        double different = 0;
        for (int y = 1; y < a.height() - 1; ++y) {
            for (int x = 1; x < a.width() - 1; ++x) {
                int nearest = 255;
                for (int i = 0; i < 9; ++i) {
                    const QColor other = b.pixelColor(x - 1 + i % 3, y - 1 + i / 3);
                    nearest = std::min(nearest, distanceOf(a.pixelColor(x, y), other));
                }
                drawn += a.pixel(x, y) != Studio::Background ? 1 : 0;
                different += nearest > 12 ? 1 : 0;
            }
        }
        return different / drawn;
    }

private slots:
    void anInstanceLooksLikeAModelEntity_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QStringList>("clips");
        QTest::newRow("pip") << PipPath << QStringList{"Run", "Wave"};
        if (QFileInfo::exists(sharedPath("data"))) {
            QTest::newRow("robot") << sharedPath("data/characters/RobotExpressive.glb")
                                   << QStringList{"Running", "Wave"};
            QTest::newRow("fox") << sharedPath("data/gltf/Fox.glb") << QStringList{"Run", "Survey"};
        }
    }
    void anInstanceLooksLikeAModelEntity()
    {
        QFETCH(QString, path);
        QFETCH(QStringList, clips);
        Studio studio(QString(R"(
            ModelEntity {
                id: model; source: %1
                ClipPlayer {
                    id: player; target: model; clip: model.clip("%2")
                    loops: -1; crossFade: 1; running: true; paused: true
                }
            }
            Crowd {
                id: crowd; source: %1; clips: [clip("%2"), clip("%3")]; count: 1; paused: true
            })")
                          .arg(urlOf(path), clips[0], clips[1]));
        const Placement spot{{}, QQuaternion::fromEulerAngles(0, 50, 0), {-1, 1, 1}};
        studio.put("model", spot);
        studio.crowd()->place(0, spot);
        const auto *entity = studio.model();
        const QVector3D size = entity->boundsMax() - entity->boundsMin();
        studio.look({0, size.y() / 2, 0}, 0.55F * std::max(size.y(), size.z()));

        const auto mismatchAfter = [&studio](double seconds) {
            studio.run(QString("player.advance(%1); crowd.advance(%1)").arg(seconds));
            studio.run("show(model, true); show(crowd, false)");
            const QImage ofEntity = studio.picture();
            studio.run("show(model, false); show(crowd, true)");
            const double mismatch = mismatchOf(ofEntity, studio.picture());
            if (qEnvironmentVariableIsSet("CLIPKIT_PICTURES"))
                std::printf("%s: %.4f of the pixels differ\n", QTest::currentDataTag(), mismatch);
            return mismatch;
        };
        VERIFY_NEAR(mismatchAfter(0.215), 0, 0.01);
        studio.run("player.clip = model.clip('" + clips[1] + "'); crowd.play(0, 1, 0, 1, 1)");
        VERIFY_NEAR(mismatchAfter(0.5), 0, 0.01);
        // Hours on, where the clock has outgrown 32 bits.
        VERIFY_NEAR(mismatchAfter(10'000), 0, 0.01);
        // It would show if they were apart.
        studio.run("player.clip = model.clip('" + clips[0] + "'); crowd.play(0, 0, 0.03)");
        QVERIFY(mismatchAfter(1.1) > 0.02);
    }

    void theShaderDrawsWherePositionOfSays()
    {
        const auto slide = [](QVector3D to, double seconds) {
            return AnimationClip{Vector3DChannel("Location").key(0, -to).key(seconds, to)};
        };
        Studio studio("Crowd { id: crowd; paused: true }");
        auto *crowd = studio.crowd();
        QCoreApplication::processEvents();
        QCOMPARE(crowd->setModel(
                     modelOf({square()}, {{.unlit = true}}, {.scale = {0.2F, 0.2F, 1}}),
                     {slide({1.5, 0, 0}, 0.7), slide({0, 1.5, 0}, 1.3), slide({1, 1, 0}, 2)}),
                 Diagnostics());
        crowd->setCount(1);
        // The first fade spans a carry into the clock's upper half, and the next ones interrupt it.
        crowd->advance(0x1p32 / 1e6 * 1000 - 0.2);
        for (const ModelCrowd::Play play :
             {ModelCrowd::Play{1, 0.2, -1.1, 1}, {2, 0, 0.9, 1}, {0, 0.5, 2, 1}, {1}}) {
            crowd->play(0, play);
            crowd->advance(0.37);
            const QLineF error(outlineIn(studio.picture()).center(),
                               studio.pixelOf(crowd->positionOf(0, 0)));
            VERIFY_NEAR(error.length(), 0, 0.75);
        }
    }

    void placesTintsAndTheCountReachThePicture()
    {
        Studio studio("Crowd { id: crowd; paused: true }");
        auto *crowd = studio.crowd();
        QCoreApplication::processEvents();
        QCOMPARE(crowd->setModel(modelOf({square()}, {{.unlit = true}}), {}), Diagnostics());
        QVERIFY(outlineIn(studio.picture()).isNull());

        // Far from where the model's own bounds would have it culled.
        studio.look({1000, 0, 0}, 6);
        std::vector<Placement> grid(100);
        for (int i = 0; i < 100; ++i) {
            const int row = i / 10;
            grid[size_t(i)] = {{995.5F + float(i % 10), float(row) - 4.5F, 0}, {}, {0.4F, 0.4F, 1}};
        }
        crowd->setCount(100);
        crowd->place(0, grid);
        VERIFY_COLOR(studio.colorAt(grid[42].translation), Qt::white);
        // Patches, whole arrays, and both within one frame.
        for (const QColor color : {QColor(200, 100, 50), QColor(10, 128, 0), QColor(Qt::yellow)}) {
            crowd->tint(42, color);
            VERIFY_COLOR(studio.colorAt(grid[42].translation), color);
            crowd->tint(0, std::vector(100, color.darker()));
            QCoreApplication::sendPostedEvents();
            crowd->tint(7, color);
            const QImage picture = studio.picture();
            VERIFY_COLOR(picture.pixelColor(studio.pixelOf(grid[7].translation).toPoint()), color);
            VERIFY_COLOR(picture.pixelColor(studio.pixelOf(grid[42].translation).toPoint()),
                         color.darker());
        }
        crowd->setCount(40);
        VERIFY_COLOR(studio.colorAt(grid[42].translation), Qt::blue);
        crowd->place(3, Placement{{-500, 0, 0}});
        studio.look({-500, 0, 0}, 2);
        VERIFY_COLOR(studio.colorAt({-500, 0, 0}), QColor(Qt::yellow).darker());
    }
};

CLIPKIT_TEST(CrowdDrawingTest)
#include "crowddrawing_test.moc"
