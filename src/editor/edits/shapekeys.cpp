#include "editor/edits/shapekeys.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

constexpr double ShortestHandle = 1e-3;

/// The key as stored: one, or for an angle all four of its quaternion.
QVarLengthArray<KeyFrame *, 4> storedKeys(TrackKeys &keys, const Curve &curve, qsizetype index)
{
    QVarLengthArray<KeyFrame *, 4> found;
    for (qsizetype i = 0; i < keys.lists.size(); ++i) {
        if (curve.isAngle() || i == curve.part())
            found.append(&keys.lists[i][index]);
    }
    return found;
}

void writeHandle(TrackKeys &keys, const Curve &curve, qsizetype index, Side side, double slope,
                 std::optional<double> weight)
{
    if (isTaken(curve.key(index), side))
        return;
    Numbers slopes{slope};
    if (curve.isAngle()) {
        const Rotation rotation = Rotation::of(curve.track().keyValue(index));
        auto present = tangentsOf(curve.track(), index, side);
        if (!present)
            present = tangentsOf(curve.track(), index, opposite(side));
        Angles rates =
            present ? angleSlopes(rotation, curve.keyAngles(index), present->slopes) : Angles();
        rates[size_t(curve.part())] = slope;
        slopes = quaternionSlopes(rotation, curve.keyAngles(index), rates);
    }
    const auto stored = storedKeys(keys, curve, index);
    for (qsizetype i = 0; i < stored.size(); ++i)
        setTangent(*stored[i], side, slopes[i], weight);
}

/// Gives a key both its slopes outright. A side with no Bezier takes the other's.
void writeHandles(TrackKeys &keys, const Curve &curve, qsizetype index,
                  const std::array<std::optional<Handle>, 2> &handles, bool broken)
{
    for (const Side side : BothSides) {
        const auto &own = handles[size_t(side)];
        if (own)
            writeHandle(keys, curve, index, side, own->slope, own->weight);
        else if (const auto &other = handles[size_t(opposite(side))]; other && !broken)
            writeHandle(keys, curve, index, side, other->slope, {});
    }
    for (KeyFrame *key : storedKeys(keys, curve, index))
        key->setHandleMode(broken ? HandleMode::Vector : HandleMode::AutoClamped);
}

/// Calls `change(keys, curve, index, handles)` for each key that has a handle.
template<typename Change>
void withEachHandlePair(Draft &draft, const Selection &selection, Change change)
{
    for (const auto &[id, indices] : selection.asKeyValueRange()) {
        TrackKeys keys(draft.curves[id]);
        if (keys.track().isRotation()) {
            keys.alignSigns(indices.first());
            draft.store(id, keys);
        }
        const Curve &curve = draft.curves[id];
        for (const qsizetype index : indices) {
            std::array handles{curve.handle(index, Side::Left), curve.handle(index, Side::Right)};
            if (handles[0] || handles[1])
                change(keys, curve, index, handles);
        }
        draft.store(id, keys);
    }
}

/// A rotation has one interpolation and one handle mode for its four numbers.
template<typename Change>
void withEachSelectedKey(Draft &draft, Change change)
{
    for (const TrackSelection &part : draft.selectedTracks()) {
        TrackKeys keys(draft.curves[part.curves[0]]);
        for (QList<KeyFrame> &list : keys.lists) {
            for (const qsizetype index : part.indices)
                change(list[index], index + 1 < list.size() ? &list[index + 1] : nullptr);
        }
        draft.store(part.curves[0], keys);
    }
}

} // namespace

void changeHandles(Draft &draft, const Selection &selection, const HandleChange &change)
{
    withEachHandlePair(
        draft, selection,
        [&change](TrackKeys &keys, const Curve &curve, qsizetype index, auto &handles) {
            auto &own = handles[size_t(change.side)];
            auto &other = handles[size_t(opposite(change.side))];
            if (!own)
                return;
            const HandleKind kind = curve.handleKind(index);
            const bool broken =
                change.breaks || kind == HandleKind::Broken || kind == HandleKind::Vector;
            own->slope = change.slope.value_or(own->slope);
            if (change.weight)
                own->weight = std::clamp(*change.weight, ShortestHandle, 1.0);
            if (other && !broken)
                other->slope = own->slope;
            writeHandles(keys, curve, index, handles, broken);
        });
}

void applyHandleKind(Draft &draft, HandleKind kind)
{
    if (kind != HandleKind::Aligned && kind != HandleKind::Broken) {
        withEachSelectedKey(draft, [kind](KeyFrame &key, const KeyFrame *) {
            key.setHandleMode(HandleMode(kind));
            key.resetLeft();
            if (!key.easing())
                key.resetRight();
        });
        return;
    }
    withEachHandlePair(draft, draft.selection,
                       [kind](TrackKeys &keys, const Curve &curve, qsizetype index, auto &handles) {
                           auto &[left, right] = handles;
                           if (kind == HandleKind::Aligned && left && right)
                               left->slope = right->slope = (left->slope + right->slope) / 2;
                           writeHandles(keys, curve, index, handles, kind == HandleKind::Broken);
                       });
}

void applyInterpolation(Draft &draft, Interpolation interpolation)
{
    withEachSelectedKey(draft, [interpolation](KeyFrame &key, KeyFrame *next) {
        key.setInterpolation(interpolation);
        if (isTaken(key, Side::Right))
            key.resetRight();
        if (next && isTaken(*next, Side::Left))
            next->resetLeft();
    });
}

void applyEasing(Draft &draft, const QEasingCurve &easing)
{
    withEachSelectedKey(draft, [&easing](KeyFrame &key, const KeyFrame *next) {
        if (next)
            key.setEasing(easing);
    });
}

void adjustEasings(Draft &draft, const std::function<void(QEasingCurve &)> &change)
{
    withEachSelectedKey(draft, [&change](KeyFrame &key, const KeyFrame *) {
        if (!key.easing())
            return;
        QEasingCurve easing = *key.easing();
        change(easing);
        key.setEasing(easing);
    });
}

} // namespace ClipKit::Internal::Editing
