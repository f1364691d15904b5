#pragma once

#include "editor/bar.h"
#include "editor/edits/addkeys.h"

#include <QtCore/QObject>
#include <QtCore/QVariant>

namespace ClipKit::Internal::Editing {

/// What a document shows: its clips, the playhead and the selection. There is always a current
/// clip, and it is valid. Only EditHistory changes the clips.
class CLIPKIT_EDITOR_EXPORT EditState : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(QStringList clipNames READ clipNames NOTIFY clipsChanged)
    Q_PROPERTY(QStringList nodes READ nodes NOTIFY clipChanged)
    Q_PROPERTY(double currentTime READ currentTime WRITE setCurrentTime NOTIFY currentTimeChanged)
    Q_PROPERTY(double frameRate READ frameRate WRITE setFrameRate NOTIFY frameRateChanged)
    Q_PROPERTY(QString selectedNode READ selectedNode WRITE selectNode NOTIFY selectedNodeChanged)
    Q_PROPERTY(int selectedKeyCount READ selectedKeyCount NOTIFY selectionChanged)

public:
    using QObject::QObject;

    QString errorString() const { return m_errorString; }
    /// For input that was refused before it became an edit. Returns false.
    bool fail(const QString &message);
    Q_INVOKABLE void clearError() { setErrorString({}); }

    const QList<AnimationClip> &clips() const { return m_state.clips; }
    const AnimationClip &clip() const { return m_state.clips[m_state.clipIndex]; }
    const CurveSet &curves() const { return m_state.curves; }
    bool showsAngles() const { return m_state.curves.showsAngles(); }
    const QStringList &clipNames() const { return m_clipNames; }
    int clipIndex() const { return m_state.clipIndex; }
    double length() const { return clip().length(); }
    QStringList nodes() const;
    Q_INVOKABLE QVariant valueAt(const QString &name, double time, const QString &node = {}) const;

    double currentTime() const { return m_currentTime; }
    void setCurrentTime(double seconds);
    double frameRate() const { return m_frameRate; }
    void setFrameRate(double rate);
    double nearestFrame(double seconds) const;
    Q_INVOKABLE void stepFrames(int count);
    /// To the nearest key of these curves that is later, or with a negative direction earlier.
    void stepToKey(const QList<CurveId> &ids, int direction);

    // Selecting is no step of its own, but keys come back with the step that they belonged to.
    const Selection &selection() const { return m_state.selection; }
    void select(const Selection &keys);
    void selectCurves(const QList<CurveId> &ids);
    Q_INVOKABLE void selectAll() { selectCurves(curves().ids()); }
    Q_INVOKABLE void clearSelection() { select({}); }
    int selectedKeyCount() const;
    /// The curve last worked on, if curves() contains it. Its node is the selected one.
    CurveId currentCurve() const { return m_currentCurve; }
    void setCurrentCurve(CurveId id);
    /// The last of the selected nodes, which need not have a channel yet.
    QString selectedNode() const { return m_nodes.isEmpty() ? QString() : m_nodes.last().node; }
    void selectNode(const QString &node);
    /// A node may have only a joint's index, or not even that. The names play no part.
    const QList<ChannelAddress> &selectedAddresses() const { return m_nodes; }
    void selectAddresses(const QList<ChannelAddress> &addresses);
    bool isOfSelectedNode(CurveId id) const { return selectedNodeOf(id) >= 0; }

Q_SIGNALS:
    void errorStringChanged();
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
    struct State
    {
        QList<AnimationClip> clips = {AnimationClip()};
        int clipIndex = 0;
        Selection selection = {};
        CurveSet curves = {};
        /// By the name of their clip.
        QMap<QString, QList<Bar>> bars = {};
    };

    const State &state() const { return m_state; }
    void show(State state);
    void forgetCurrentCurve() { m_currentCurve = {}; }
    void setErrorString(const QString &message);

private:
    qsizetype selectedNodeOf(CurveId id) const;

    State m_state;
    /// Kept, because a script reads the whole list again for each of its items.
    QStringList m_clipNames{QString()};
    QString m_errorString;
    double m_currentTime = 0;
    double m_frameRate = 30;
    CurveId m_currentCurve;
    QList<ChannelAddress> m_nodes;
};

} // namespace ClipKit::Internal::Editing
