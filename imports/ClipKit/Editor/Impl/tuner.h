#pragma once

#include "ClipKit/Editor/Impl/implglobal.h"
#include "ClipKit/clip/clip.h"
#include <list>
#include <map>

#include <QtQml/QQmlEngine>

namespace ClipKit::Qml {

/// Makes the clips of a running program follow documents. There is one for each engine, since what
/// it has changed outlasts any inspector.
class Tuner : public QObject
{
    Q_OBJECT

public:
    static Tuner &of(QQmlEngine &engine);

    /// All the instances of one declaration share a document, which keeps its edits and its
    /// history.

    Editing::ClipDocument *documentFor(Clip &clip, const QString &name, const QUrl &sourceFolder);
    /// Gives the edits to instances that have been made since.
    void catchUp();
    bool hasUnsavedEdits(const Clip &clip) const;
    /// As it was when it was first asked for.
    const Internal::QmlText &textOf(const QUrl &url) { return sourceOf(url).text; }

private:
    struct Source
    {
        QByteArray content;
        Internal::QmlText text;
        std::shared_ptr<Editing::QmlFile> file = {};
    };

    struct Session
    {
        /// Nothing if the clip has no instances but itself.
        std::optional<Editing::SourcePlace> place;
        Editing::Declaration declaration;
        Editing::ClipDocument *document;
        QList<QPointer<Clip>> clips;
        /// For each bar, its numbers as they were given, which may have been not at all.
        QList<std::array<QVariant, 3>> givenBars = {};
    };

    explicit Tuner(QQmlEngine &engine) : QObject(&engine), m_engine(engine) { }
    Source &sourceOf(const QUrl &url);
    Editing::SourcePlace placeOf(Clip &clip);
    static void apply(const Session &session, Clip &clip);

    QQmlEngine &m_engine;
    std::map<QUrl, Source> m_sources;
    std::list<Session> m_sessions;
    QHash<const Clip *, Editing::SourcePlace> m_places;
};

} // namespace ClipKit::Qml
