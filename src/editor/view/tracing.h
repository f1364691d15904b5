#pragma once

#include "editor/view/scene.h"

#include <QtGui/QPolygonF>

namespace ClipKit::Internal::Editing {

/// A stretch of a curve in pixels. Its size follows the width of the view, not the number of keys.
struct Trace
{
    QList<QPolygonF> lines;
    /// Columns that hold too many keys for a line: each runs from their least to their greatest.
    QList<QRectF> bars;
};

/// Samples the curve every `gap` pixels and on both sides of each key, so corners stay sharp.
CLIPKIT_EDITOR_EXPORT Trace traceCurve(const Scene &scene, CurveId id, Interval times, double gap);

} // namespace ClipKit::Internal::Editing
