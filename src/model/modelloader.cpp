#include "model/modelloader.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <QtCore/QPointer>
#include <QtCore/QUrlQuery>

namespace ClipKit {
namespace Internal {

Q_LOGGING_CATEGORY(modelLog, "clipkit.model")

#ifdef CLIPKIT_HAS_FORMATS

Result<std::shared_ptr<const SharedFile>> openUrl(const QUrl &url, const QString &property)
{
    const QString path = url.scheme() == u"qrc"                   ? u':' + url.path()
        : url.scheme() == u"assets" || url.scheme() == u"content" ? url.toString() // Android's
                                                                  : url.toLocalFile();
    if (path.isEmpty()) {
        return Diagnostic::error(url.toDisplayString() + ": " + property
                                 + " must be a file or qrc URL; nothing is fetched");
    }
    const QUrlQuery query(url);
    return SharedFile::open(
        path,
        {.timeColumn = query.queryItemValue(QStringLiteral("timeColumn"), QUrl::FullyDecoded),
         .timeUnit = query.queryItemValue(QStringLiteral("timeUnit"), QUrl::FullyDecoded)});
}

namespace {

Result<ModelLoader::Loaded> readModel(const QUrl &url)
{
    const auto file = openUrl(url, "source");
    const Result<Model> model = file ? (*file)->model() : file.diagnostics();
    if (!model)
        return model.diagnostics();
    return {{url, *file, *model}, file.diagnostics() + model.diagnostics()};
}

QStringList namesIn(const SharedFile *file)
{
    return file ? file->animationNames() : QStringList();
}

template<typename Clip>
Result<Clip> clipIn(const SharedFile *file, const QVariant &nameOrIndex)
{
    if (!file)
        return Diagnostic::error(QStringLiteral("no file is loaded, so there is no animation"));
    const Result<qsizetype> index = nameOrIndex.typeId() == QMetaType::QString
        ? file->indexOf(nameOrIndex.toString())
        : qsizetype(nameOrIndex.toInt());
    if constexpr (std::is_same_v<Clip, CompiledClip>)
        return index ? file->compiledClip(*index) : index.diagnostics();
    else
        return index ? file->clip(*index) : index.diagnostics();
}

} // namespace

#else

Result<std::shared_ptr<const SharedFile>> openUrl(const QUrl &url, const QString &property)
{
    return Diagnostic::error(
        url.toDisplayString() + ": " + property
        + " cannot be read, because ClipKit was built with CLIPKIT_FORMATS=OFF");
}

namespace {

Result<ModelLoader::Loaded> readModel(const QUrl &url)
{
    return openUrl(url, "source").diagnostics();
}

QStringList namesIn(const SharedFile * /*file*/)
{
    return {};
}

template<typename Clip>
Result<Clip> clipIn(const SharedFile * /*file*/, const QVariant & /*nameOrIndex*/)
{
    return Diagnostic::error(QStringLiteral("no file is loaded, so there is no animation"));
}

} // namespace

#endif

void ModelLoader::Host::warn(const QString &message, const QObject * /*culprit*/) const
{
    qCWarning(modelLog).noquote() << message;
}

QStringList ModelLoader::Host::report(Topic /*topic*/, const Diagnostics &diagnostics)
{
    for (const Diagnostic &diagnostic : diagnostics)
        warn(diagnostic.message, nullptr);
    return ClipKit::errorString(diagnostics).split(u'\n', Qt::SkipEmptyParts);
}

bool ModelLoader::announce(const char *signal) const
{
    const QPointer<QObject> face(m_face);
    QMetaObject::invokeMethod(face, signal, Qt::DirectConnection);
    return face;
}

void ModelLoader::load()
{
    m_background.drop();
    if (m_url.isEmpty())
        return finish(Loaded());
    const QUrl url = m_host->resolved(m_url);
    if (!m_isAsynchronous)
        return finish(readModel(url));
    m_background.start([url] { return readModel(url); });
    setStatus(ModelSource::Loading);
}

void ModelLoader::finish(const Result<Loaded> &result)
{
    const QPointer<QObject> face(m_face);
    m_errors[File] = m_host->report(File, result.diagnostics());
    if (result) {
        const Loaded before = std::exchange(m_loaded, *result);
        m_isFinishing = true;
        if (!before.model.isNull() && !before.model.isSharedWith(m_loaded.model))
            m_source.releaseModel();
        if (face)
            m_host->fileChanged();
        if (face)
            m_source.takeModel(m_loaded.model);
        if (!face
            || (namesIn(before.file.get()) != namesIn(m_loaded.file.get())
                && !announce("animationNamesChanged")))
            return;
        m_isFinishing = false;
    }
    // A handler may have asked for another file by now.
    m_progress = m_background.isPending() ? ModelSource::Loading
        : m_loaded.model.isNull()         ? ModelSource::Null
                                          : ModelSource::Ready;
    publish();
}

bool ModelLoader::setFaults(Topic topic, const Diagnostics &diagnostics)
{
    m_errors[topic] = m_host->report(topic, diagnostics);
    return m_isFinishing || publish();
}

bool ModelLoader::setStatus(ModelSource::Status status)
{
    m_progress = status;
    m_errors[File].clear();
    return publish();
}

bool ModelLoader::publish()
{
    const QString text = (m_errors[File] + m_errors[Clips] + m_errors[Drawing]).join(u'\n');
    const ModelSource::Status status = text.isEmpty() ? m_progress : ModelSource::Error;
    const bool isNew = std::exchange(m_status, status) != status;
    return (std::exchange(m_errorString, text) == text || announce("errorStringChanged"))
        && (!isNew || announce("statusChanged"));
}

} // namespace Internal

ModelSource::ModelSource(QObject *face)
    : m_loader(std::make_unique<Internal::ModelLoader>(*this, face))
{
}

ModelSource::~ModelSource() = default;

QUrl ModelSource::source() const
{
    return m_loader->m_url;
}

void ModelSource::setSource(const QUrl &url)
{
    const QPointer<QObject> face(m_loader->face());
    if (std::exchange(m_loader->m_url, url) == url)
        return;
    if (m_loader->m_host->isComplete())
        m_loader->load();
    if (face)
        m_loader->announce("sourceChanged");
}

bool ModelSource::isAsynchronous() const
{
    return m_loader->m_isAsynchronous;
}

void ModelSource::setAsynchronous(bool asynchronous)
{
    if (std::exchange(m_loader->m_isAsynchronous, asynchronous) != asynchronous)
        m_loader->announce("asynchronousChanged");
}

ModelSource::Status ModelSource::status() const
{
    return m_loader->m_status;
}

QString ModelSource::errorString() const
{
    return m_loader->m_errorString;
}

QStringList ModelSource::animationNames() const
{
    return Internal::namesIn(m_loader->loaded().file.get());
}

Result<AnimationClip> ModelSource::clip(const QVariant &nameOrIndex) const
{
    return Internal::clipIn<AnimationClip>(m_loader->loaded().file.get(), nameOrIndex);
}

Result<CompiledClip> ModelSource::compiledClip(const QVariant &nameOrIndex) const
{
    return Internal::clipIn<CompiledClip>(m_loader->loaded().file.get(), nameOrIndex);
}

} // namespace ClipKit
