#include "editor/view/scene.h"

#include <QtGui/QFontMetricsF>

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

constexpr double FrameMargin = 32;
constexpr qsizetype MostHandles = 120;

} // namespace

Theme::Theme(QColor base, QColor window, QColor text, QColor highlight)
    : base(base), window(window), text(text), highlight(highlight)
{
}

QColor Theme::shade(double amount) const
{
    const auto mix = [amount](float a, float b) { return std::lerp(a, b, float(amount)); };
    return QColor::fromRgbF(mix(base.redF(), text.redF()), mix(base.greenF(), text.greenF()),
                            mix(base.blueF(), text.blueF()));
}

QColor Theme::colorOf(const Curve &curve, CurveId id) const
{
    constexpr std::array<QRgb, 4> OnLight{0xd7373f, 0x2c9440, 0x2f6fde, 0xc98500};
    constexpr std::array<QRgb, 4> OnDark{0xff6166, 0x62cf6f, 0x64a5ff, 0xffbf3c};
    const ChannelType type = curve.channel().type();
    if (type != ChannelType::Number && type != ChannelType::List) {
        const qsizetype letter = QStringView(u"XYZWRGBA").indexOf(curve.label());
        return (isDark() ? OnDark : OnLight)[size_t(letter % 4)];
    }
    constexpr std::array Hues{280, 182, 322, 22, 72, 252};
    const int hue = Hues[size_t(id.channel + id.component) % Hues.size()];
    return isDark() ? QColor::fromHsv(hue, 130, 245) : QColor::fromHsv(hue, 200, 175);
}

void Scene::resize(QSizeF newSize)
{
    const QFontMetricsF metrics(font);
    m_lineHeight = std::ceil(metrics.height());
    m_labelWidth = std::ceil(metrics.horizontalAdvance(QStringLiteral("-000.00"))) + 12;
    size = newSize;
    time.setPixels(plot().left(), plot().right());
    value.setPixels(plot().bottom(), plot().top());
}

QRectF Scene::ruler() const
{
    return {0, 0, size.width(), m_lineHeight + 12};
}

QRectF Scene::markerLane() const
{
    return {0, ruler().bottom(), size.width(), m_lineHeight + 6};
}

QRectF Scene::barLane() const
{
    return {0, markerLane().bottom(), size.width(),
            std::floor(std::min(double(bars.size()) * (m_lineHeight + 2), size.height() / 2))};
}

QRectF Scene::barRect(qsizetype index) const
{
    const double height = barLane().height() / double(bars.size());
    const auto x = [this](double seconds) {
        return std::clamp(time.toPixel(seconds), -100.0, size.width() + 100);
    };
    const double left = x(bars[index].start());
    return {left, barLane().top() + double(index) * height,
            std::max(4.0, x(bars[index].end()) - left), height - 1};
}

QRectF Scene::valueBar() const
{
    if (dopeSheet || rangeBar().isNull())
        return {};
    Interval heights;
    for (const auto &[id, indices] : selection.asKeyValueRange()) {
        const bool isRun = indices.last() - indices.first() + 1 == indices.size();
        for (const qsizetype first : isRun ? indices.first(1) : indices) {
            const Interval values =
                curves[id].keyRange(first, (isRun ? indices.last() : first) + 1);
            heights.include({toY(id, values.high), toY(id, values.low)});
        }
    }
    if (heights.size() < 1)
        return {};
    return {QPointF(plot().right() - 16, std::max(heights.low, -1e5)),
            QPointF(plot().right() - 4, std::min(heights.high, 1e5))};
}

QRectF Scene::valueLabels() const
{
    const double top = barLane().bottom();
    return {0, top, dopeSheet ? 0 : m_labelWidth, std::max(1.0, size.height() - top)};
}

QRectF Scene::plot() const
{
    const QRectF labels = valueLabels();
    return {labels.right(), labels.top(), std::max(1.0, size.width() - labels.right()),
            labels.height()};
}

QRectF Scene::rangeBar() const
{
    const Interval times = curves.timesOf(selection);
    if (times.isEmpty() || times.size() == 0 || !box.isNull())
        return {};
    const auto x = [this](double seconds) {
        return std::clamp(time.toPixel(seconds), -100.0, size.width() + 100);
    };
    return {QPointF(x(times.low), plot().bottom() - 16),
            QPointF(x(times.high), plot().bottom() - 4)};
}

QList<QRectF> Scene::markerRects() const
{
    const QFontMetricsF metrics(font);
    const QRectF lane = markerLane();
    QList<QRectF> rects;
    for (qsizetype i = 0; i < markers.size(); ++i) {
        const double left = time.toPixel(markers[i].time) - 6;
        const double room =
            i + 1 < markers.size() ? time.toPixel(markers[i + 1].time) - 6 - left : qInf();
        const bool inView = left < lane.right() && left + room > 0;
        const double wanted = inView ? metrics.horizontalAdvance(markers[i].name) + 20 : 0;
        rects.append({left, lane.top(),
                      std::max(12.0, std::min({wanted, room, lane.right() - left})),
                      lane.height()});
    }
    return rects;
}

QRectF Scene::rowRect(qsizetype row) const
{
    const QRectF area = plot();
    return {area.left(), area.top() + double(row) * rowHeight - rowOffset, area.width(), rowHeight};
}

QPointF Scene::keyPoint(CurveId id, qsizetype index) const
{
    return {time.toPixel(curves[id].keyTime(index)), toY(id, curves[id].keyValue(index))};
}

QPointF Scene::handlePoint(CurveId id, qsizetype index, const Handle &handle) const
{
    return {time.toPixel(curves[id].keyTime(index) + handle.run()),
            toY(id, curves[id].keyValue(index) + handle.rise())};
}

QList<KeyId> Scene::keysWithHandles() const
{
    QList<KeyId> keys;
    if (dopeSheet)
        return keys;
    for (const CurveId id : shown) {
        const KeyIndices indices = selection.value(id);
        const qsizetype end = curves[id].firstKeyAfter(time.range().high) + 1;
        auto index =
            std::ranges::lower_bound(indices, curves[id].firstKeyFrom(time.range().low) - 1);
        for (; index != indices.end() && *index < end; ++index) {
            if (keys.size() == MostHandles)
                return {};
            keys.append({id, *index});
        }
    }
    return keys;
}

Interval Scene::valuesOf(CurveId id, Interval times) const
{
    const Curve &curve = curves[id];
    Interval values =
        curve.keyRange(curve.firstKeyFrom(times.low), curve.firstKeyAfter(times.high));
    constexpr int Samples = 64;
    for (int i = 0; i <= Samples; ++i)
        values.include(curve.valueAt(std::lerp(times.low, times.high, double(i) / Samples)));
    return values;
}

void Scene::normalize()
{
    scales.clear();
    for (const CurveId id : std::as_const(shown)) {
        const Track &track = curves[id].track();
        const Interval values = valuesOf(id, {track.firstTime(), track.lastTime()});
        const double noise = curves[id].isAngle() ? 1e-3 : 1e-6 * std::abs(values.middle());
        scales.insert(id, {values.middle(), values.size() > noise ? values.size() / 2 : 1});
    }
}

void Scene::frameAll()
{
    Interval times{0, length};
    for (const CurveId id : std::as_const(shown))
        times.include(curves[id].track().lastTime());
    if (!markers.isEmpty())
        times.include(markers.constLast().time);
    for (const Bar &bar : std::as_const(bars))
        times.include(bar.end());
    if (times.size() == 0)
        times.high = 1;
    Interval values;
    for (const CurveId id : std::as_const(shown)) {
        const Interval own = valuesOf(id, times);
        values.include({scales.value(id).toAxis(own.low), scales.value(id).toAxis(own.high)});
    }
    time.frame(times, FrameMargin, 1);
    value.frame(values, FrameMargin, 2);
}

void Scene::frameSelection()
{
    if (selection.isEmpty()) {
        frameAll();
        return;
    }
    Interval values;
    for (const auto &[id, indices] : std::as_const(selection).asKeyValueRange()) {
        const Interval own = valuesOf(id, curves.timesOf({{id, indices}}));
        values.include({scales.value(id).toAxis(own.low), scales.value(id).toAxis(own.high)});
    }
    time.frame(curves.timesOf(selection), 2 * FrameMargin, time.range().size());
    value.frame(values, 2 * FrameMargin, value.range().size());
}

} // namespace ClipKit::Internal::Editing
