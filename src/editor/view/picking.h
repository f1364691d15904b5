#pragma once

#include "editor/view/scene.h"

#include <QtCore/QLineF>

#include <algorithm>

namespace ClipKit::Internal::Editing {

/// How near, in pixels, the pointer has to be.
constexpr double PickRadius = 8;

inline double distanceToLine(QPointF point, QPointF from, QPointF to)
{
    const QPointF along = to - from;
    const double square = QPointF::dotProduct(along, along);
    const double share = square > 0 ? QPointF::dotProduct(point - from, along) / square : 0;
    return QLineF(point, from + std::clamp(share, 0.0, 1.0) * along).length();
}

struct PickedKeys
{
    KeyId nearest;
    /// In the dope sheet one diamond may stand for keys of many curves.
    Selection keys;
};

struct PickedHandle
{
    KeyId key;
    Side side;
    Handle handle;
};

CLIPKIT_EDITOR_EXPORT std::optional<PickedKeys> keysAt(const Scene &scene, QPointF point);
CLIPKIT_EDITOR_EXPORT Selection keysIn(const Scene &scene, const QRectF &box);
/// Nothing if the handle's own key is nearer.
CLIPKIT_EDITOR_EXPORT std::optional<PickedHandle> handleAt(const Scene &scene, QPointF point);
CLIPKIT_EDITOR_EXPORT std::optional<CurveId> curveAt(const Scene &scene, QPointF point,
                                                     double radius = PickRadius);
/// The curves of the dope sheet's row.
CLIPKIT_EDITOR_EXPORT QList<CurveId> rowAt(const Scene &scene, QPointF point);
/// -1 if there is none.
CLIPKIT_EDITOR_EXPORT int markerAt(const Scene &scene, QPointF point);

} // namespace ClipKit::Internal::Editing
