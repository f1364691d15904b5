// The document's state and history. Its edits are in documentedits.cpp, its files in
// documentfiles.cpp.
#include "editor/clipdocument.h"

#include "clip/validation.h"
#include "editor/clipchange.h"

namespace ClipKit::Internal::Editing {

class ClipDocument::Command : public QUndoCommand
{
public:
    Command(ClipDocument &document, const QString &text, const State &before, const State &after)
        : QUndoCommand(text),
          m_document(document),
          m_change(before.clips, after.clips),
          m_clipIndices{before.clipIndex, after.clipIndex},
          m_selections{before.selection, after.selection}
    {
    }

    void undo() override { apply(Direction::Undo); }
    void redo() override
    {
        if (std::exchange(m_pushed, true)) // pushing redoes what is already shown
            apply(Direction::Redo);
    }

private:
    void apply(Direction direction)
    {
        m_document.cancelEdit();
        m_document.setErrorString({});
        m_document.show({m_change.applied(m_document.clips(), direction),
                         m_clipIndices[size_t(direction)], m_selections[size_t(direction)],
                         m_document.curves()});
    }

    ClipDocument &m_document;
    ClipChange m_change;
    std::array<int, 2> m_clipIndices;
    std::array<Selection, 2> m_selections;
    bool m_pushed = false;
};

ClipDocument::ClipDocument(QObject *parent) : QObject(parent)
{
    connect(&m_undoStack, &QUndoStack::indexChanged, this, &ClipDocument::historyChanged);
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &ClipDocument::historyChanged);
}

ClipDocument::~ClipDocument()
{
    m_undoStack.disconnect(this); // it signals as it is destroyed
}

bool ClipDocument::reset(const QList<AnimationClip> &clips, const QUrl &source,
                         const QString &modelPath)
{
    for (const AnimationClip &given : clips) {
        if (const Diagnostics faults = given.validate(); hasErrors(faults))
            return fail(ClipKit::errorString(faults));
    }
    CurveSet none;
    none.reset(showsAngles());
    reset(clips, none, source, modelPath);
    return true;
}

void ClipDocument::reset(const QList<AnimationClip> &validClips, const CurveSet &curves,
                         const QUrl &source, const QString &modelPath)
{
    cancelEdit();
    m_undoStack.clear();
    m_undoStack.setClean(); // clear() does not signal this for a stack that was empty
    m_source = source;
    m_modelPath = modelPath;
    m_currentCurve = {};
    State state{.curves = curves};
    if (!validClips.isEmpty())
        state.clips = validClips;
    setErrorString({});
    show(state);
    setCurrentTime(0);
    Q_EMIT sourceChanged();
    Q_EMIT clipReplaced();
}

bool ClipDocument::fail(const QString &message)
{
    setErrorString(message);
    return false;
}

void ClipDocument::setErrorString(const QString &message)
{
    if (std::exchange(m_errorString, message) != message)
        Q_EMIT errorStringChanged();
}

void ClipDocument::show(State state)
{
    const QStringList oldNames = clipNames();
    state.curves.update(state.clips.at(state.clipIndex));
    state.selection = state.curves.existing(state.selection);
    const State old = std::exchange(m_state, std::move(state));
    const bool replaced = old.clipIndex != clipIndex() || old.clips.size() != clips().size();
    const CurveId oldCurve = m_currentCurve;
    if (!curves().contains(m_currentCurve) || !isOfSelectedNode(m_currentCurve))
        m_currentCurve = {};

    if (old.clips[old.clipIndex] != clip())
        Q_EMIT clipChanged();
    if (replaced || oldNames != clipNames())
        Q_EMIT clipsChanged();
    if (replaced)
        Q_EMIT clipReplaced();
    if (old.selection != selection() || oldCurve != m_currentCurve)
        Q_EMIT selectionChanged();
}

bool ClipDocument::editState(const QString &text, const std::function<QString(State &)> &change)
{
    const State before = std::exchange(m_revising, false) && isEditing() ? *m_beforeEdit : m_state;
    State after = before;
    if (const QString fault = change(after); !fault.isEmpty())
        return fail(fault);
    if (isEditing()) {
        setErrorString({});
        show(after);
        return true;
    }
    return record(text, before, after);
}

bool ClipDocument::edit(const QString &text, const std::function<QString(Draft &)> &change)
{
    return editState(text, [&change](State &state) {
        Draft draft{state.clips.at(state.clipIndex), state.curves, state.selection};
        QString fault = change(draft);
        state.clips[state.clipIndex] = draft.clip;
        state.curves = draft.curves;
        state.selection = draft.selection;
        return fault;
    });
}

/// Validation reads every key, so it is done here, once a step, rather than throughout a drag.
bool ClipDocument::record(const QString &text, const State &before, const State &after)
{
    for (const AnimationClip &edited : after.clips) {
        if (before.clips.contains(edited))
            continue;
        if (const Diagnostics faults = edited.validate(); hasErrors(faults)) {
            show(before);
            return fail(ClipKit::errorString(faults));
        }
    }
    setErrorString({});
    // The history is complete before any handler of the change can add to it.
    if (after.clips != before.clips) {
        const QSignalBlocker blocker(this);
        m_undoStack.push(new Command(*this, text, before, after));
    }
    show(after);
    Q_EMIT historyChanged();
    return true;
}

void ClipDocument::beginEdit(const QString &text)
{
    commitEdit();
    m_beforeEdit = m_state;
    m_editText = text;
    m_revising = false;
    Q_EMIT editingChanged();
}

bool ClipDocument::commitEdit()
{
    if (!isEditing())
        return true;
    const State before = *std::exchange(m_beforeEdit, std::nullopt);
    const bool recorded = record(m_editText, before, State(m_state));
    Q_EMIT editingChanged();
    return recorded;
}

void ClipDocument::cancelEdit()
{
    if (!isEditing())
        return;
    show(*std::exchange(m_beforeEdit, std::nullopt));
    Q_EMIT editingChanged();
}

void ClipDocument::undo()
{
    if (isEditing())
        cancelEdit();
    else
        m_undoStack.undo();
}

void ClipDocument::redo()
{
    m_undoStack.redo();
}

QStringList ClipDocument::clipNames() const
{
    QStringList names;
    for (const AnimationClip &each : clips())
        names.append(each.name());
    return names;
}

void ClipDocument::setClipIndex(int index)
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
    State state{clips(), index};
    state.curves.reset(showsAngles());
    show(state);
}

QStringList ClipDocument::nodes() const
{
    QStringList names;
    for (const Channel &channel : clip().channels())
        names.append(channel.node());
    names.removeDuplicates();
    names.removeAll(QString());
    return names;
}

QVariant ClipDocument::valueAt(const QString &name, double time, const QString &node) const
{
    return clip().indexOf(name, node) < 0 ? QVariant()
                                          : clip().valueAt(name, time, node).toVariant();
}

void ClipDocument::setCurrentTime(double seconds)
{
    if (seconds < 0)
        seconds = 0;
    if (faultOfTime(seconds).isNull() && std::exchange(m_currentTime, seconds) != seconds)
        Q_EMIT currentTimeChanged();
}

void ClipDocument::setFrameRate(double rate)
{
    if (!(rate >= 1 && rate <= 1000))
        fail(QStringLiteral("the frame rate is %1; it must be from 1 to 1000").arg(rate));
    else if (std::exchange(m_frameRate, rate) != rate)
        Q_EMIT frameRateChanged();
}

double ClipDocument::nearestFrame(double seconds) const
{
    return std::round(seconds * m_frameRate) / m_frameRate;
}

void ClipDocument::stepFrames(int count)
{
    setCurrentTime(nearestFrame(m_currentTime + count / m_frameRate));
}

void ClipDocument::stepToKey(const QList<CurveId> &ids, int direction)
{
    Interval found;
    for (const CurveId id : ids) {
        const Curve &curve = curves()[id];
        const qsizetype index = direction < 0 ? curve.firstKeyFrom(m_currentTime) - 1
                                              : curve.firstKeyAfter(m_currentTime);
        if (index >= 0 && index < curve.keyCount())
            found.include(curve.keyTime(index));
    }
    if (!found.isEmpty())
        setCurrentTime(direction < 0 ? found.high : found.low);
}

void ClipDocument::setShowsAngles(bool shows)
{
    if (shows == showsAngles())
        return;
    commitEdit();
    State state = m_state;
    for (const CurveId id : selection().keys()) {
        if (curves()[id].track().isRotation())
            state.selection.remove(id);
    }
    state.curves.reset(shows);
    show(state);
    Q_EMIT eulerAnglesChanged();
}

void ClipDocument::select(const Selection &keys)
{
    const Selection existing = curves().existing(keys);
    if (std::exchange(m_state.selection, existing) == existing)
        return;
    if (!existing.isEmpty() && !existing.contains(m_currentCurve))
        setCurrentCurve(existing.firstKey());
    Q_EMIT selectionChanged();
}

void ClipDocument::selectCurves(const QList<CurveId> &ids)
{
    Selection keys;
    for (const CurveId id : ids) {
        if (curves().contains(id))
            keys.insert(id, indicesBetween(0, curves()[id].keyCount()));
    }
    select(keys);
}

int ClipDocument::selectedKeyCount() const
{
    qsizetype count = 0;
    for (const KeyIndices &indices : selection())
        count += indices.size();
    return int(count);
}

void ClipDocument::setCurrentCurve(CurveId id)
{
    if (!curves().contains(id) || std::exchange(m_currentCurve, id) == id)
        return;
    if (!isOfSelectedNode(id)) {
        m_selected = {{}, curves()[id].channel().node(), curves()[id].channel().jointIndex()};
        Q_EMIT selectedNodeChanged();
    }
    Q_EMIT selectionChanged();
}

bool ClipDocument::isOfSelectedNode(CurveId id) const
{
    const Channel &channel = curves()[id].channel();
    return m_selected && channel.node() == m_selected->node
        && (!channel.node().isEmpty() || channel.jointIndex() == m_selected->jointIndex);
}

void ClipDocument::selectNode(const QString &node)
{
    if (node != selectedNode())
        selectAddress(ChannelAddress{{}, node});
}

void ClipDocument::selectAddress(const std::optional<ChannelAddress> &address)
{
    if (!address && !m_selected)
        return;
    m_selected = address;
    m_currentCurve = {};
    for (const CurveId id : curves().ids()) {
        if (!isOfSelectedNode(id))
            m_state.selection.remove(id);
        else if (!curves().contains(m_currentCurve))
            m_currentCurve = id;
    }
    Q_EMIT selectedNodeChanged();
    Q_EMIT selectionChanged();
}

} // namespace ClipKit::Internal::Editing
