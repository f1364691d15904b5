// What a document does for clips that are written in QML.

#include "editor/clipdocument.h"
#include "editor/source/qmlrun.h"

namespace ClipKit::Internal::Editing {

namespace {

QString lockedBy(const QString &binding)
{
    return ClipDocument::tr("That is locked: it is given by \"%1\".").arg(binding);
}

} // namespace

bool ClipDocument::openQml(const QUrl &url, const QString &path)
{
    const Result<QmlClips> found = QmlClips::of(path, m_importPaths);
    if (!found)
        return fail(found.errorString());
    Opening opening = Opening::of({found->editable()}, showsAngles());
    opening.origin = found->originOf(opening.file.clips, path);
    adopt(opening, url);
    return true;
}

bool ClipDocument::saveQml()
{
    if (!commitEdit())
        return false;
    QList<QmlFile::Edit> edits;
    for (const AnimationClip &each : clips()) {
        if (const Declaration *declaration = declarationOf(each))
            edits.append({declaration, each, state().bars.value(each.name())});
    }
    QString fault = edits.size() == clips().size() && edits.size() == m_origin.declarations.size()
        ? m_origin.file->save(edits, m_importPaths)
        : tr("clips have been added, renamed or deleted, and only what is inside them goes back "
             "into QML");
    if (!fault.isEmpty())
        return fail(
            tr("Nothing was written: %1.").arg(fault.endsWith(u'.') ? fault.chopped(1) : fault));
    clearError();
    undoStack()->setClean();
    return true;
}

const Declaration *ClipDocument::declarationOf(const AnimationClip &clip) const
{
    const auto found = m_origin.declarations.find(clip.name());
    return found == m_origin.declarations.end() ? nullptr : &*found;
}

QString ClipDocument::refusalOf(const State &state) const
{
    const AnimationClip &edited = state.clips[state.clipIndex];
    const Declaration *declaration = declarationOf(edited);
    if (!declaration || declaration->bindings.isEmpty())
        return {};
    return Patch::of(m_origin.file->text(), *declaration, edited, {}).refusal;
}

const Locks &ClipDocument::locks() const
{
    const Declaration *declaration = declarationOf(clip());
    if (!declaration || declaration->bindings.isEmpty())
        m_locks = {};
    else if (m_locks.first != clip())
        m_locks = {clip(), Patch::of(m_origin.file->text(), *declaration, clip(), {}).locks};
    return m_locks.second;
}

Selection ClipDocument::wholeKeys(const Selection &keys) const
{
    const Declaration *declaration = declarationOf(clip());
    Selection whole = keys;
    for (const auto &[id, indices] : keys.asKeyValueRange()) {
        if (!declaration || !curves().contains(id)
            || !hasWholeKeys(m_origin.file->text(), *declaration, curves()[id].channel()))
            continue;
        for (const CurveId other : curves().idsOf(id.channel)) {
            if (curves()[other].keyCount() == curves()[id].keyCount())
                whole[other] = united(whole.value(other), indices);
        }
    }
    return whole;
}

QString ClipDocument::respectLocks(KeyMove &move) const
{
    const bool retimes = move.delay != 0 || move.stretch != 1 || move.frameRate > 0;
    KeyLock found;
    for (const auto &[id, locked] : locks().asKeyValueRange()) {
        for (const qsizetype index : selection().value(id)) {
            const KeyLock lock = locked.value(index);
            found.time = retimes && !lock.time.isEmpty() ? lock.time : found.time;
            found.value = move.value && !lock.value.isEmpty() ? lock.value : found.value;
        }
    }
    const bool isLeft = (retimes && found.time.isEmpty()) || (move.value && found.value.isEmpty());
    if (!found.time.isEmpty())
        move = {.value = move.value, .gain = move.gain, .falloff = move.falloff};
    if (!found.value.isEmpty())
        move.value = {};
    const QString binding = found.time.isEmpty() ? found.value : found.time;
    return isLeft || binding.isEmpty() ? QString() : lockedBy(binding);
}

bool ClipDocument::moveBar(qsizetype index, std::optional<Side> side, double time)
{
    if (index < 0 || index >= bars().size())
        return fail(tr("There is no nested clip %1.").arg(index));
    return checkTime(time)
        && editState(side ? tr("Trim Nested Clip") : tr("Move Nested Clip"), [&](State &state) {
               Bar &bar = state.bars[clip().name()][index];
               const Bar before = bar;
               auto &[at, from, to] = bar.numbers;
               // How much of the clip inside is lost, which is never all of it.
               const double cut =
                   std::min((side == Side::Left ? time - at : bar.end() - time) / bar.stretch,
                            std::max(0.0, to - from - 1 / frameRate()));
               if (!side)
                   at = time;
               else if ((side == Side::Left) != bar.isBackwards)
                   from = std::max(0.0, from + cut);
               else
                   to = std::min(std::max(bar.length, to), to - cut);
               if (side == Side::Left)
                   at += before.end() - bar.end();
               for (const Bar::Number number : {Bar::At, Bar::From, Bar::To}) {
                   if (std::abs(bar.numbers[number] - before.numbers[number]) < 1e-6)
                       bar.numbers[number] = before.numbers[number];
                   else if (!bar.locks[number].isEmpty())
                       return lockedBy(bar.locks[number]);
               }
               return QString();
           });
}

void ClipDocument::followBars(const QList<Bar> &running)
{
    State followed = state();
    QList<Bar> &own = followed.bars[clip().name()];
    for (qsizetype i = 0; i < std::min(own.size(), running.size()); ++i) {
        for (const Bar::Number number : {Bar::At, Bar::From, Bar::To}) {
            if (!own[i].locks[number].isEmpty())
                own[i].numbers[number] = running[i].numbers[number];
        }
        own[i].tail = running[i].tail;
    }
    if (own != bars())
        show(followed);
}

} // namespace ClipKit::Internal::Editing
