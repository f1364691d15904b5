#pragma once

#include <QtGui/QColor>
#include <QtGui/QPolygonF>
#include <QtGui/QVector2D>

#include <array>
#include <limits>

namespace ClipKit::EditorApp {

/// X, Y and Z, as in the curves.
inline constexpr std::array<QRgb, 3> AxisColors{0xff6166, 0x62cf6f, 0x64a5ff};
inline constexpr QRgb SelectionColor = 0xffa629;

inline double distanceToLine(QPointF point, QPointF from, QPointF to)
{
    const QPointF along = to - from;
    const double square = QPointF::dotProduct(along, along);
    const double share = square > 0 ? QPointF::dotProduct(point - from, along) / square : 0;
    return QVector2D(from + std::clamp(share, 0.0, 1.0) * along - point).length();
}

inline double distanceToPolyline(QPointF point, const QPolygonF &line)
{
    double nearest = std::numeric_limits<double>::infinity();
    for (qsizetype i = 1; i < line.size(); ++i)
        nearest = std::min(nearest, distanceToLine(point, line[i - 1], line[i]));
    return nearest;
}

} // namespace ClipKit::EditorApp
