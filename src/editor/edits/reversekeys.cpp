#include "editor/edits/movekeys.h"

namespace ClipKit::Internal::Editing {

namespace {

QEasingCurve backwards(QEasingCurve easing)
{
    // They come in fours: In, Out, InOut and OutIn. The last two are their own reverses.
    if (const int type = easing.type();
        type >= QEasingCurve::InQuad && type <= QEasingCurve::OutInBounce && (type - 1) % 4 < 2)
        easing.setType(QEasingCurve::Type(type % 4 == 1 ? type + 1 : type - 1));
    QList<QPointF> points = easing.toCubicSpline();
    if (points.isEmpty())
        return easing;
    points.prepend({0, 0});
    QEasingCurve spline(QEasingCurve::BezierSpline);
    const QPointF end(1, 1);
    for (qsizetype i = points.size() - 1; i >= 3; i -= 3)
        spline.addCubicBezierSegment(end - points[i - 1], end - points[i - 2], end - points[i - 3]);
    return spline;
}

/// `head` is the key whose segment led to this one, and now leads away from it.
KeyFrame turnedRound(const KeyFrame &key, const KeyFrame &head, double sum)
{
    KeyFrame turned(0, key.value());
    shiftTime(turned, std::max(0.0, sum - key.time()));
    turned.setHandleMode(key.handleMode());
    turned.setInterpolation(head.interpolation());
    turned.setInWeight(key.outWeight());
    turned.setOutWeight(key.inWeight());
    if (const auto slope = key.outTangent())
        turned.setInTangent(-*slope);
    if (const auto slope = key.inTangent())
        turned.setOutTangent(-*slope);
    if (const auto handle = key.rightHandle())
        turned.setLeftHandle({float(sum - handle->x()), handle->y()});
    if (const auto handle = key.leftHandle())
        turned.setRightHandle({float(sum - handle->x()), handle->y()});
    if (head.easing())
        turned.setEasing(backwards(*head.easing()));
    return turned;
}

} // namespace

void reverseSelectedKeys(Draft &draft)
{
    const Interval times = draft.curves.timesOf(draft.selection);
    for (const TrackSelection &part : draft.selectedTracks()) {
        TrackKeys keys(draft.curves[part.curves[0]]);
        KeyIndices selected;
        for (QList<KeyFrame> &list : keys.lists) {
            QList<KeyFrame> turned;
            for (qsizetype i = part.indices.size() - 1; i > 0; --i)
                turned.append(turnedRound(list[part.indices[i]], list[part.indices[i - 1]],
                                          times.low + times.high));
            // The way out of the selection stays as it was.
            KeyFrame last = list[part.indices.last()];
            if (last.easing())
                last.setEasing(backwards(*last.easing()));
            turned.append(turnedRound(list[part.indices.first()], last, times.low + times.high));

            for (qsizetype i = part.indices.size() - 1; i >= 0; --i)
                list.remove(part.indices[i]);
            QList<KeyFrame> merged;
            selected.clear();
            auto next = list.cbegin();
            for (const KeyFrame &key : std::as_const(turned)) {
                for (; next != list.cend()
                     && (next->time() < key.time() || isSameMoment(next->time(), key.time()));
                     ++next) {
                    if (!isSameMoment(next->time(), key.time()))
                        merged.append(*next);
                }
                selected.append(merged.size());
                merged.append(key);
            }
            list = merged + QList<KeyFrame>(next, list.cend());
        }
        draft.store(part.curves[0], keys);
        for (const CurveId id : part.curves)
            draft.selection.insert(id, selected);
    }
}

} // namespace ClipKit::Internal::Editing
