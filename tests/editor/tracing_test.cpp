#include "editor/view/tracing.h"
#include "editorfixtures.h"

namespace {

Scene framedScene(const Channel &channel)
{
    Scene scene;
    scene.curves.update({channel});
    scene.shown = scene.curves.ids();
    scene.resize({1000, 500});
    scene.frameAll();
    return scene;
}

} // namespace

class TracingTest : public QObject
{
    Q_OBJECT

private slots:
    void theLineIsValueAtAlsoBeyondTheKeys()
    {
        for (int mode = 0; mode < 5; ++mode) {
            Channel channel = hopClip().channels()[0];
            channel.setPreExtrapolation(Extrapolation(mode));
            channel.setPostExtrapolation(Extrapolation(mode));
            Scene scene = framedScene(channel);
            scene.time.frame({-4.1, 8.2}, 0, 1);
            const Trace trace = traceCurve(scene, X, scene.time.range(), 2);
            QCOMPARE(trace.lines.size(), 1);
            VERIFY_NEAR(trace.lines[0].first().x(), scene.plot().left(), 1e-6);
            VERIFY_NEAR(trace.lines[0].last().x(), scene.plot().right(), 1e-6);
            for (const QPointF point : trace.lines[0]) {
                VERIFY_NEAR(point.y(),
                            scene.toY(X, channel.valueAt(scene.time.fromPixel(point.x()))[0]),
                            0.01);
            }
        }
    }

    void oneOddKeyAmongManyShows()
    {
        QList<KeyFrame> keys;
        for (int i = 0; i < 50'000; ++i)
            keys.append(KeyFrame(i / 30.0, i == 31'337 ? 9 : 0));
        const Scene scene = framedScene(Channel("x", {ChannelComponent("", keys)}));
        const Trace trace = traceCurve(scene, X, scene.time.range(), 1);
        QVERIFY(trace.bars.size() <= 1000);
        const QRectF peak = *std::ranges::min_element(trace.bars, {}, &QRectF::top);
        VERIFY_NEAR(peak.top(), scene.toY(X, 9), 1);
        VERIFY_NEAR(peak.center().x(), scene.time.toPixel(31'337 / 30.0), 1);
    }

    void aStepIsDrawnUpright()
    {
        const Scene scene = framedScene(Channel(
            "x",
            {ChannelComponent("", {KeyFrame(0, 0, Interpolation::Constant), KeyFrame(1, 1)})}));
        const QPolygonF line = traceCurve(scene, X, {0, 1}, 2).lines.value(0);
        QCOMPARE(line,
                 QPolygonF({scene.keyPoint(X, 0),
                            {scene.time.toPixel(1), scene.toY(X, 0)},
                            scene.keyPoint(X, 1)}));
    }
};

CLIPKIT_TEST(TracingTest)
#include "tracing_test.moc"
