#pragma once

#include "editor/edits/addkeys.h"
#include "editor/edits/movekeys.h"
#include "editor/edits/shapekeys.h"

#include <ClipKit/ClipFile>

#include <QtCore/QObject>
#include <QtCore/QUrl>
#include <QtCore/QVariant>
#include <QtGui/QUndoStack>

namespace ClipKit::Internal::Editing {

/// The clips of one file while they are edited. There is always a current clip, and it is valid.
///
/// Every edit is one command on undoStack(). One that fails changes nothing, sets errorString()
/// and returns false.
class CLIPKIT_EDITOR_EXPORT ClipDocument : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QUrl source READ source NOTIFY sourceChanged)
    Q_PROPERTY(QString modelPath READ modelPath NOTIFY sourceChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(bool modified READ isModified NOTIFY historyChanged)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY historyChanged)
    Q_PROPERTY(bool canRedo READ canRedo NOTIFY historyChanged)
    Q_PROPERTY(QString undoText READ undoText NOTIFY historyChanged)
    Q_PROPERTY(QString redoText READ redoText NOTIFY historyChanged)
    Q_PROPERTY(bool editing READ isEditing NOTIFY editingChanged)
    Q_PROPERTY(QStringList clipNames READ clipNames NOTIFY clipsChanged)
    Q_PROPERTY(int clipIndex READ clipIndex WRITE setClipIndex NOTIFY clipsChanged)
    Q_PROPERTY(double length READ length WRITE setLength RESET resetLength NOTIFY clipChanged)
    Q_PROPERTY(QStringList nodes READ nodes NOTIFY clipChanged)
    Q_PROPERTY(double currentTime READ currentTime WRITE setCurrentTime NOTIFY currentTimeChanged)
    Q_PROPERTY(double frameRate READ frameRate WRITE setFrameRate NOTIFY frameRateChanged)
    Q_PROPERTY(bool eulerAngles READ showsAngles WRITE setShowsAngles NOTIFY eulerAnglesChanged)
    Q_PROPERTY(QString selectedNode READ selectedNode WRITE selectNode NOTIFY selectedNodeChanged)
    Q_PROPERTY(int selectedKeyCount READ selectedKeyCount NOTIFY selectionChanged)

public:
    explicit ClipDocument(QObject *parent = nullptr);
    ~ClipDocument() override;

    // The file. A failed open leaves the document as it was.
    QUrl source() const { return m_source; }
    QString modelPath() const { return m_modelPath; }
    Q_INVOKABLE bool open(const QUrl &url);
    /// Starts afresh from clips that were made or read elsewhere.
    bool reset(const QList<AnimationClip> &clips, const QUrl &source = {},
               const QString &modelPath = {});
    /// The same for valid clips, given the curves of the first. Both can be made on another thread.
    void reset(const QList<AnimationClip> &validClips, const CurveSet &curves, const QUrl &source,
               const QString &modelPath);
    /// It is no step of the history, but leaves the document modified.
    void setModelPath(const QString &path);
    /// What is saved to this path: all the clips, or the current one where the format holds one.
    ClipFile contentFor(const QString &path) const;
    /// Whether it is the .clipkit source, from which saving may remove animations.
    bool isOwnFile(const QString &path) const;
    /// Says that the clips as they are now stand in this .clipkit file.
    void markSaved(const QUrl &url);
    void markModified() { m_undoStack.resetClean(); }
    /// Only to a .clipkit source: any other would lose whatever else it holds.
    Q_INVOKABLE bool save();
    /// A .clipkit file becomes the source. Any other format is an export and changes nothing here.
    Q_INVOKABLE bool saveAs(const QUrl &url);
    QString errorString() const { return m_errorString; }
    /// For input that was refused before it became an edit. Returns false.
    bool fail(const QString &message);
    Q_INVOKABLE void clearError() { setErrorString({}); }

    // History.
    QUndoStack *undoStack() { return &m_undoStack; }
    bool isModified() const { return !m_undoStack.isClean(); }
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

    // Clips.
    const QList<AnimationClip> &clips() const { return m_state.clips; }
    const AnimationClip &clip() const { return m_state.clips[m_state.clipIndex]; }
    const CurveSet &curves() const { return m_state.curves; }
    QStringList clipNames() const;
    int clipIndex() const { return m_state.clipIndex; }
    void setClipIndex(int index);
    double length() const { return clip().length(); }
    bool setLength(std::optional<double> seconds);
    /// The clip then ends at its last key.
    Q_INVOKABLE bool resetLength() { return setLength({}); }
    QStringList nodes() const;
    Q_INVOKABLE QVariant valueAt(const QString &name, double time, const QString &node = {}) const;
    Q_INVOKABLE bool addClip(const QString &name);
    Q_INVOKABLE bool duplicateClip();
    Q_INVOKABLE bool renameClip(const QString &name);
    Q_INVOKABLE bool removeClip();
    /// Makes one clip of them all. It fails if two have the same channel.
    bool mergeClips();

    // Time.
    double currentTime() const { return m_currentTime; }
    void setCurrentTime(double seconds);
    double frameRate() const { return m_frameRate; }
    void setFrameRate(double rate);
    double nearestFrame(double seconds) const;
    Q_INVOKABLE void stepFrames(int count);
    /// To the nearest key of these curves that is later, or with a negative direction earlier.
    void stepToKey(const QList<CurveId> &ids, int direction);

    // Selection, which is no step of its own but comes back with the step that it belonged to.
    bool showsAngles() const { return m_state.curves.showsAngles(); }
    void setShowsAngles(bool shows);
    const Selection &selection() const { return m_state.selection; }
    void select(const Selection &keys);
    void selectCurves(const QList<CurveId> &ids);
    Q_INVOKABLE void selectAll() { selectCurves(curves().ids()); }
    Q_INVOKABLE void clearSelection() { select({}); }
    int selectedKeyCount() const;
    /// The curve last worked on, if curves() contains it. Its node is the selected one.
    CurveId currentCurve() const { return m_currentCurve; }
    void setCurrentCurve(CurveId id);
    /// It need not have a channel yet.
    QString selectedNode() const { return m_selected ? m_selected->node : QString(); }
    void selectNode(const QString &node);
    /// The same, where a node has only a joint's index or not even that. The name plays no part.
    const std::optional<ChannelAddress> &selectedAddress() const { return m_selected; }
    void selectAddress(const std::optional<ChannelAddress> &address);

    // Keys.
    /// Keys a channel at the current time, and adds the channel if there is none.
    bool setKey(const QString &name, const ChannelValue &value, const QString &node = {});
    Q_INVOKABLE bool setKey(const QString &name, const QVariant &value, const QString &node = {});
    bool setKey(const ChannelAddress &address, double time, const ChannelValue &value);
    bool addKey(CurveId id, double time, double value);
    /// Without changing the curves' shapes.
    bool insertKeys(const QList<CurveId> &ids, double time);
    bool moveKeys(const KeyMove &move);
    Q_INVOKABLE bool moveKeys(double seconds, double amount);
    Q_INVOKABLE bool scaleKeys(double factor, double pivot);
    Q_INVOKABLE bool snapKeys();
    Q_INVOKABLE bool deleteKeys();
    Q_INVOKABLE bool copy();
    Q_INVOKABLE bool cut() { return copy() && deleteKeys(); }
    Q_INVOKABLE bool paste();
    bool moveHandles(const Selection &keys, const HandleChange &change);
    bool setHandleKind(HandleKind kind);
    bool setInterpolation(Interpolation interpolation);
    bool setEasing(const QEasingCurve &easing);

    // Curves.
    bool setExtrapolation(const QList<CurveId> &ids, Side side, Extrapolation mode);
    bool simplify(const QList<CurveId> &ids, Tolerance tolerance);

    // Markers, by their index in the clip, where they stand in order of time.
    Q_INVOKABLE bool addMarker(const QString &name, double time);
    Q_INVOKABLE bool renameMarker(int index, const QString &name);
    Q_INVOKABLE bool moveMarker(int index, double time);
    Q_INVOKABLE bool removeMarker(int index);

Q_SIGNALS:
    void sourceChanged();
    void errorStringChanged();
    void historyChanged();
    void editingChanged();
    /// The clips' names, or which is current.
    void clipsChanged();
    /// Anything in the current clip.
    void clipChanged();
    /// Another clip is shown, rather than an edit of the same one.
    void clipReplaced();
    void currentTimeChanged();
    void frameRateChanged();
    void eulerAnglesChanged();
    void selectedNodeChanged();
    /// The selected keys or the current curve.
    void selectionChanged();

protected:
    virtual QUrl resolved(const QUrl &url) const { return url; }

private:
    class Command;

    struct State
    {
        QList<AnimationClip> clips = {AnimationClip()};
        int clipIndex = 0;
        Selection selection = {};
        CurveSet curves = {};
    };

    /// Both changes return why they failed, or nothing.
    bool editState(const QString &text, const std::function<QString(State &)> &change);
    bool edit(const QString &text, const std::function<QString(Draft &)> &change);
    bool editSelection(const QString &text, const std::function<void(Draft &)> &change);
    bool editMarker(const QString &text, int index,
                    const std::function<void(QList<Marker> &)> &change);
    bool record(const QString &text, const State &before, const State &after);
    void show(State state);
    bool isOfSelectedNode(CurveId id) const;
    void setErrorString(const QString &message);
    bool checkTime(double seconds);
    bool checkCurves(const QList<CurveId> &ids);

    State m_state;
    std::optional<State> m_beforeEdit;
    QString m_editText;
    bool m_revising = false;
    QUndoStack m_undoStack;

    QUrl m_source;
    QString m_modelPath;
    QString m_errorString;
    double m_currentTime = 0;
    double m_frameRate = 30;
    CurveId m_currentCurve;
    std::optional<ChannelAddress> m_selected;
};

} // namespace ClipKit::Internal::Editing
