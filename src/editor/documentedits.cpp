#include "editor/clipdocument.h"

#include "clip/validation.h"

#include <ClipKit/ClipOperations>
#include <ClipKit/Simplify>

namespace ClipKit::Internal::Editing {
namespace {

QString unusedName(const QString &wanted, const QStringList &taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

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
    return edit(text, [&change](Draft &draft) {
        if (draft.selection.isEmpty())
            return tr("Select some keys first.");
        change(draft);
        return QString();
    });
}

bool ClipDocument::addClip(const QString &name)
{
    return editState(tr("New Clip"), [&](State &state) {
        state.clips.emplace_back().setName(
            unusedName(name.isEmpty() ? tr("Clip") : name, clipNames()));
        state.clips.last().setRig(state.clips.at(state.clipIndex).rig());
        state.clipIndex = int(state.clips.size()) - 1;
        state.selection.clear();
        return QString();
    });
}

bool ClipDocument::duplicateClip()
{
    return editState(tr("Duplicate Clip"), [this](State &state) {
        AnimationClip twin = state.clips.at(state.clipIndex);
        twin.setName(unusedName(twin.name().isEmpty() ? tr("Clip") : twin.name(), clipNames()));
        state.clips.insert(++state.clipIndex, twin);
        return QString();
    });
}

bool ClipDocument::renameClip(const QString &name)
{
    if (name != clip().name() && clipNames().contains(name))
        return fail(tr("There is already a clip called \"%1\".").arg(name));
    return edit(tr("Rename Clip"), [&name](Draft &draft) {
        draft.clip.setName(name);
        return QString();
    });
}

bool ClipDocument::setLength(std::optional<double> seconds)
{
    return checkTime(seconds.value_or(0)) && edit(tr("Set Length"), [seconds](Draft &draft) {
               draft.clip.setLength(seconds);
               return QString();
           });
}

bool ClipDocument::mergeClips()
{
    return editState(tr("Merge Clips"), [](State &state) {
        AnimationClip whole = state.clips.first();
        for (const AnimationClip &clip : state.clips.sliced(1)) {
            const Result<AnimationClip> both = merged(whole, clip);
            if (!both)
                return both.errorString();
            whole = *both;
        }
        state.clips = {whole};
        state.clipIndex = 0;
        state.selection.clear();
        return QString();
    });
}

bool ClipDocument::removeClip()
{
    return editState(tr("Delete Clip"), [](State &state) {
        const AnimationClip removed = state.clips.takeAt(state.clipIndex);
        if (state.clips.isEmpty())
            state.clips.emplace_back().setRig(removed.rig());
        state.clipIndex = std::min(state.clipIndex, int(state.clips.size()) - 1);
        state.selection.clear();
        return QString();
    });
}

bool ClipDocument::setKey(const QString &name, const ChannelValue &value, const QString &node)
{
    return setKey({name, node}, m_currentTime, value);
}

bool ClipDocument::setKey(const ChannelAddress &address, double time, const ChannelValue &value)
{
    return edit(tr("Set Key"),
                [&](Draft &draft) { return keyChannel(draft, address, time, value); });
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
    return checkCurves({id}) && checkTime(time) && edit(tr("Add Key"), [=](Draft &draft) {
               placeKey(draft, id, time, value);
               return QString();
           });
}

bool ClipDocument::insertKeys(const QList<CurveId> &ids, double time)
{
    return checkCurves(ids) && checkTime(time)
        && edit(tr("Insert Key"), [&](Draft &draft) { return splitCurves(draft, ids, time); });
}

bool ClipDocument::moveKeys(const KeyMove &move)
{
    if (!isUsable(move.delay) || !isUsable(move.pivot))
        return fail(unusable("a time", isUsable(move.delay) ? move.pivot : move.delay));
    if (!(move.stretch >= 1e-6 && move.stretch <= 1e6))
        return fail(unusable("a scale", move.stretch));
    return editSelection(move.stretch == 1 ? tr("Move Keys") : tr("Scale Keys"),
                         [&move](Draft &draft) { applyMove(draft, move); });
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

bool ClipDocument::scaleKeys(double factor, double pivot)
{
    return moveKeys({.pivot = pivot, .stretch = factor});
}

bool ClipDocument::snapKeys()
{
    return moveKeys({.frameRate = m_frameRate});
}

bool ClipDocument::deleteKeys()
{
    return edit(tr("Delete Keys"), removeSelectedKeys);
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
    return editSelection(tr("Set Easing"), [&](Draft &draft) { applyEasing(draft, easing); });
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

bool ClipDocument::editMarker(const QString &text, int index,
                              const std::function<void(QList<Marker> &)> &change)
{
    return edit(text, [&](Draft &draft) {
        QList<Marker> markers = draft.clip.markers();
        if (index < 0 || index >= markers.size())
            return tr("There is no marker %1.").arg(index);
        change(markers);
        draft.clip.setMarkers(markers);
        return QString();
    });
}

bool ClipDocument::addMarker(const QString &name, double time)
{
    return checkTime(time) && edit(tr("Add Marker"), [&](Draft &draft) {
               QStringList taken;
               for (const Marker &marker : draft.clip.markers())
                   taken.append(marker.name);
               const Marker added{name.isEmpty() ? unusedName(tr("Marker"), taken) : name, time};
               draft.clip.setMarkers(draft.clip.markers() + QList{added});
               return QString();
           });
}

bool ClipDocument::renameMarker(int index, const QString &name)
{
    if (name.trimmed().isEmpty())
        return fail(tr("A marker needs a name."));
    return editMarker(tr("Rename Marker"), index,
                      [&](QList<Marker> &markers) { markers[index].name = name; });
}

bool ClipDocument::moveMarker(int index, double time)
{
    return checkTime(time) && editMarker(tr("Move Marker"), index, [=](QList<Marker> &markers) {
               markers[index].time = time;
           });
}

bool ClipDocument::removeMarker(int index)
{
    return editMarker(tr("Delete Marker"), index,
                      [index](QList<Marker> &markers) { markers.removeAt(index); });
}

} // namespace ClipKit::Internal::Editing
