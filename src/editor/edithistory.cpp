#include "editor/edithistory.h"

#include "editor/clipchange.h"

namespace ClipKit::Internal::Editing {

namespace {

double lastKeyTime(AnimationClip clip)
{
    clip.setLength({});
    return clip.length();
}

} // namespace

class EditHistory::Command : public QUndoCommand
{
public:
    Command(EditHistory &history, const QString &text, const State &before, const State &after)
        : QUndoCommand(text),
          m_history(history),
          m_change(before.clips, after.clips),
          m_views{viewOf(before), viewOf(after)}
    {
    }

    void undo() override { apply(Direction::Undo); }
    void redo() override
    {
        if (std::exchange(m_pushed, true)) // pushing redoes what is already shown
            apply(Direction::Redo);
    }

private:
    struct View
    {
        int clipIndex;
        Selection selection;
        QMap<qsizetype, Angles> firstAngles;
        QMap<QString, QList<Bar>> bars;
    };

    static View viewOf(const State &state)
    {
        return {state.clipIndex, state.selection, state.curves.firstAngles(), state.bars};
    }

    void apply(Direction direction)
    {
        m_history.cancelEdit();
        m_history.clearError();
        const View &view = m_views[size_t(direction)];
        State state{m_change.applied(m_history.clips(), direction), view.clipIndex, view.selection,
                    m_history.curves(), view.bars};
        state.curves.update(state.clips.at(state.clipIndex), view.firstAngles);
        m_history.show(state);
    }

    EditHistory &m_history;
    ClipChange m_change;
    std::array<View, 2> m_views; // by Direction
    bool m_pushed = false;
};

EditHistory::EditHistory(QObject *parent) : EditState(parent)
{
    connect(&m_undoStack, &QUndoStack::indexChanged, this, &EditHistory::historyChanged);
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &EditHistory::historyChanged);
}

EditHistory::~EditHistory()
{
    m_undoStack.disconnect(this); // it signals as it is destroyed
}

void EditHistory::restart(const State &state)
{
    cancelEdit();

    m_undoStack.clear();
    m_undoStack.setClean(); // clear() does not signal this for a stack that was empty
    forgetCurrentCurve();
    clearError();
    show(state);
    setCurrentTime(0);
}

bool EditHistory::editState(const QString &text, const std::function<QString(State &)> &change)
{
    const State before = std::exchange(m_revising, false) && isEditing() ? *m_beforeEdit : state();
    State after = before;
    if (const QString fault = change(after); !fault.isEmpty())
        return fail(fault);
    if (const QString refusal = refusalOf(after); !refusal.isEmpty())
        return fail(refusal);
    after.curves.update(after.clips.at(after.clipIndex));
    if (isEditing()) {
        setErrorString({});
        show(after);
        return true;
    }
    return record(text, before, after);
}

bool EditHistory::edit(const QString &text, const std::function<QString(Draft &)> &change)
{
    return editState(text, [&](State &state) {
        Draft draft{state.clips.at(state.clipIndex), state.curves, state.selection};
        QString fault = change(draft);
        // A clip that held all its keys grows with them. One that was cut short stays so.
        const AnimationClip &old = state.clips.at(state.clipIndex);
        if (const auto length = old.explicitLength(); length
            && draft.clip.explicitLength() == length && lastKeyTime(old) <= float(*length)
            && lastKeyTime(draft.clip) > float(*length))
            draft.clip.setLength(lastKeyTime(draft.clip));
        state.clips[state.clipIndex] = draft.clip;
        state.curves = draft.curves;
        state.selection = draft.selection;
        return fault;
    });
}

/// Validation reads every key, so it is done here, once a step, rather than throughout a drag.
bool EditHistory::record(const QString &text, const State &before, const State &after)
{
    for (qsizetype i = 0; i < after.clips.size(); ++i) {
        const AnimationClip &edited = after.clips[i];
        // One that has been added or removed moves the others by a place.
        if (before.clips.mid(std::max<qsizetype>(0, i - 1), 3).contains(edited))
            continue;
        if (const Diagnostics faults = edited.validate(); hasErrors(faults)) {
            show(before);
            return fail(ClipKit::errorString(faults));
        }
    }
    setErrorString({});
    // The history is complete before any handler of the change can add to it.
    if (after.clips != before.clips || after.bars != before.bars) {
        const QSignalBlocker blocker(this);
        m_undoStack.push(new Command(*this, text, before, after));
    }
    show(after);
    Q_EMIT historyChanged();
    return true;
}

void EditHistory::beginEdit(const QString &text)
{
    commitEdit();
    m_beforeEdit = state();
    m_editText = text;
    m_revising = false;
    Q_EMIT editingChanged();
}

bool EditHistory::commitEdit()
{
    if (!isEditing())
        return true;
    const State before = *std::exchange(m_beforeEdit, std::nullopt);
    // A drag that was refused throughout goes on saying why.
    const bool isChange = before.clips != clips() || before.bars != state().bars;
    const bool recorded = !isChange || record(m_editText, before, State(state()));
    Q_EMIT editingChanged();
    return recorded;
}

void EditHistory::cancelEdit()
{
    if (!isEditing())
        return;
    show(*std::exchange(m_beforeEdit, std::nullopt));
    Q_EMIT editingChanged();
}

void EditHistory::undo()
{
    if (isEditing())
        cancelEdit();
    else
        m_undoStack.undo();
}

void EditHistory::redo()
{
    m_undoStack.redo();
}

void EditHistory::setClipIndex(int index)
{
    if (index == clipIndex())
        return;
    if (index < 0 || index >= clips().size()) {
        fail(QStringLiteral("there is no clip %1; the document has %2")
                 .arg(index)
                 .arg(clips().size()));
        return;
    }
    commitEdit();
    State state{.clips = clips(), .clipIndex = index, .bars = EditState::state().bars};
    state.curves.reset(showsAngles());
    show(state);
}

void EditHistory::setShowsAngles(bool shows)
{
    if (shows == showsAngles())
        return;
    commitEdit();
    State state = EditState::state();
    for (const CurveId id : selection().keys()) {
        if (curves()[id].track().isRotation())
            state.selection.remove(id);
    }
    state.curves.reset(shows);
    show(state);
    Q_EMIT eulerAnglesChanged();
}

} // namespace ClipKit::Internal::Editing
