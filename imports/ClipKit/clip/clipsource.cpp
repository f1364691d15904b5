#include "ClipKit/clip/clipsource.h"

#include "ClipKit/clip/filewatch.h"
#include "model/modelloader.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#else
#include <ClipKit/ClipPack>
#endif

#include <QtQml/QQmlContext>
#include <QtQml/QQmlFile>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

QUrl absoluteUrl(const QUrl &url, const QObject *object)
{
    const QQmlContext *context = qmlContext(object);
    return context ? context->resolvedUrl(url) : url;
}

#ifdef CLIPKIT_HAS_FORMATS

namespace {

Result<qsizetype> indexAskedFor(const ClipSource::Request &request,
                                const Internal::SharedFile &file)
{
    if (request.index >= 0)
        return qsizetype(request.index);
    return request.name.isEmpty() ? file.indexAskedBy(request.url) : file.indexOf(request.name);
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
        loaded.names = before.names;
        loaded.fileWarnings = before.fileWarnings;
    }
    if (!loaded.file || isStale || request.url != before.request.url) {
        const auto opened = Internal::openUrl(request.url, "source");
        if (!opened)
            return failing(opened.diagnostics());
        if (loaded.file && hasErrors((*opened)->faultsOfEnding(*loaded.file)))
            return failing((*opened)->faultsOfEnding(*loaded.file));
        loaded.file = *opened;
        loaded.fileWarnings = opened.diagnostics();
    }
    loaded.names = loaded.file->animationNames();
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

Result<CompiledClip> ClipSource::Loaded::compile(const AnimationClip &value) const
{
    return file && clip && *clip == value ? file->compiledClip(index)
                                          : CompiledClip::compile(value);
}

#else

namespace {

/// Core reads packed clips by itself.
ClipSource::Loaded loadSource(const ClipSource::Request &request,
                              const ClipSource::Loaded & /*before*/, bool /*isStale*/)
{
    ClipSource::Loaded loaded{request, QQmlFile::urlToLocalFileOrQrc(request.url)};
    const Result<ClipPack> pack = loaded.path.endsWith(u".clippack", Qt::CaseInsensitive)
        ? ClipPack::open(loaded.path)
        : Internal::openUrl(request.url, "source").diagnostics();
    loaded.names = pack->names();
    const QString name = request.index < 0 ? request.name : QString();
    loaded.index = name.isEmpty() ? std::max(request.index, 0) : loaded.names.indexOf(name);
    loaded.clip = !pack    ? pack.diagnostics()
        : loaded.index < 0 ? pack->compiledClip(name).diagnostics()
                           : pack->clip(loaded.index);
    return loaded;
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

Result<CompiledClip> ClipSource::Loaded::compile(const AnimationClip &value) const
{
    return CompiledClip::compile(value);
}

#endif

ClipSource::ClipSource(std::function<void()> outdated) : m_outdated(std::move(outdated)) { }

const ClipSource::Loaded *ClipSource::get(const Request &request, bool asynchronous)
{
    if (asynchronous && m_pending == request && m_background.isRunning())
        return nullptr;
    if (const std::optional<Loaded> loaded = m_background.take(); loaded && m_pending == request)
        accept(*loaded);
    m_pending.reset();
    m_background.drop();
    if (!m_isStale && request == m_latest.request)
        return &m_latest;
    if (!asynchronous) {
        accept(loadSource(request, m_latest, m_isStale));
        return &m_latest;
    }

    m_pending = request;
    m_background.start([request, before = m_latest, stale = m_isStale] {
        return loadSource(request, before, stale);
    });
    return nullptr;
}

void ClipSource::accept(const Loaded &loaded)
{
    m_latest = loaded;
    m_isStale = false;
    updateWatch();
}

void ClipSource::forget()
{
    m_isStale = true;
    m_pending.reset();
}

void ClipSource::clear()
{
    forget();
    m_background.drop();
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
