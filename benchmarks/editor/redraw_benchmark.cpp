// What CurveView does for one mouse move: the gesture, then the whole repaint into an image.
#include "editor/view/gestures.h"
#include "editor/view/painting.h"
#include "ratios.h"

#include <ClipKit/TypedKeys>

#include <QtCore/QRandomGenerator>
#include <QtGui/QPainter>

#include <benchmark/benchmark.h>

using namespace ClipKit;
using namespace ClipKit::Internal::Editing;

namespace {

enum class View { Whole, Close, DopeSheet };
constexpr CurveId Dragged{0, 0};

/// A noisy recording at 30 Hz, with this many keys over its four curves.
AnimationClip recording(qsizetype keyCount, ChannelType type)
{
    QRandomGenerator random(1);
    QList<double> times;
    QList<double> numbers;
    for (qsizetype i = 0; i < keyCount / 4; ++i) {
        times.append(double(i) / 30);
        const auto wave = [&](int curve) {
            return 2 * curve + std::sin(times.last() * (1 + curve)) + random.bounded(0.05);
        };
        if (type == ChannelType::Quaternion) {
            for (const double number :
                 rotationOf({20 * wave(0), 20 * wave(1), 20 * wave(2)}).numbers())
                numbers.append(number);
        } else {
            numbers << wave(0) << wave(1) << wave(2) << wave(3);
        }
    }
    return {channelFromArrays("Take", type, times, numbers)};
}

class Editor
{
public:
    Editor(qsizetype keyCount, View view, ChannelType type = ChannelType::Vector4D)
    {
        document.reset({recording(keyCount, type)});
        scene.curves = document.curves();
        scene.length = document.length();
        scene.shown = scene.curves.ids();
        scene.dopeSheet = view == View::DopeSheet;
        scene.rows = {scene.shown};
        for (const CurveId id : std::as_const(scene.shown))
            scene.rows.append(QList{id});
        scene.resize(m_image.size());
        scene.frameAll();
        if (view == View::Close)
            scene.time.frame({scene.length / 2 - 2, scene.length / 2 + 2}, 0, 1);
    }

    void redraw()
    {
        scene.curves = document.curves();
        scene.selection = document.selection();
        QPainter painter(&m_image);
        paintScene(painter, scene);
    }

    /// 500 neighbouring keys in the middle of a curve. Returns the point of the middle one.
    QPointF selectKeys()
    {
        const qsizetype middle = scene.curves[Dragged].keyCount() / 2;
        document.select({{Dragged, indicesBetween(middle - 250, middle + 250)}});
        redraw();
        return scene.keyPoint(Dragged, middle);
    }

    void drag(benchmark::State &state, QPointF from, Qt::MouseButton button)
    {
        gestures.press(from, button, {});
        int step = 0;
        for ([[maybe_unused]] auto iteration : state) {
            step = (step + 1) % 40;
            gestures.move(from + QPointF(5 + step, 5 + step / 2.0), {});
            redraw();
        }
    }

    ClipDocument document;
    Scene scene;
    Gestures gestures{document, scene};

private:
    QImage m_image{1280, 600, QImage::Format_ARGB32_Premultiplied};
};

void pan(benchmark::State &state, View view)
{
    Editor editor(state.range(), view);
    editor.drag(state, editor.scene.plot().center(), Qt::MiddleButton);
}

void redraw(benchmark::State &state, View view, ChannelType type)
{
    Editor editor(100'000, view, type);
    editor.selectKeys();
    for ([[maybe_unused]] auto iteration : state)
        editor.redraw();
}

void drag(benchmark::State &state, View view, ChannelType type)
{
    Editor editor(100'000, view, type);
    editor.drag(state, editor.selectKeys(), Qt::LeftButton);
    if (!editor.document.isEditing() || editor.document.selectedKeyCount() != 500)
        state.SkipWithError("the drag did not move the 500 keys");
}

BENCHMARK_CAPTURE(pan, whole, View::Whole)->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(pan, close, View::Close)->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(pan, dopeSheet, View::DopeSheet)->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(redraw, whole, View::Whole, ChannelType::Vector4D);
BENCHMARK_CAPTURE(drag, whole, View::Whole, ChannelType::Vector4D);
BENCHMARK_CAPTURE(redraw, close, View::Close, ChannelType::Vector4D);
BENCHMARK_CAPTURE(drag, close, View::Close, ChannelType::Vector4D);
BENCHMARK_CAPTURE(redraw, angles, View::Close, ChannelType::Quaternion);
BENCHMARK_CAPTURE(drag, angles, View::Close, ChannelType::Quaternion);

[[maybe_unused]] const bool reported =
    reportRatio("pan/whole/100000", "pan/whole/1000", "at most 3")
    && reportRatio("pan/close/100000", "pan/close/1000", "at most 3")
    && reportRatio("pan/dopeSheet/100000", "pan/dopeSheet/1000", "at most 3")
    && reportRatio("drag/whole", "redraw/whole", "at most 2")
    && reportRatio("drag/close", "redraw/close", "at most 2")
    && reportRatio("drag/angles", "redraw/angles", "at most 2");

} // namespace
