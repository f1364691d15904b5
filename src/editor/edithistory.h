#pragma once

#include "editor/editstate.h"

#include <QtGui/QUndoStack>

namespace ClipKit::Internal::Editing {

/// Changes the clips in steps that can be undone. An edit that fails changes nothing, sets
/// errorString() and returns false.
class CLIPKIT_EDITOR_EXPORT EditHistory : public ClipKit::Internal::Editing::EditState
{
    Q_OBJECT
    Q_PROPERTY(bool modified READ isModified NOTIFY historyChanged)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY historyChanged)
    Q_PROPERTY(bool canRedo READ canRedo NOTIFY historyChanged)
    Q_PROPERTY(QString undoText READ undoText NOTIFY historyChanged)
    Q_PROPERTY(QString redoText READ redoText NOTIFY historyChanged)
    Q_PROPERTY(bool editing READ isEditing NOTIFY editingChanged)
    Q_PROPERTY(int clipIndex READ clipIndex WRITE setClipIndex NOTIFY clipsChanged)
    Q_PROPERTY(bool eulerAngles READ showsAngles WRITE setShowsAngles NOTIFY eulerAnglesChanged)

public:
    explicit EditHistory(QObject *parent = nullptr);
    ~EditHistory() override;

    QUndoStack *undoStack() { return &m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
    void markModified() { m_undoStack.resetClean(); }
    bool canUndo() const { return m_undoStack.canUndo(); }
    bool canRedo() const { return m_undoStack.canRedo(); }
    QString undoText() const { return m_undoStack.undoText(); }
    QString redoText() const { return m_undoStack.redoText(); }
    /// While an edit is open this cancels it instead.
    Q_INVOKABLE void undo();
    Q_INVOKABLE void redo();

    /// The edits from here to commitEdit() show at once, and become one step.
    Q_INVOKABLE void beginEdit(const QString &text);
    Q_INVOKABLE bool commitEdit();
    Q_INVOKABLE void cancelEdit();
    /// The next edit replaces those made since beginEdit(), as each step of a drag does.
    void reviseEdit() { m_revising = isEditing(); }
    bool isEditing() const { return m_beforeEdit.has_value(); }

    /// Changes the current clip. `change` returns why it failed, or nothing.
    bool edit(const QString &text, const std::function<QString(Draft &)> &change);

    // These are no steps, but end an open edit.
    void setClipIndex(int index);
    void setShowsAngles(bool shows);

Q_SIGNALS:
    void historyChanged();
    void editingChanged();

protected:
    bool editState(const QString &text, const std::function<QString(State &)> &change);
    /// What the next edit will find selected.
    const Selection &selectionBeforeStep() const
    {
        return m_revising && m_beforeEdit ? m_beforeEdit->selection : selection();
    }
    /// Why an edit must not lead to this, if it must not.
    virtual QString refusalOf(const State & /*state*/) const { return {}; }
    /// Drops the history.
    void restart(const State &state);

private:
    class Command;

    bool record(const QString &text, const State &before, const State &after);

    std::optional<State> m_beforeEdit;
    QString m_editText;
    bool m_revising = false;

    QUndoStack m_undoStack;
};

} // namespace ClipKit::Internal::Editing
