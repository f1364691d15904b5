#include "ClipKit/clip/clipsource.h"

#include "ClipKit/clip/filewatch.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <QtCore/QPromise>
#include <QtCore/QThreadPool>
#include <QtCore/QUrlQuery>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlFile>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

QUrl absoluteUrl(const QUrl &url, const QObject *object)
{
    const QQmlContext *context = qmlContext(object);
    return context ? context->resolvedUrl(url) : url;
}

Result<std::shared_ptr<const Internal::SharedFile>> openUrl(const QUrl &url,
                                                            const QString &property)
{
#ifdef CLIPKIT_HAS_FORMATS
    if (const QString path = QQmlFile::urlToLocalFileOrQrc(url); !path.isEmpty())
        return Internal::SharedFile::open(path);
    const char *fault = " must be a file or qrc URL; nothing is fetched";
#else
    const char *fault = " cannot be read, because ClipKit was built with CLIPKIT_FORMATS=OFF";
#endif
    return Diagnostic::error(url.toDisplayString() + ": " + property + fault);
}

#ifdef CLIPKIT_HAS_FORMATS

namespace {

Result<qsizetype> indexAskedFor(ClipSource::Request request, const Internal::SharedFile &file)
{
    auto &[url, name, index] = request;
    // AnimationClipLoader's way of choosing, so that its URLs carry over.
    if (const QUrlQuery query(url); name.isEmpty() && index < 0) {
        name = query.queryItemValue(QStringLiteral("animationName"), QUrl::FullyDecoded);
        bool hasIndex = false;
        const int given = query.queryItemValue(QStringLiteral("animationIndex")).toInt(&hasIndex);
        index = hasIndex ? given : -1;
    }
    return index >= 0 || name.isEmpty() ? qsizetype(std::max(index, 0)) : file.indexOf(name);
}

/// On any thread. A file that cannot be read again stays as it was `before`.
ClipSource::Loaded loadSource(const ClipSource::Request &request, const ClipSource::Loaded &before,
                              bool isStale)
{
    ClipSource::Loaded loaded{request, QQmlFile::urlToLocalFileOrQrc(request.url)};
    const auto failing = [&loaded](const Diagnostics &errors) {
        loaded.clip = errors;
        return loaded;
    };
    if (loaded.path == before.path) {
        loaded.file = before.file;
        loaded.fileWarnings = before.fileWarnings;
    }
    if (!loaded.file || isStale) {
        const auto opened = openUrl(request.url, "source");
        if (!opened)
            return failing(opened.diagnostics());
        if (loaded.file && (*opened)->isCutShort() && !loaded.file->isCutShort())
            return failing({Diagnostic::error(loaded.path + ": the file ends too early")});
        loaded.file = *opened;
        loaded.fileWarnings = opened.diagnostics();
    }
    const Result<qsizetype> index = indexAskedFor(request, *loaded.file);
    const Result<AnimationClip> clip = index ? loaded.file->clip(*index) : index.diagnostics();
    if (!clip)
        return failing(clip.diagnostics());
    loaded.index = *index;
    loaded.clip = {*clip, loaded.fileWarnings + clip.diagnostics()};
    return loaded;
}

bool isUpToDate(const ClipSource::Loaded &loaded)
{
    return loaded.clip && loaded.file->isCurrent();
}

QStringList filesOf(const ClipSource::Loaded &loaded)
{
    return loaded.file ? loaded.file->files() : QStringList();
}

} // namespace

QStringList ClipSource::animationNames() const
{
    return m_latest.file ? m_latest.file->animationNames() : QStringList();
}

Result<CompiledClip> ClipSource::compile(const AnimationClip &clip) const
{
    return m_latest.clip && *m_latest.clip == clip ? m_latest.file->compiledClip(m_latest.index)
                                                   : CompiledClip::compile(clip);
}

#else

namespace {

ClipSource::Loaded loadSource(const ClipSource::Request &request,
                              const ClipSource::Loaded & /*before*/, bool /*isStale*/)
{
    return {.request = request, .clip = openUrl(request.url, "source").diagnostics()};
}

bool isUpToDate(const ClipSource::Loaded & /*loaded*/)
{
    return true;
}

QStringList filesOf(const ClipSource::Loaded & /*loaded*/)
{
    return {};
}

} // namespace

QStringList ClipSource::animationNames() const
{
    return {};
}

Result<CompiledClip> ClipSource::compile(const AnimationClip &clip) const
{
    return CompiledClip::compile(clip);
}

#endif

ClipSource::ClipSource(std::function<void()> outdated) : m_outdated(std::move(outdated)) { }

const ClipSource::Loaded *ClipSource::get(const Request &request, bool asynchronous)
{
    if (asynchronous && m_pending == request && !m_background->future().isFinished())
        return nullptr;
    if (std::exchange(m_pending, std::nullopt) == request && m_background->future().isFinished())
        accept(m_background->result());
    m_background.reset();
    if (!m_isStale && request == m_latest.request)
        return &m_latest;
    if (!asynchronous) {
        accept(loadSource(request, m_latest, m_isStale));
        return &m_latest;
    }

    const auto promise = std::make_shared<QPromise<Loaded>>();
    promise->start();
    m_pending = request;
    m_background = std::make_unique<QFutureWatcher<Loaded>>();
    QObject::connect(m_background.get(), &QFutureWatcherBase::finished, m_outdated);
    m_background->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, request, before = m_latest, stale = m_isStale] {
        promise->addResult(loadSource(request, before, stale));
        promise->finish();
    });
    return nullptr;
}

void ClipSource::accept(const Loaded &loaded)
{
    m_latest = loaded;
    m_isStale = false;
    updateWatch();
}

void ClipSource::waitForLoading()
{
    if (m_background)
        m_background->waitForFinished();
}

void ClipSource::forget()
{
    m_isStale = true;
    m_pending.reset();
}

void ClipSource::clear()
{
    forget();
    m_background.reset();
    m_latest = {};
    updateWatch();
}

void ClipSource::setWatching(bool watching)
{
    m_isWatching = watching;
    updateWatch();
}

void ClipSource::updateWatch()
{
    m_listener.reset();
    m_watch = m_isWatching && !m_latest.path.isEmpty() ? FileWatch::of(m_latest.path) : nullptr;
    if (!m_watch)
        return;
    m_watch->add(filesOf(m_latest));
    const auto reload = [this] {
        forget();
        m_outdated();
    };
    m_listener = std::make_unique<QObject>();
    QObject::connect(m_watch.get(), &FileWatch::touched, m_listener.get(), [this, reload] {
        if (!isUpToDate(m_latest))
            reload();
    });
    // It may have changed before the watch began.
    if (m_latest.clip && !isUpToDate(m_latest))
        QMetaObject::invokeMethod(m_listener.get(), reload, Qt::QueuedConnection);
}

} // namespace ClipKit::Qml
