#include "ClipKit/Qt3D/model/modelsource.h"

#ifdef CLIPKIT_HAS_FORMATS
#include "formats/sharedfile.h"
#endif

#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

void ModelSource::load(const QUrl &url, bool asynchronous)
{
    m_background.drop();
    if (url.isEmpty())
        return finish(Loaded());
    const QUrl resolved = absoluteUrl(url, m_face);
    if (!asynchronous)
        return finish(read(resolved));

    m_background.start([resolved] { return read(resolved); });
    m_status = ModelEntity::Loading;
    m_errorString.clear();
    Q_EMIT changed();
}

void ModelSource::finish(const Result<Loaded> &result)
{
    QStringList errors;
    m_reporter.startRound();
    for (const Diagnostic &diagnostic : result.diagnostics()) {
        const QString located = m_reporter.report(m_face, diagnostic.message);
        if (diagnostic.isError())
            errors.append(located);
    }
    const Model before = model();
    if (result)
        m_loaded = *result;
    m_status = !result     ? ModelEntity::Error
        : model().isNull() ? ModelEntity::Null
                           : ModelEntity::Ready;
    m_errorString = errors.join(u'\n');
    const QPointer<ModelSource> self(this);
    if (!before.isNull() && !before.isSharedWith(model()))
        Q_EMIT modelLeaving();
    for (Clip *clip : self ? m_clips.values() : QList<QPointer<Clip>>()) {
        if (self && clip)
            giveSource(clip);
    }
    if (self)
        Q_EMIT changed();
}

Clip *ModelSource::clip(const QVariant &nameOrIndex)
{
    const bool isName = nameOrIndex.typeId() == QMetaType::QString;
    bool isIndex = false;
    const int index = isName ? -1 : nameOrIndex.toInt(&isIndex);
    if (!isName && (!isIndex || index < 0)) {
        qmlWarning(m_face) << "clip() takes an animation's name or index";
        return nullptr;
    }
    const std::pair key(isName ? nameOrIndex.toString() : QString(), index);
    if (Clip *known = m_clips.value(key))
        return known;
    const QPointer<Clip> clip = m_clips[key] = new Clip(m_face);
    QQmlEngine::setObjectOwnership(clip, QQmlEngine::CppOwnership);
    clip->setAnimationName(key.first);
    clip->setAnimationIndex(index);
    giveSource(clip);
    return clip;
}

void ModelSource::giveSource(Clip *clip) const
{
    const QPointer<Clip> guard(clip);
    clip->setSource(m_loaded.url);
    if (guard)
        clip->flush();
}

#ifdef CLIPKIT_HAS_FORMATS

Result<ModelSource::Loaded> ModelSource::read(const QUrl &url)
{
    const auto file = openUrl(url, "source");
    const Result<Model> model = file ? (*file)->model() : file.diagnostics();
    if (!model)
        return model.diagnostics();
    return {{url, *file, *model}, file.diagnostics() + model.diagnostics()};
}

QStringList ModelSource::animationNames() const
{
    return m_loaded.file ? m_loaded.file->animationNames() : QStringList();
}

Result<CompiledClip> ModelSource::animation(const QVariant &nameOrIndex) const
{
    if (!m_loaded.file)
        return CompiledClip();
    const Result<qsizetype> index = nameOrIndex.typeId() == QMetaType::QString
        ? m_loaded.file->indexOf(nameOrIndex.toString())
        : qsizetype(nameOrIndex.toInt());
    return index ? m_loaded.file->compiledClip(*index) : index.diagnostics();
}

#else

Result<ModelSource::Loaded> ModelSource::read(const QUrl &url)
{
    return openUrl(url, "source").diagnostics();
}

QStringList ModelSource::animationNames() const
{
    return {};
}

Result<CompiledClip> ModelSource::animation(const QVariant & /*nameOrIndex*/) const
{
    return CompiledClip();
}

#endif

} // namespace ClipKit::Qml
