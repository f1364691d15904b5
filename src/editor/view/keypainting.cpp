#include "editor/view/painting.h"
#include "editor/view/tracing.h"

#include <QtGui/QPainter>

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

// Wide lines cost several times what hairlines do, and many of them only clutter the view.
constexpr qsizetype MostWideLines = 24;

/// A diamond that is drawn once and then stamped, on whole device pixels.
class Diamond
{
public:
    Diamond(const QPainter &target, double radius, const QColor &fill, const QColor &outline)
        : m_ratio(std::max(1.0, target.deviceTransform().m11()))
    {
        const int side = 2 * int(std::ceil((radius + 1) * m_ratio)) + 1;
        m_image = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
        m_image.fill(Qt::transparent);
        QPainter painter(&m_image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(side / 2.0, side / 2.0);
        painter.scale(m_ratio, m_ratio);
        painter.setPen(QPen(outline, 1.2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.setBrush(fill);
        painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius}, {radius, 0}, {0, radius}}));
        painter.end();
        m_image.setDevicePixelRatio(m_ratio);
    }

    void stamp(QPainter &painter, QPointF at) const
    {
        const auto corner = [this](double middle) {
            return (std::floor(middle * m_ratio) - (m_image.width() - 1) / 2.0) / m_ratio;
        };
        if (std::abs(at.y()) < 1e5)
            painter.drawImage(QPointF(corner(at.x()), corner(at.y())), m_image);
    }

private:
    double m_ratio;
    QImage m_image;
};

/// Visits the keys in view, or those of them in `only`, skipping any within `gap` pixels of the
/// last one visited. The cost therefore follows the width.
template<typename Visit>
void visitSpacedKeys(const Scene &scene, const Curve &curve, const KeyIndices *only, double gap,
                     Visit visit)
{
    const double margin = 8 / scene.time.scale();
    qsizetype index = curve.firstKeyFrom(scene.time.range().low - margin);
    const qsizetype end = curve.firstKeyAfter(scene.time.range().high + margin);
    while (true) {
        if (only) {
            const auto next = std::ranges::lower_bound(*only, index);
            index = next == only->end() ? end : *next;
        }
        if (index >= end)
            return;
        visit(index);
        const double time = curve.keyTime(index++);
        const double clear = time + gap / scene.time.scale();
        const bool jumps = index < end && curve.keyTime(index) == time
            && (index + 1 == end || curve.keyTime(index + 1) > time);
        if (index < end && curve.keyTime(index) < clear && !jumps)
            index = std::max(index, curve.firstKeyFrom(clear));
    }
}

/// The mean distance in pixels between the keys in view.
double keySpacing(const Scene &scene, const Curve &curve)
{
    const qsizetype first = curve.firstKeyFrom(scene.time.range().low);
    const qsizetype last = curve.firstKeyAfter(scene.time.range().high) - 1;
    if (last - first < 16)
        return qInf();
    return (curve.keyTime(last) - curve.keyTime(first)) * scene.time.scale() / double(last - first);
}

void paintTrace(QPainter &painter, const Trace &trace, const QColor &color, double width)
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRectF &bar : trace.bars)
        painter.fillRect(bar, color);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    for (const QPolygonF &line : trace.lines)
        painter.drawPolyline(line);
}

void paintCurve(QPainter &painter, const Scene &scene, CurveId id)
{
    const Curve &curve = scene.curves[id];
    const Interval view = scene.time.range();
    const double first = std::clamp(curve.track().firstTime(), view.low, view.high);
    const double last = std::clamp(curve.track().lastTime(), view.low, view.high);
    const bool crowded = keySpacing(scene, curve) < 6;
    const bool current = id == scene.current;
    const bool many = scene.shown.size() > MostWideLines && !current;
    const double gap = many ? 4 : crowded ? 1 : 2;
    const double width = crowded || many ? 0 : current ? 2.2 : 1.5;

    QColor color = scene.theme.colorOf(curve, id);
    paintTrace(painter, traceCurve(scene, id, {first, last}, gap), color, width);
    color.setAlphaF(0.5F);
    for (const Interval beyond : {Interval{view.low, first}, Interval{last, view.high}})
        paintTrace(painter, traceCurve(scene, id, beyond, gap), color, std::min(width, 1.2));
}

void paintHandles(QPainter &painter, const Scene &scene)
{
    for (const auto &[id, index] : scene.keysWithHandles()) {
        const QPointF key = scene.keyPoint(id, index);
        if (std::abs(key.y()) > 1e5)
            continue;
        const bool automatic = scene.curves[id].handleKind(index) < HandleKind::Aligned;
        painter.setPen(QPen(scene.theme.shade(0.7), 1));
        painter.setBrush(automatic ? scene.theme.base : scene.theme.shade(0.85));
        for (const Side side : BothSides) {
            if (const auto handle = scene.curves[id].handle(index, side)) {
                QLineF line(key, scene.handlePoint(id, index, *handle));
                if (line.length() > 1e5)
                    line.setLength(1e5);
                painter.drawLine(line);
                painter.drawEllipse(line.p2(), 3.2, 3.2);
            }
        }
    }
}

} // namespace

void paintGraph(QPainter &painter, const Scene &scene)
{
    QList<CurveId> order = scene.shown;
    if (order.removeOne(scene.current))
        order.append(scene.current);
    for (const CurveId id : std::as_const(order))
        paintCurve(painter, scene, id);
    paintHandles(painter, scene);

    for (const bool selected : {false, true}) {
        QMap<std::pair<QRgb, bool>, std::optional<Diamond>> diamonds;
        for (const CurveId id : std::as_const(order)) {
            const Curve &curve = scene.curves[id];
            const KeyIndices indices = scene.selection.value(id);
            // Keys that touch would only hide their curve.
            if (selected ? indices.isEmpty() : keySpacing(scene, curve) < 6)
                continue;
            const QColor color = scene.theme.colorOf(curve, id);
            const bool areSmall = keySpacing(scene, curve) < 20
                || (scene.shown.size() > MostWideLines && id != scene.current);
            auto &diamond = diamonds[{color.rgb(), areSmall}];
            if (!diamond && selected)
                diamond.emplace(painter, areSmall ? 4 : 5.5, scene.theme.text, color);
            else if (!diamond)
                diamond.emplace(painter, areSmall ? 1.8 : 4.5, color,
                                areSmall ? color : scene.theme.base);
            const double gap = 3 * std::max(1.0, double(order.size()) / (4 * MostWideLines));
            visitSpacedKeys(
                scene, curve, selected ? &indices : nullptr, id == scene.current ? 3 : gap,
                [&](qsizetype index) { diamond->stamp(painter, scene.keyPoint(id, index)); });
        }
    }
}

/// Each value of a discrete channel stands after its key, as far as there is room.
void paintChoices(QPainter &painter, const Scene &scene, const Curve &curve, const QRectF &row)
{
    constexpr double Gap = 9;
    painter.setFont(scene.font);
    painter.setPen(scene.theme.text);
    visitSpacedKeys(scene, curve, nullptr, 3, [&](qsizetype index) {
        QRectF room = row;
        room.setLeft(scene.time.toPixel(curve.keyTime(index)) + Gap);
        if (index + 1 < curve.keyCount())
            room.setRight(
                std::min(row.right(), scene.time.toPixel(curve.keyTime(index + 1)) - Gap));
        const QString text =
            curve.channel().choices().value(qsizetype(curve.keyValue(index))).toString();
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, int(room.width())));
    });
}

void paintDopeSheet(QPainter &painter, const Scene &scene)
{
    enum Mark : quint8 { None, Plain, Selected };
    const Theme &theme = scene.theme;
    const Diamond selectedDiamond(painter, 6, theme.highlight, theme.text);
    painter.save();
    for (qsizetype row = 0; row < scene.rows.size(); ++row) {
        if (row == 1)
            painter.setClipRect(scene.plot().adjusted(0, scene.rowHeight, 0, 0));
        const QRectF rect = row == 0 ? scene.summaryRect() : scene.rowRect(row);
        if (!rect.intersects(scene.plot()))
            continue;
        painter.fillRect(QRectF(rect.left(), rect.bottom() - 1, rect.width(), 1), theme.shade(0.1));

        // A row may sum up many curves, so their keys are gathered by pixel first.
        const QList<CurveId> &ids = scene.rows[row];
        std::vector<Mark> marks(size_t(scene.size.width()) + 1);
        for (const CurveId id : ids) {
            const Curve &curve = scene.curves[id];
            const KeyIndices indices = scene.selection.value(id);
            for (const Mark mark : {Plain, Selected}) {
                visitSpacedKeys(scene, curve, mark == Selected ? &indices : nullptr, 3,
                                [&](qsizetype index) {
                                    const double x = scene.time.toPixel(curve.keyTime(index));
                                    if (x >= 0 && x < double(marks.size()))
                                        marks[size_t(x)] = std::max(marks[size_t(x)], mark);
                                });
            }
        }
        const QColor color =
            ids.size() == 1 ? theme.colorOf(scene.curves[ids[0]], ids[0]) : theme.shade(0.6);
        if (row > 0 && ids.size() == 1 && scene.curves[ids[0]].channel().isDiscrete())
            paintChoices(painter, scene, scene.curves[ids[0]], rect);
        const Diamond plainDiamond(painter, 5.5, color, theme.base);
        for (const Mark mark : {Plain, Selected}) {
            for (size_t x = 0; x < marks.size(); ++x) {
                if (marks[x] == mark)
                    (mark == Plain ? plainDiamond : selectedDiamond)
                        .stamp(painter, {double(x) + 0.5, rect.center().y() - 0.5});
            }
        }
    }
    painter.restore();
}

} // namespace ClipKit::Internal::Editing
