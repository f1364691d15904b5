#include "editor/view/picking.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

KeyIndices keysBetween(const Scene &scene, CurveId id, double left, double right)
{
    return indicesBetween(scene.curves[id].firstKeyFrom(scene.time.fromPixel(left)),
                          scene.curves[id].firstKeyAfter(scene.time.fromPixel(right)));
}

/// Of two things in one place, the one on the current curve is meant.
double handicap(const Scene &scene, CurveId id)
{
    return id == scene.current ? 0 : 0.5;
}

} // namespace

QList<CurveId> rowAt(const Scene &scene, QPointF point)
{
    if (scene.summaryRect().contains(point))
        return scene.rows.value(0);
    const double row = std::floor((point.y() - scene.rowRect(0).top()) / scene.rowHeight);
    return scene.rows.value(qsizetype(row));
}

std::optional<PickedKeys> keysAt(const Scene &scene, QPointF point)
{
    if (!scene.plot().contains(point))
        return {};
    const QList<CurveId> candidates = scene.dopeSheet ? rowAt(scene, point) : scene.shown;
    std::optional<KeyId> nearest;
    double least = PickRadius;
    for (const CurveId id : candidates) {
        for (const qsizetype index :
             keysBetween(scene, id, point.x() - PickRadius, point.x() + PickRadius)) {
            const QPointF offset = scene.keyPoint(id, index) - point;
            const double distance =
                std::hypot(offset.x(), scene.dopeSheet ? 0 : offset.y()) + handicap(scene, id);
            if (distance < least) {
                least = distance;
                nearest = {id, index};
            }
        }
    }
    if (!nearest)
        return {};
    PickedKeys picked{*nearest, {{nearest->curve, {nearest->index}}}};
    if (scene.dopeSheet) {
        const double x = scene.keyPoint(nearest->curve, nearest->index).x();
        for (const CurveId id : candidates) {
            if (const KeyIndices indices = keysBetween(scene, id, x - 0.5, x + 0.5);
                !indices.isEmpty())
                picked.keys.insert(id, indices);
        }
    }
    return picked;
}

Selection keysIn(const Scene &scene, const QRectF &box)
{
    QList<CurveId> candidates = scene.dopeSheet ? QList<CurveId>() : scene.shown;
    for (qsizetype row = 0; scene.dopeSheet && row < scene.rows.size(); ++row) {
        const double y = scene.rowRect(row).center().y();
        if (y >= box.top() - 4 && y <= box.bottom() + 4)
            candidates.append(scene.rows[row]);
    }
    Selection found;
    for (const CurveId id : std::as_const(candidates)) {
        if (found.contains(id)) // by a row above
            continue;
        KeyIndices indices = keysBetween(scene, id, box.left(), box.right());
        if (!scene.dopeSheet) {
            const Interval values{scene.fromY(id, box.bottom()), scene.fromY(id, box.top())};
            indices.removeIf([&](qsizetype index) {
                const double value = scene.curves[id].keyValue(index);
                return value < values.low || value > values.high;
            });
        }
        if (!indices.isEmpty())
            found.insert(id, indices);
    }
    return found;
}

std::optional<PickedHandle> handleAt(const Scene &scene, QPointF point)
{
    if (!scene.plot().contains(point))
        return {};
    std::optional<PickedHandle> nearest;
    double least = PickRadius;
    if (const auto key = keysAt(scene, point))
        least = QLineF(point, scene.keyPoint(key->nearest.curve, key->nearest.index)).length() - 1;
    for (const KeyId &key : scene.keysWithHandles()) {
        for (const Side side : BothSides) {
            const auto handle = scene.curves[key.curve].handle(key.index, side);
            if (!handle)
                continue;
            const double distance =
                QLineF(point, scene.handlePoint(key.curve, key.index, *handle)).length()
                + handicap(scene, key.curve);
            if (distance < least) {
                least = distance;
                nearest = {key, side, *handle};
            }
        }
    }
    return nearest;
}

std::optional<CurveId> curveAt(const Scene &scene, QPointF point, double radius)
{
    std::optional<CurveId> nearest;
    for (const CurveId id : scene.shown) {
        const auto onCurve = [&](double x) {
            return QPointF(x, scene.toY(id, scene.curves[id].valueAt(scene.time.fromPixel(x))));
        };
        QPointF previous = onCurve(point.x() - PickRadius);
        for (int step = -1; step <= 2; ++step) {
            const QPointF next = onCurve(point.x() + step * PickRadius / 2);
            const double distance =
                distanceToLine(point, std::exchange(previous, next), next) + handicap(scene, id);
            if (distance < radius) {
                radius = distance;
                nearest = id;
            }
        }
    }
    return nearest;
}

int markerAt(const Scene &scene, QPointF point)
{
    if (!scene.markerLane().contains(point))
        return -1;
    const QList<QRectF> rects = scene.markerRects();
    int index = int(rects.size()) - 1;
    while (index >= 0 && !rects[index].contains(point))
        --index;
    return index;
}

} // namespace ClipKit::Internal::Editing
