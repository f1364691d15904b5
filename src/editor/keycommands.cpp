// The commands on keys and curves.
#include "editor/clipdocument.h"

#include "clip/validation.h"
#include "editor/edits/turns.h"

#include <ClipKit/Simplify>

namespace ClipKit::Internal::Editing {
namespace {

/// A drag is not validated until it ends, so what it shows must be finite on the way.
bool isUsable(double number)
{
    return std::abs(number) < 1e30;
}

QString unusable(const char *what, double number)
{
    return QStringLiteral("%1 cannot be used as %2").arg(number).arg(QLatin1String(what));
}

} // namespace

bool ClipDocument::checkTime(double seconds)
{
    const QString fault = faultOfTime(seconds);
    return fault.isNull() || fail("the time " + fault);
}

bool ClipDocument::checkCurves(const QList<CurveId> &ids)
{
    const bool exist =
        std::ranges::all_of(ids, [this](CurveId id) { return curves().contains(id); });
    return (exist && !ids.isEmpty()) || fail(tr("Select a curve first."));
}

bool ClipDocument::editSelection(const QString &text, const std::function<void(Draft &)> &change)
{
    return edit(text, [&](Draft &draft) {
        if (draft.selection.isEmpty())
            return tr("Select some keys first.");
        const Selection chosen = std::exchange(draft.selection, wholeKeys(draft.selection));
        change(draft);
        erase_if(draft.selection,
                 [&chosen](const auto &entry) { return !chosen.contains(entry.key()); });
        return QString();
    });
}

bool ClipDocument::setKey(const QString &name, const ChannelValue &value, const QString &node)
{
    return setKeys(tr("Set Key"), {{{name, node}, currentTime(), value}});
}

bool ClipDocument::setKeys(const QString &text, const QList<WantedKey> &keys)
{
    return edit(text, [&](Draft &draft) {
        if (draft.clip.channels().isEmpty() && draft.clip.rig().isNull())
            draft.clip.setRig(m_blankClip.rig());
        return keyChannels(draft, keys, {m_falloff, frameRate()});
    });
}

void ClipDocument::setFalloff(int frames)
{
    if (frames < 0 || frames > 1000)
        fail(tr("The falloff must be from 0 to 1000 frames."));
    else if (std::exchange(m_falloff, frames) != frames)
        Q_EMIT falloffChanged();
}

bool ClipDocument::setKey(const QString &name, const QVariant &value, const QString &node)
{
    std::optional<ChannelValue> converted;
    if (const qsizetype index = clip().indexOf(name, node); index >= 0)
        converted = ChannelValue::fromVariant(value, clip().channels()[index].type());
    if (!converted)
        converted = ChannelValue::fromVariant(value);
    if (!converted)
        return fail(tr("\"%1\" is no value that a channel can hold.").arg(value.toString()));
    return setKey(name, *converted, node);
}

bool ClipDocument::addKey(CurveId id, double time, double value)
{
    if (!isUsable(value))
        return fail(unusable("a value", value));
    return checkCurves({id}) && checkTime(time) && edit(tr("Add Key"), [&](Draft &draft) {
               for (const CurveId other : wholeKeys({{id, {}}}).keys()) {
                   TrackKeys keys(draft.curves[other]);
                   keys.ensureKey(time);
                   if (other != id && !keys.track().isRotation())
                       draft.store(other, keys);
               }
               placeKey(draft, id, time, value);
               return QString();
           });
}

bool ClipDocument::insertKeys(const QList<CurveId> &ids, double time)
{
    Selection chosen;
    for (const CurveId id : ids)
        chosen.insert(id, {});
    return checkCurves(ids) && checkTime(time) && edit(tr("Insert Key"), [&](Draft &draft) {
               return splitCurves(draft, wholeKeys(chosen).keys(), time);
           });
}

bool ClipDocument::moveKeys(KeyMove move)
{
    move.falloff = m_falloff / frameRate();
    if (!isUsable(move.delay) || !isUsable(move.pivot))
        return fail(unusable("a time", isUsable(move.delay) ? move.pivot : move.delay));
    if (!(move.stretch >= 1e-6 && move.stretch <= 1e6))
        return fail(unusable("a scale", move.stretch));
    if (!isUsable(move.gain))
        return fail(unusable("a scale", move.gain));
    if (const QString lock = respectLocks(move); !lock.isEmpty())
        return fail(lock);
    // Curves that share their keys go along in time alone.
    return editSelection(move.stretch == 1 && move.gain == 1 ? tr("Move Keys") : tr("Scale Keys"),
                         [&, chosen = selectionBeforeStep()](Draft &draft) {
                             const Selection whole = std::exchange(draft.selection, chosen);
                             if (whole != chosen) {
                                 applyMove(draft,
                                           {.value = std::exchange(move.value, {}),
                                            .gain = move.gain,
                                            .falloff = move.falloff});
                                 draft.selection = whole;
                             }
                             applyMove(draft, move);
                         });
}

bool ClipDocument::moveKeys(double seconds, double amount)
{
    if (!isUsable(amount))
        return fail(unusable("a value", amount));
    KeyMove move{.delay = seconds};
    if (amount != 0)
        move.value = [amount](CurveId, double value) { return value + amount; };
    return moveKeys(move);
}

bool ClipDocument::setKeyValues(double value)
{
    if (!isUsable(value))
        return fail(unusable("a value", value));
    return edit(tr("Set Value"), [=, this](Draft &draft) {
        return draft.selection.isEmpty() ? tr("Select some keys first.")
                                         : typeValue(draft, value, m_falloff / frameRate());
    });
}

bool ClipDocument::scaleKeys(double factor, double pivot)
{
    return moveKeys({.pivot = pivot, .stretch = factor});
}

bool ClipDocument::scaleKeyValues(double factor, std::optional<double> pivot)
{
    if (!isUsable(pivot.value_or(0)))
        return fail(unusable("a value", *pivot));
    QMap<CurveId, Interval> ranges;
    for (const auto &[id, indices] : selection().asKeyValueRange()) {
        for (const qsizetype index : indices)
            ranges[id].include(pivot.value_or(curves()[id].keyValue(index)));
    }
    return moveKeys(
        {.value = [&](CurveId id,
                      double value) { return std::lerp(ranges[id].middle(), value, factor); },
         .gain = factor});
}

bool ClipDocument::reverseKeys()
{
    return editSelection(tr("Reverse Keys"), reverseSelectedKeys);
}

bool ClipDocument::snapKeys()
{
    return moveKeys({.frameRate = frameRate()});
}

bool ClipDocument::deleteKeys()
{
    return edit(tr("Delete Keys"), [this](Draft &draft) {
        draft.selection = wholeKeys(draft.selection);
        return removeSelectedKeys(draft);
    });
}

bool ClipDocument::moveHandles(const Selection &keys, const HandleChange &change)
{
    if (!isUsable(change.slope.value_or(0)))
        return fail(unusable("a slope", *change.slope));
    if (!isUsable(change.weight.value_or(0)))
        return fail(unusable("a weight", *change.weight));
    return edit(tr("Move Handle"), [&](Draft &draft) {
        changeHandles(draft, draft.curves.existing(keys), change);
        return QString();
    });
}

bool ClipDocument::setHandleKind(HandleKind kind)
{
    return editSelection(tr("Set Handles"), [kind](Draft &draft) { applyHandleKind(draft, kind); });
}

bool ClipDocument::setInterpolation(Interpolation interpolation)
{
    return editSelection(tr("Set Interpolation"),
                         [=](Draft &draft) { applyInterpolation(draft, interpolation); });
}

bool ClipDocument::setEasing(const QEasingCurve &easing)
{
    if (const QString fault = faultOf(easing); !fault.isNull())
        return fail(fault);
    const auto hasOnlyItsLast = [this](CurveId id) {
        return selection()[id].first() + 1 == curves()[id].keyCount();
    };
    if (!selection().isEmpty() && std::ranges::all_of(selection().keys(), hasOnlyItsLast))
        return fail(tr("An easing shapes the way to the next key, so give it to the key before."));
    return editSelection(tr("Set Easing"), [&](Draft &draft) { applyEasing(draft, easing); });
}

bool ClipDocument::changeEasings(const std::function<void(QEasingCurve &)> &change)
{
    return editSelection(tr("Change Easing"), [&](Draft &draft) { adjustEasings(draft, change); });
}

bool ClipDocument::setExtrapolation(const QList<CurveId> &ids, Side side, Extrapolation mode)
{
    return checkCurves(ids) && edit(tr("Set Extrapolation"), [&](Draft &draft) {
               QList<Channel> channels = draft.clip.channels();
               for (const CurveId id : ids) {
                   if (side == Side::Left)
                       channels[id.channel].setPreExtrapolation(mode);
                   else
                       channels[id.channel].setPostExtrapolation(mode);
               }
               draft.setChannels(channels);
               return QString();
           });
}

bool ClipDocument::simplify(const QList<CurveId> &ids, Tolerance tolerance)
{
    if (!checkCurves(ids))
        return false;
    return edit(tr("Simplify"), [&](Draft &draft) {
        QList<Channel> channels = draft.clip.channels();
        for (qsizetype index = 0; index < channels.size(); ++index) {
            const auto isOwn = [index](CurveId id) { return id.channel == index; };
            if (std::ranges::none_of(ids, isOwn))
                continue;
            const auto reduced = simplified(channels[index], tolerance);
            if (!reduced)
                return reduced.errorString();
            channels[index] = *reduced;
        }
        const double oldLength = draft.clip.length();
        draft.selection.clear();
        draft.setChannels(channels);
        if (draft.clip.length() != oldLength)
            draft.clip.setLength(oldLength);
        return QString();
    });
}

} // namespace ClipKit::Internal::Editing
