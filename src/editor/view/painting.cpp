#include "editor/view/painting.h"

#include <QtGui/QPainter>

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

QColor translucent(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

void paintPadlock(QPainter &painter, QPointF centre, const QColor &color)
{
    painter.setPen(QPen(color, 1.2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(centre + QPointF(-2.2, -5), QSizeF(4.4, 7)), 2.2, 2.2);
    painter.fillRect(QRectF(centre + QPointF(-3.5, -1.5), QSizeF(7, 5.5)), color);
}

void paintLocks(QPainter &painter, const Scene &scene)
{
    for (const auto &[id, locked] : scene.locks.asKeyValueRange()) {
        qsizetype row = scene.rows.size() - 1; // the innermost that has the curve
        while (row >= 0 && !scene.rows[row].contains(id))
            --row;
        for (const qsizetype index : scene.shown.contains(id) ? locked.keys() : KeyIndices()) {
            if (index >= scene.curves[id].keyCount())
                break;
            const QPointF key = scene.keyPoint(id, index);
            paintPadlock(
                painter,
                {key.x() + 11, scene.dopeSheet ? scene.rowRect(row).center().y() : key.y() - 9},
                scene.theme.shade(0.75));
        }
    }
}

/// The grid, the rulers and the markers: whatever surrounds the keys.
class FramePainter
{
public:
    FramePainter(QPainter &painter, const Scene &scene)
        : m_painter(painter),
          m_scene(scene),
          m_theme(scene.theme),
          m_metrics(scene.font),
          m_plot(scene.plot()),
          m_unitsPerSecond(scene.showsFrames ? scene.frameRate : 1),
          m_times(timeTicks()),
          m_values(scene.value.range(), 3 * m_metrics.height() / std::abs(scene.value.scale()))
    {
    }

    void paintGrid()
    {
        m_painter.fillRect(m_plot, m_theme.base);
        const auto clamped = [this](double seconds) {
            return std::clamp(m_scene.time.toPixel(seconds), m_plot.left(), m_plot.right());
        };
        const QColor outside = m_theme.isDark() ? m_theme.base.darker(125) : m_theme.shade(0.045);
        m_painter.fillRect(QRectF(m_plot.topLeft(), QPointF(clamped(0), m_plot.bottom())), outside);
        m_painter.fillRect(
            QRectF(QPointF(clamped(m_scene.length), m_plot.top()), m_plot.bottomRight()), outside);

        for (const double number : std::as_const(m_times.numbers))
            vertical(tickX(number), m_plot.top(), m_plot.bottom(), m_theme.shade(0.1));
        for (const double number : m_scene.dopeSheet ? QList<double>() : m_values.numbers)
            horizontal(m_scene.value.toPixel(number), m_plot.left(),
                       m_theme.shade(number == 0 ? 0.26 : 0.1));
        for (const Marker &marker : m_scene.markers)
            vertical(m_scene.time.toPixel(marker.time), m_plot.top(), m_plot.bottom(),
                     m_theme.shade(0.34));
    }

    void paintRuler()
    {
        const QRectF ruler = m_scene.ruler();
        m_painter.fillRect(QRectF(ruler.topLeft(), QPointF(ruler.right(), m_plot.top())),
                           m_theme.window);
        m_painter.setPen(m_theme.shade(0.8));
        for (const double number : std::as_const(m_times.numbers)) {
            const double x = tickX(number);
            vertical(x, ruler.bottom() - 7, ruler.bottom(), m_theme.shade(0.55));
            for (int i = 1; i < m_times.divisions; ++i) {
                vertical(tickX(number + m_times.step * i / m_times.divisions), ruler.bottom() - 4,
                         ruler.bottom(), m_theme.shade(0.35));
            }
            const QString label = m_times.label(number);
            const double half = m_metrics.horizontalAdvance(label) / 2;
            if (x - half >= 2 && x + half <= ruler.right() - 2)
                m_painter.drawText(QPointF(std::round(x - half), 3 + m_metrics.ascent()), label);
        }
        horizontal(ruler.bottom(), 0, m_theme.shade(0.2));
        horizontal(m_plot.top() - 1, 0, m_theme.shade(0.28));
    }

    void paintMarkers()
    {
        const QList<QRectF> rects = m_scene.markerRects();
        for (qsizetype i = 0; i < rects.size(); ++i) {
            const QRectF &rect = rects[i];
            if (!rect.intersects(m_scene.markerLane()))
                continue;
            const QPointF tip(std::floor(rect.left() + 6) + 0.5, rect.bottom() - 1);
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(m_theme.shade(0.7));
            m_painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4.5, -6), tip + QPointF(-4.5, -13),
                                             tip + QPointF(4.5, -13), tip + QPointF(4.5, -6)}));
            const QRectF room = rect.adjusted(15, 0, -2, 0);
            m_painter.setPen(m_theme.text);
            m_painter.drawText(
                room, Qt::AlignVCenter | Qt::TextSingleLine,
                m_metrics.elidedText(m_scene.markers[i].name, Qt::ElideRight, room.width()));
        }
    }

    void paintBars()
    {
        for (qsizetype i = 0; i < m_scene.bars.size(); ++i) {
            const Bar &bar = m_scene.bars[i];
            const QRectF rect = m_scene.barRect(i);
            const bool isLocked = !bar.locks[Bar::At].isEmpty();
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(isLocked ? m_theme.shade(0.25)
                                        : translucent(m_theme.highlight, 0.55F));
            m_painter.drawRoundedRect(rect, 3, 3);
            if (rect.height() < m_metrics.height() - 4)
                continue;
            const QRectF room(QPointF(std::max(rect.left(), 0.0) + (isLocked ? 16 : 5), rect.top()),
                              QPointF(m_scene.size.width(), rect.bottom()));
            if (isLocked)
                paintPadlock(m_painter, {room.left() - 8, rect.center().y() + 1}, m_theme.text);
            m_painter.setPen(m_theme.text);
            m_painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                               bar.label);
        }
    }

    void paintValueLabels()
    {
        const QRectF area = m_scene.valueLabels();
        if (area.isEmpty())
            return;
        m_painter.fillRect(area, m_theme.window);
        vertical(area.right() - 1, area.top(), area.bottom(), m_theme.shade(0.28));
        m_painter.setPen(m_theme.shade(0.8));
        for (const double number : std::as_const(m_values.numbers)) {
            const double y = m_scene.value.toPixel(number);
            if (y - m_metrics.height() / 2 < area.top()
                || y + m_metrics.height() / 2 > area.bottom())
                continue;
            // A long number is set smaller rather than cut.
            const QString label = m_values.label(number);
            const double width = m_metrics.horizontalAdvance(label);
            const double shrink = std::min(1.0, (area.width() - 8) / width);
            m_painter.save();
            m_painter.translate(area.right() - 6, std::round(y));
            m_painter.scale(shrink, shrink);
            m_painter.drawText(QPointF(-width, std::round(m_metrics.capHeight() / 2)), label);
            m_painter.restore();
        }
    }

    void paintSelectionTools()
    {
        if (const QRectF bar = m_scene.rangeBar(); !bar.isNull()) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(translucent(m_theme.highlight, 0.35F));
            m_painter.drawRect(bar.adjusted(0, 3, 0, -3));
            m_painter.setBrush(m_theme.highlight);
            for (const double x : {bar.left(), bar.right()})
                m_painter.drawRoundedRect(QRectF(x - 3, bar.top(), 6, bar.height()), 2, 2);
        }
        if (const QRectF bar = m_scene.valueBar(); !bar.isNull()) {
            m_painter.fillRect(bar.adjusted(3, 0, -3, 0), translucent(m_theme.highlight, 0.35F));
            for (const double y : {bar.top(), bar.bottom()})
                m_painter.drawRoundedRect(QRectF(bar.left(), y - 3, bar.width(), 6), 2, 2);
        }
        if (!m_scene.box.isNull()) {
            m_painter.setPen(m_theme.highlight);
            m_painter.setBrush(translucent(m_theme.highlight, 0.15F));
            m_painter.drawRect(QRectF(m_scene.box.toRect()).translated(0.5, 0.5));
        }
    }

private:
    Ticks timeTicks() const
    {
        const Interval range{m_scene.time.range().low * m_unitsPerSecond,
                             m_scene.time.range().high * m_unitsPerSecond};
        const double perPixel = m_unitsPerSecond / m_scene.time.scale();
        const Ticks rough(range, 60 * perPixel);
        const double widest = std::max(m_metrics.horizontalAdvance(rough.label(range.low)),
                                       m_metrics.horizontalAdvance(rough.label(range.high)));
        const double gap = std::max(60.0, widest + 28) * perPixel;
        Ticks ticks(range, m_scene.showsFrames ? std::max(gap, 1.0) : gap);
        if (m_scene.showsFrames && ticks.step < 5)
            ticks.divisions = int(ticks.step);
        return ticks;
    }

    double tickX(double number) const { return m_scene.time.toPixel(number / m_unitsPerSecond); }

    // Whole pixels, so that the lines are sharp.
    void vertical(double x, double top, double bottom, const QColor &color)
    {
        if (x >= 0 && x <= m_scene.size.width())
            m_painter.fillRect(QRectF(std::floor(x), top, 1, bottom - top), color);
    }

    void horizontal(double y, double left, const QColor &color)
    {
        m_painter.fillRect(QRectF(left, std::floor(y), m_scene.size.width() - left, 1), color);
    }

    QPainter &m_painter;
    const Scene &m_scene;
    const Theme &m_theme;
    QFontMetricsF m_metrics;
    QRectF m_plot;
    double m_unitsPerSecond;
    Ticks m_times;
    Ticks m_values;
};

} // namespace

void paintScene(QPainter &painter, const Scene &scene)
{
    FramePainter frame(painter, scene);
    painter.setFont(scene.font);
    painter.setRenderHint(QPainter::Antialiasing, false);
    frame.paintGrid();

    painter.save();
    painter.setClipRect(scene.plot());
    if (scene.dopeSheet)
        paintDopeSheet(painter, scene);
    else
        paintGraph(painter, scene);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLocks(painter, scene);
    frame.paintSelectionTools();
    painter.restore();

    frame.paintValueLabels();
    frame.paintRuler();
    painter.setRenderHint(QPainter::Antialiasing);
    frame.paintMarkers();
    frame.paintBars();
}

} // namespace ClipKit::Internal::Editing
