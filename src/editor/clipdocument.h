#pragma once

#include "editor/documentfiles.h"
#include "editor/edithistory.h"
#include "editor/edits/movekeys.h"
#include "editor/edits/posekeys.h"
#include "editor/edits/shapekeys.h"

#include <QtCore/QUrl>

namespace ClipKit::Internal::Editing {

/// `wanted`, with a number after it if that is taken.
QString unusedName(const QString &wanted, const QStringList &taken);

/// The clips of one file, and the commands that edit them. Each command is one step.
class CLIPKIT_EDITOR_EXPORT ClipDocument : public ClipKit::Internal::Editing::EditHistory
{
    Q_OBJECT
    Q_PROPERTY(QUrl source READ source NOTIFY sourceChanged)
    Q_PROPERTY(QString modelPath READ modelPath NOTIFY sourceChanged)
    Q_PROPERTY(double length READ length WRITE setLength RESET resetLength NOTIFY clipChanged)
    Q_PROPERTY(int falloff READ falloff WRITE setFalloff NOTIFY falloffChanged)

public:
    explicit ClipDocument(QObject *parent = nullptr) : EditHistory(parent) { }

    // documentfiles.cpp. A failed open leaves the document as it was.
    QUrl source() const { return m_source; }
    QString modelPath() const { return m_modelPath; }
    /// It is no step of the history, but leaves the document modified.
    void setModelPath(const QString &path);
    Q_INVOKABLE bool open(const QUrl &url);
    /// Starts afresh from clips that were made or read elsewhere.
    bool reset(const QList<AnimationClip> &clips, const QUrl &source = {},
               const QString &modelPath = {});
    void adopt(const Opening &opening, const QUrl &source);
    /// To a .clipkit source, or back into QML. Any other would lose whatever else it holds.
    Q_INVOKABLE bool save();
    /// A .clipkit file becomes the source. Any other format is an export and changes nothing here.
    Q_INVOKABLE bool saveAs(const QUrl &url);
    /// saveAs() in parts, for writing on another thread. finish() follows a write that went well.
    Saving savingTo(const QString &path, Saving::Scope scope = Saving::Scope::AllClips) const;
    void finish(const Saving &saving, const QUrl &url);

    // sourcecommands.cpp: for clips that are written in QML.

    bool isFromQml() const { return m_origin.file != nullptr; }
    /// Where the QML that is opened or saved finds its modules.
    void setImportPaths(const QStringList &paths) { m_importPaths = paths; }
    /// The current clip's keys that are given by bindings.
    const Locks &locks() const;
    /// The current clip's nested clips.
    QList<Bar> bars() const
    {
        return isFromQml() ? state().bars.value(clip().name()) : QList<Bar>();
    }
    /// Moves a bar, or with a side trims it, so that its start or that side is at this time.
    bool moveBar(qsizetype index, std::optional<Side> side, double time);
    /// Shows where a running application's bindings have taken the bars. It is no step.
    void followBars(const QList<Bar> &running);

    // clipcommands.cpp
    /// What a new clip starts as. Without a rig, it gets the current clip's.
    const AnimationClip &blankClip() const { return m_blankClip; }
    void setBlankClip(const AnimationClip &clip) { m_blankClip = clip; }
    Q_INVOKABLE bool addClip(const QString &name);
    /// Their names are made unique, and the first becomes current.
    bool addClips(const QString &text, const QList<AnimationClip> &added);
    bool replaceClip(const QString &text, const AnimationClip &replacement);
    Q_INVOKABLE bool duplicateClip();
    Q_INVOKABLE bool renameClip(const QString &name);
    Q_INVOKABLE bool removeClip();
    /// Makes one clip of them all. It fails if two have the same channel.
    bool mergeClips();
    bool setLength(std::optional<double> seconds);
    /// The clip then ends at its last key.
    Q_INVOKABLE bool resetLength() { return setLength({}); }
    /// Markers go by their index in the clip, where they stand in order of time.
    Q_INVOKABLE bool addMarker(const QString &name, double time);
    Q_INVOKABLE bool renameMarker(int index, const QString &name);
    Q_INVOKABLE bool moveMarker(int index, double time);
    Q_INVOKABLE bool removeMarker(int index);

    // keycommands.cpp
    /// Over how many frames to either side a change of value dies away.
    int falloff() const { return m_falloff; }
    void setFalloff(int frames);
    /// Keys a channel at the current time, and adds the channel if there is none.
    bool setKey(const QString &name, const ChannelValue &value, const QString &node = {});
    Q_INVOKABLE bool setKey(const QString &name, const QVariant &value, const QString &node = {});
    bool setKeys(const QString &text, const QList<WantedKey> &keys);
    bool addKey(CurveId id, double time, double value);
    /// Without changing the curves' shapes.
    bool insertKeys(const QList<CurveId> &ids, double time);
    bool moveKeys(KeyMove move);
    Q_INVOKABLE bool moveKeys(double seconds, double amount);
    /// Of the selected keys. An angle is reached the long way round, if that is what it says.
    bool setKeyValues(double value);
    Q_INVOKABLE bool scaleKeys(double factor, double pivot);
    /// About the middle of each curve's selected values, unless there is a pivot.
    bool scaleKeyValues(double factor, std::optional<double> pivot);
    Q_INVOKABLE bool scaleValues(double factor, double pivot)
    {
        return scaleKeyValues(factor, pivot);
    }
    Q_INVOKABLE bool scaleValues(double factor) { return scaleKeyValues(factor, {}); }
    /// The selected keys play backwards, between the same times.
    Q_INVOKABLE bool reverseKeys();
    Q_INVOKABLE bool snapKeys();
    Q_INVOKABLE bool deleteKeys();
    bool moveHandles(const Selection &keys, const HandleChange &change);
    bool setHandleKind(HandleKind kind);
    bool setInterpolation(Interpolation interpolation);
    bool setEasing(const QEasingCurve &easing);
    /// Of the selected keys that have one.
    bool changeEasings(const std::function<void(QEasingCurve &)> &change);
    bool setExtrapolation(const QList<CurveId> &ids, Side side, Extrapolation mode);
    bool simplify(const QList<CurveId> &ids, Tolerance tolerance);

    // clipboardcommands.cpp
    Q_INVOKABLE bool copy();
    Q_INVOKABLE bool cut() { return copy() && deleteKeys(); }
    Q_INVOKABLE bool paste();
    /// paste() tries it first. It returns whether the clipboard held something for it.
    void setPasteHandler(const std::function<bool()> &handler) { m_pasteHandler = handler; }

Q_SIGNALS:
    void sourceChanged();
    void falloffChanged();

protected:
    virtual QUrl resolved(const QUrl &url) const { return url; }

private:
    bool openQml(const QUrl &url, const QString &path);
    bool saveQml();
    QString refusalOf(const State &state) const override;
    const Declaration *declarationOf(const AnimationClip &clip) const;
    /// With the same keys of the curves that QML writes together with them.
    Selection wholeKeys(const Selection &keys) const;
    /// Leaves out of a move what bindings have locked. Returns why, if nothing is left.
    QString respectLocks(KeyMove &move) const;
    AnimationClip blankAfter(const AnimationClip &other) const;
    bool editSelection(const QString &text, const std::function<void(Draft &)> &change);
    bool editMarker(const QString &text, int index,
                    const std::function<void(QList<Marker> &)> &change);
    bool checkTime(double seconds);
    bool checkCurves(const QList<CurveId> &ids);

    QUrl m_source;
    QString m_modelPath;
    QmlOrigin m_origin;
    QStringList m_importPaths;
    /// For the clip that they were found for.
    mutable std::pair<AnimationClip, Locks> m_locks;
    AnimationClip m_blankClip;
    int m_falloff = 0;
    std::function<bool()> m_pasteHandler;
};

} // namespace ClipKit::Internal::Editing
