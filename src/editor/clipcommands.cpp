// The commands on whole clips, and on their markers.
#include "editor/clipdocument.h"

#include "clip/tracks.h"

#include <ClipKit/ClipOperations>

namespace ClipKit::Internal::Editing {

QString unusedName(const QString &wanted, const QStringList &taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

AnimationClip ClipDocument::blankAfter(const AnimationClip &other) const
{
    AnimationClip blank = m_blankClip;
    if (blank.rig().isNull())
        blank.setRig(other.rig());
    return blank;
}

bool ClipDocument::addClip(const QString &name)
{
    AnimationClip blank = blankAfter(clip());
    blank.setName(name);
    return addClips(tr("New Clip"), {blank});
}

bool ClipDocument::addClips(const QString &text, const QList<AnimationClip> &added)
{
    return editState(text, [&](State &state) {
        QStringList taken = clipNames();
        if (!added.isEmpty())
            state.clipIndex = int(state.clips.size());
        for (AnimationClip each : added) {
            taken.append(unusedName(each.name().isEmpty() ? tr("Clip") : each.name(), taken));
            each.setName(taken.last());
            state.clips.append(each);
        }
        state.selection.clear();
        state.curves.reset(showsAngles());
        return QString();
    });
}

bool ClipDocument::replaceClip(const QString &text, const AnimationClip &replacement)
{
    const bool isDone = editState(text, [&](State &state) {
        state.clips[state.clipIndex] = replacement;
        state.selection.clear();
        state.curves.reset(showsAngles());
        return QString();
    });
    if (isDone)
        Q_EMIT clipReplaced();
    return isDone;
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

/// merged() advises what only C++ can do, and does not know the clips' names.
static std::optional<QString> clashOf(const AnimationClip &whole, const AnimationClip &clip)
{
    for (const Channel &channel : clip.channels()) {
        if (channelAt(whole, {channel.name(), channel.node(), channel.jointIndex()}) >= 0) {
            return ClipDocument::tr("Only animations that move different things can be merged, and "
                                    "\"%1\" is the second to move %2.")
                .arg(clip.name(), describe(channel));
        }
    }
    return {};
}

bool ClipDocument::mergeClips()
{
    return editState(tr("Merge Clips"), [](State &state) {
        AnimationClip whole = state.clips.first();
        for (const AnimationClip &clip : state.clips.sliced(1)) {
            const Result<AnimationClip> both = merged(whole, clip);
            if (!both)
                return clashOf(whole, clip).value_or(both.errorString());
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
    return editState(tr("Delete Clip"), [this](State &state) {
        const AnimationClip removed = state.clips.takeAt(state.clipIndex);
        if (state.clips.isEmpty())
            state.clips.append(blankAfter(removed));
        state.clipIndex = std::min(state.clipIndex, int(state.clips.size()) - 1);
        state.selection.clear();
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
