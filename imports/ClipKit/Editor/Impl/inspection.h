#pragma once

#include "ClipKit/Editor/Impl/implglobal.h"
#include "editor/playhistory.h"

#include <QtCore/QTimer>
#include <QtQml/QQmlParserStatus>

namespace ClipKit::Qml {

class Clip;

/// The works of ClipInspector.qml. What it tells of the players is renewed a few times a second,
/// and only while it is shown.
class CLIPKIT_EDITORIMPL_EXPORT Inspection : public QObject, public QQmlParserStatus
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(bool shown MEMBER m_isShown NOTIFY settingsChanged)
    Q_PROPERTY(QUrl sourceFolder MEMBER m_sourceFolder NOTIFY settingsChanged)

    Q_PROPERTY(QString filter MEMBER m_filter NOTIFY settingsChanged)
    Q_PROPERTY(bool paused MEMBER m_isPaused NOTIFY paceChanged)
    Q_PROPERTY(double speed MEMBER m_speed NOTIFY paceChanged)
    Q_PROPERTY(double secondsBack READ secondsBack WRITE rewind NOTIFY refreshed)
    Q_PROPERTY(double secondsKept READ secondsKept CONSTANT)
    Q_PROPERTY(int playerCount READ playerCount NOTIFY playersChanged)
    Q_PROPERTY(int current READ current WRITE choose NOTIFY playersChanged)
    Q_PROPERTY(QVariantList rows MEMBER m_rows NOTIFY refreshed)
    Q_PROPERTY(QVariantList events MEMBER m_events NOTIFY eventsChanged)
    Q_PROPERTY(double now READ now NOTIFY refreshed)
    Q_PROPERTY(QString faults MEMBER m_faults NOTIFY refreshed)
    Q_PROPERTY(
        ClipKit::Internal::Editing::ClipDocument *document READ document NOTIFY documentChanged)

public:
    explicit Inspection(QObject *parent = nullptr);

    double now() const { return m_history.now(); }
    double secondsKept() const { return Editing::PlayHistory::SecondsKept; }
    double secondsBack() const { return now() - m_history.shownTime().value_or(now()); }
    /// It pauses. 0 is the present.
    void rewind(double seconds);
    /// One frame on, through what was recorded and then beyond it.
    Q_INVOKABLE void step();

    int playerCount() const { return int(m_players.size()); }
    /// Its `name`, `place` and `state`.
    Q_INVOKABLE QVariantMap playerAt(int index);
    int current() const { return int(m_current ? m_players.indexOf(m_current) : -1); }
    void choose(int index);

    Editing::ClipDocument *document() const { return m_document; }
    /// The clip of that row, or none.
    Q_INVOKABLE void tune(int row);
    Q_INVOKABLE void copyAsQml();
    /// Adds to the message of a save that has failed.
    Q_INVOKABLE void offerCopy();

    void classBegin() override { }
    void componentComplete() override { m_refreshing.start(); }

Q_SIGNALS:
    void settingsChanged();
    void paceChanged();
    void playersChanged();
    /// What playerAt() gives may be different.
    void listChanged();
    void eventsChanged();
    void refreshed();
    void documentChanged();

private:
    struct Label
    {
        QString name;
        QString place;
    };

    void refresh();
    void listPlayers();
    void followPlayhead();

    // inspectionrows.cpp
    Label labelOf(const QObject *object);
    void describeCurrent();
    void addRow(const Internal::Activity &activity, bool isRunning);
    void addClipRow(QVariantMap row, Clip *clip, int depth);
    QString remarkOn(const Internal::Activity &activity);

    Editing::PlayHistory m_history;
    QTimer m_refreshing;
    bool m_isShown = true;
    QUrl m_sourceFolder;

    QString m_filter;
    bool m_isPaused = false;
    double m_speed = 1;

    /// What the list was made for.
    std::pair<quint64, QString> m_listed;
    QList<QPointer<ClipPlayer>> m_players;
    QPointer<ClipPlayer> m_current;
    /// Of those that have been asked about: whether they were running, and paused.
    QHash<int, std::pair<bool, bool>> m_told;
    QHash<const QObject *, Label> m_labels;
    QVariantList m_rows;
    QList<QPointer<QObject>> m_clipOfRow;
    QVariantList m_events;
    QString m_faults;

    QPointer<Editing::ClipDocument> m_document;
    QPointer<QObject> m_tuned;
    bool m_isFollowing = false;
};

} // namespace ClipKit::Qml
