#include "tools/clipkit/plotpanel.h"

#include "tools/clipkit/console.h"
#include "tools/clipkit/labels.h"

#include <QtGui/QPainter>

#include <algorithm>
#include <cmath>

namespace ClipKit::Cli {
namespace {

constexpr QRgb Ink = 0x222222;
constexpr QRgb FaintInk = 0x666666;
constexpr QRgb GridInk = 0xe4e4e4;

QColor colorOf(const Channel &channel, qsizetype component)
{
    constexpr std::array<QRgb, 8> Palette{0xd62020, 0x189a28, 0x2050e0, 0x555555,
                                          0xe08a00, 0x9440c0, 0x009fb0, 0x8c564b};
    const bool wFirst = channel.type() == ChannelType::Quaternion;
    return Palette[size_t(wFirst ? (component + 3) % 4 : component) % Palette.size()];
}

struct Axis
{
    double low = 0;
    double high = 1;

    double fractionOf(double value) const { return (value - low) / (high - low); }

    /// At multiples of 1, 2 or 5 times a power of ten.
    QList<double> ticks(int most) const
    {
        const double least = (high - low) / most;
        const double power = std::pow(10, std::floor(std::log10(least)));
        const double ratio = least / power;
        const double step = power * (ratio > 5 ? 10 : ratio > 2 ? 5 : ratio > 1 ? 2 : 1);
        QList<double> values;
        const double first = std::ceil(low / step);
        for (int i = 0; i <= most && (first + i) * step <= high + 1e-6 * step; ++i)
            values.append((first + i) * step + 0.0);
        return values;
    }
};

class Panel
{
public:
    Panel(QPainter &painter, const QRectF &area, double length, const Channel &channel)
        : m_painter(painter),
          m_area(area),
          m_frame(area.adjusted(84, 36, -24, -48)),
          m_channel(channel),
          m_time{0, length > 0 ? length : 1}
    {
        sampleCurves();
    }

    void draw(const QList<Marker> &markers)
    {
        drawAxes();
        drawHeading();
        for (const Marker &marker : markers) {
            if (marker.time > m_time.high)
                continue;
            const double x = place({marker.time, 0}).x();
            m_painter.setPen(QPen(QColor(FaintInk), 1, Qt::DashLine));
            m_painter.drawLine(QLineF(x, m_frame.top(), x, m_frame.bottom()));
            const bool onRight = x < m_frame.center().x();
            drawText({x + (onRight ? 4 : -4), m_frame.top() + 10}, onRight ? 0 : 1, marker.name,
                     140);
        }
        for (qsizetype i = 0; i < m_curves.size(); ++i)
            drawCurve(i);
    }

private:
    /// Twice a pixel, and on both sides of each key, so that steps are upright and peaks are hit.
    void sampleCurves()
    {
        const int evenCount = 2 * int(m_frame.width());
        QList<double> times;
        for (int i = 0; i <= evenCount; ++i)
            times.append(m_time.high * i / evenCount);
        for (const ChannelComponent &component : m_channel.components()) {
            for (const KeyFrame &key : component.keyFrames()) {
                if (key.time() <= m_time.high)
                    times << key.time() << std::nextafter(key.time(), 0.0F);
            }
        }
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());

        m_curves.resize(m_channel.components().size());
        m_value = {qInf(), -qInf()};
        for (const double time : std::as_const(times)) {
            const ChannelValue value = m_channel.valueAt(time);
            for (qsizetype i = 0; i < m_curves.size(); ++i) {
                m_curves[i].append({time, value[i]});
                m_value = {std::min(m_value.low, value[i]), std::max(m_value.high, value[i])};
            }
        }
        const double range = m_value.high - m_value.low;
        const double margin = range > 1e-5 * std::abs(m_value.high)
            ? 0.07 * range
            : std::max(0.5, 0.1 * std::abs(m_value.high));
        m_value = {m_value.low - margin, m_value.high + margin};
    }

    QPointF place(QPointF point) const
    {
        return {m_frame.left() + m_time.fractionOf(point.x()) * m_frame.width(),
                m_frame.bottom() - m_value.fractionOf(point.y()) * m_frame.height()};
    }

    /// `anchor` is where `at` is along the text, from 0 to 1. Returns the text's width.
    double drawText(QPointF at, double anchor, const QString &text, double widest = 300)
    {
        const QFontMetricsF metrics(m_painter.font(), m_painter.device());
        const QString shown = metrics.elidedText(printable(text), Qt::ElideMiddle, widest);
        const double width = metrics.horizontalAdvance(shown);
        m_painter.drawText(at + QPointF(-anchor * width, metrics.capHeight() / 2), shown);
        return width;
    }

    void drawAxes()
    {
        const auto drawTick = [this](const QLineF &line, QPointF at, double anchor, double value) {
            m_painter.setPen(QColor(GridInk));
            m_painter.drawLine(line);
            m_painter.setPen(QColor(FaintInk));
            drawText(at, anchor, QString::number(value, 'g', 7));
        };
        for (const double time : m_time.ticks(int(m_frame.width() / 60))) {
            const double x = place({time, 0}).x();
            drawTick({x, m_frame.top(), x, m_frame.bottom()}, {x, m_frame.bottom() + 13}, 0.5,
                     time);
        }
        for (const double value : m_value.ticks(int(m_frame.height() / 26))) {
            const double y = place({0, value}).y();
            drawTick({m_frame.left(), y, m_frame.right(), y}, {m_frame.left() - 8, y}, 1, value);
        }
        m_painter.setPen(QColor(FaintInk));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(m_frame);
        drawText({m_frame.center().x(), m_frame.bottom() + 32}, 0.5, QStringLiteral("time (s)"));
        m_painter.save();
        m_painter.translate(m_area.left() + 13, m_frame.center().y());
        m_painter.rotate(-90);
        drawText({}, 0.5, QStringLiteral("value"));
        m_painter.restore();
    }

    void drawHeading()
    {
        constexpr qsizetype MostInLegend = 8;
        const double y = m_frame.top() - 14;
        double right = m_frame.right();
        const qsizetype listed = m_curves.size() > 1 ? std::min(m_curves.size(), MostInLegend) : 0;
        for (qsizetype i = listed - 1; i >= 0; --i) {
            m_painter.setPen(QPen(colorOf(m_channel, i), 2));
            right -= drawText({right, y}, 1, componentLabelOf(m_channel, i).toUpper()) + 4;
            m_painter.drawLine(QLineF(right - 12, y, right, y));
            right -= 24;
        }
        m_painter.save();
        QFont bold = m_painter.font();
        bold.setBold(true);
        m_painter.setFont(bold);
        m_painter.setPen(QColor(Ink));
        drawText({m_frame.left(), y}, 0, labelOf(m_channel), right - m_frame.left());
        m_painter.restore();
    }

    void drawCurve(qsizetype component)
    {
        const QColor color = colorOf(m_channel, component);
        QPolygonF line;
        for (const QPointF point : std::as_const(m_curves[component])) {
            const QPointF placed = place(point);
            if (line.isEmpty() || (placed - line.last()).manhattanLength() >= 0.4)
                line.append(placed);
        }
        m_painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.setBrush(Qt::NoBrush);
        // In pieces, because stroking one long, jagged line takes quadratic time.
        constexpr qsizetype PieceLength = 2000;
        for (qsizetype i = 0; i + 1 < line.size(); i += PieceLength)
            m_painter.drawPolyline(line.constData() + i,
                                   int(std::min(PieceLength + 1, line.size() - i)));

        const QList<KeyFrame> &keys = m_channel.components()[component].keyFrames();
        const double radius = double(keys.size()) > m_frame.width() / 8 ? 1.8 : 3.2;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(color);
        QPointF latest(-100, 0);
        for (const KeyFrame &key : keys) {
            // A stored quaternion need not be of unit length, nor a colour within its range.
            const bool adjusted = m_channel.type() == ChannelType::Quaternion
                || m_channel.type() == ChannelType::Color;
            const QPointF placed = place(
                {key.time(), adjusted ? m_channel.valueAt(key.time())[component] : key.value()});
            if (m_frame.adjusted(-1, -1, 1, 1).contains(placed)
                && std::abs(placed.x() - latest.x()) + std::abs(placed.y() - latest.y()) >= 1) {
                m_painter.drawEllipse(placed, radius, radius);
                latest = placed;
            }
        }
    }

    QPainter &m_painter;
    QRectF m_area;
    QRectF m_frame;
    const Channel &m_channel;
    Axis m_time;
    Axis m_value;
    QList<QPolygonF> m_curves;
};

} // namespace

void drawPanel(QPainter &painter, const QRectF &area, const AnimationClip &clip,
               const Channel &channel)
{
    Panel(painter, area, clip.length(), channel).draw(clip.markers());
}

} // namespace ClipKit::Cli
