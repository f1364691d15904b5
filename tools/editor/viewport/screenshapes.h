#pragma once

#include "editor/view/picking.h"

#include <QtGui/QColor>
#include <QtGui/QPolygonF>
#include <QtGui/QVector2D>

#include <array>
#include <limits>

namespace ClipKit::EditorApp {

/// X, Y and Z, as in the curves.
inline constexpr std::array<QRgb, 3> AxisColors{0xff6166, 0x62cf6f, 0x64a5ff};
inline constexpr QRgb SelectionColor = 0xffa629;

using Internal::Editing::distanceToLine;

inline double distanceToPolyline(QPointF point, const QPolygonF &line)
{
    double nearest = std::numeric_limits<double>::infinity();
    for (qsizetype i = 1; i < line.size(); ++i)
        nearest = std::min(nearest, distanceToLine(point, line[i - 1], line[i]));
    return nearest;
}

} // namespace ClipKit::EditorApp
