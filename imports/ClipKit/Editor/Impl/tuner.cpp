#include "ClipKit/Editor/Impl/tuner.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtCore/QRegularExpression>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlFile>

namespace ClipKit::Qml {

namespace {

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The one that CMake has built this program from, if it is run where it was built.
QString projectFolder()
{
    QDir folder(QCoreApplication::applicationDirPath());
    while (!folder.exists("CMakeCache.txt") && folder.cdUp()) { }
    return QRegularExpression("CMAKE_HOME_DIRECTORY:INTERNAL=([^\r\n]+)")
        .match(QString::fromUtf8(contentOf(folder.filePath("CMakeCache.txt"))))
        .captured(1);
}

/// The file that a resource was made from: the one namesake that has its content, or failing that
/// the only one. Build folders hold copies, and are passed over.
QString sourceOfResource(const QUrl &url, const QByteArray &content, const QString &root)
{
    QStringList namesakes;
    for (QStringList open = root.isEmpty() ? QStringList() : QStringList{root}; !open.isEmpty();) {
        const QDir folder(open.takeLast());
        if (folder.exists("CMakeCache.txt") && folder != QDir(root))
            continue;
        if (folder.exists(url.fileName()))
            namesakes.append(folder.filePath(url.fileName()));
        for (const QFileInfo &inner :
             folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
            open.append(inner.filePath());
    }
    if (namesakes.size() > 1)
        namesakes.removeIf([&content](const QString &path) { return contentOf(path) != content; });
    return namesakes.size() == 1 ? namesakes.first() : QString();
}

} // namespace

Tuner &Tuner::of(QQmlEngine &engine)
{
    auto *existing = engine.findChild<Tuner *>(QString(), Qt::FindDirectChildrenOnly);
    return existing ? *existing : *new Tuner(engine);
}

Tuner::Source &Tuner::sourceOf(const QUrl &url)
{
    if (!m_sources.contains(url)) {
        const QByteArray content = contentOf(QQmlFile::urlToLocalFileOrQrc(url));
        m_sources.emplace(url, Source{content, Internal::QmlText(QString::fromUtf8(content))});
    }
    return m_sources.at(url);
}

Editing::SourcePlace Tuner::placeOf(Clip &clip)
{
    if (!m_places.contains(&clip)) {
        m_places.insert(&clip,
                        qmlEngine(clip.face()) == &m_engine ? Editing::placeOfKeys(clip.face())
                                                            : Editing::SourcePlace());
        connect(&clip, &QObject::destroyed, this, [this, gone = &clip] { m_places.remove(gone); });
    }
    return m_places.value(&clip);
}

Editing::ClipDocument *Tuner::documentFor(Clip &clip, const QString &name, const QUrl &sourceFolder)
{
    catchUp();
    auto session = std::ranges::find_if(
        m_sessions, [&clip](const Session &each) { return each.clips.contains(&clip); });
    if (session != m_sessions.end() && session->document->undoStack()->count() > 0)
        return session->document;
    if (session == m_sessions.end()) {
        // A CurveEditor takes the type of the module above this one.
        QQmlComponent blank(&m_engine);
        blank.setData("import ClipKit.Editor; ClipDocument {}", {});
        auto *document = qobject_cast<Editing::ClipDocument *>(blank.create());
        if (!document)
            return nullptr;
        document->setParent(this);
        session = m_sessions.insert(session, {{}, {}, document, {&clip}});
        connect(session->document, &Editing::ClipDocument::clipChanged, this, [own = &*session] {
            own->clips.removeAll(nullptr);
            for (const QPointer<Clip> &each : QList(own->clips)) {
                if (each)
                    apply(*own, *each);
            }
            QList<Editing::Bar> running;
            for (const QObject *nested : own->clips.value(0)
                     ? Editing::nestedClipsOf(own->clips.first()->face())
                     : QObjectList())
                running.append(Editing::barOf(nested));
            own->document->followBars(running);
        });
    }

    // One that has not been edited is read afresh, with what its bindings give now.
    const Editing::SourcePlace place = placeOf(clip);
    Source &source = sourceOf(place.url);
    if (!source.file || source.file->path().isEmpty()) {
        const QString root = sourceFolder.isEmpty() ? projectFolder() : sourceFolder.toLocalFile();
        source.file = std::make_shared<Editing::QmlFile>(
            place.url.scheme() == u"qrc" ? sourceOfResource(place.url, source.content, root)
                                         : place.url.toLocalFile(),
            source.content);
    }
    session->declaration = Editing::Declaration::of(clip.face(), source.text, place.url);
    session->declaration.clip.setName(name);
    session->place = session->declaration.fault.isEmpty() ? std::optional(place) : std::nullopt;
    session->givenBars.clear();
    for (const QObject *nested : Editing::nestedClipsOf(clip.face()))
        session->givenBars.append(
            {nested->property("at"), nested->property("from"), nested->property("to")});
    if (hasErrors(session->declaration.clip.validate()))
        session->declaration.clip.setChannels({});

    Editing::Opening opening = Editing::Opening::of({{session->declaration.clip}}, true);
    opening.origin = {source.file, {{name, session->declaration}}};

    session->document->setFrameRate(100); // which keeps dragged times short to write
    session->document->adopt(
        opening,
        source.file->path().isEmpty() ? place.url : QUrl::fromLocalFile(source.file->path()));
    catchUp();
    return session->document;
}

void Tuner::apply(const Session &session, Clip &clip)
{
    const AnimationClip edited = session.document->clip();
    const AnimationClip before = session.declaration.clip;
    const QList<Editing::Bar> bars = session.document->bars();
    const QObjectList nested = Editing::nestedClipsOf(clip.face());
    for (qsizetype i = 0; i < std::min({nested.size(), bars.size(), session.givenBars.size()});
         ++i) {
        for (size_t number = 0; number < bars[i].numbers.size(); ++number) {
            const bool isAsGiven =
                bars[i].numbers[number] == session.declaration.bars[i].numbers[number];
            if (bars[i].locks[number].isEmpty())
                nested[i]->setProperty(Editing::Bar::Names[number],
                                       isAsGiven ? session.givenBars[i][number]
                                                 : bars[i].numbers[number]);
        }
    }
    if (edited == before)
        clip.setTuning({});
    else
        clip.setTuning([edited, before](const AnimationClip &now) {
            return Editing::rebased(edited, before, now);
        });
    clip.flush();
}

void Tuner::catchUp()
{
    if (m_sessions.empty())
        return;
    QList<QPointer<Clip>> strangers(Clip::all().begin(), Clip::all().end());
    QSet<const Clip *> taken;
    for (const Session &session : m_sessions)
        taken.unite({session.clips.begin(), session.clips.end()});
    for (const QPointer<Clip> &clip : std::as_const(strangers)) {
        if (!clip || taken.contains(clip) || clip->status() == Clip::Null)
            continue;
        const auto session =
            std::ranges::find(m_sessions, std::optional(placeOf(*clip)), &Session::place);
        if (session == m_sessions.end())
            continue;
        session->clips.append(clip);
        if (session->document->undoStack()->count() > 0)
            apply(*session, *clip);
    }
}

bool Tuner::hasUnsavedEdits(const Clip &clip) const
{
    return std::ranges::any_of(m_sessions, [&clip](const Session &each) {
        return each.document->isModified() && each.clips.contains(&clip);
    });
}

} // namespace ClipKit::Qml
