#include "ClipKit/model/modelhost.h"

#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

ModelHost::ModelHost(ModelSource &source)
    : m_loader(Internal::ModelLoader::of(source)), m_written(m_loader.face())
{
    m_loader.setHost(this);
}

ModelHost::~ModelHost()
{
    m_loader.setHost(nullptr);
}

void ModelHost::classBegin(QObject *written)
{
    m_written = written;
    m_isComplete = false;
}

void ModelHost::componentComplete()
{
    m_isComplete = true;
    m_loader.load();
}

void ModelHost::warn(const QString &message, const QObject *culprit) const
{
    qmlWarning(culprit && qmlEngine(culprit) ? culprit : m_written) << message;
}

QStringList ModelHost::report(Internal::ModelLoader::Topic topic, const Diagnostics &diagnostics)
{
    QStringList errors;
    m_reporters[topic].startRound();
    for (const Diagnostic &diagnostic : diagnostics) {
        const QString located = m_reporters[topic].report(m_written, diagnostic.message);
        if (diagnostic.isError())
            errors.append(located);
    }
    return errors;
}

void ModelHost::fileChanged()
{
    const QPointer<ModelHost> self(this);
    for (Clip *clip : m_clips.values()) {
        if (self && clip)
            giveSource(clip);
    }
}

Clip *ModelHost::clip(const QVariant &nameOrIndex)
{
    const bool isName = nameOrIndex.typeId() == QMetaType::QString;
    bool isIndex = false;
    const int index = isName ? -1 : nameOrIndex.toInt(&isIndex);
    if (!isName && (!isIndex || index < 0)) {
        qmlWarning(m_written) << "clip() takes an animation's name or index";
        return nullptr;
    }
    const std::pair key(isName ? nameOrIndex.toString() : QString(), index);
    if (Clip *known = m_clips.value(key))
        return known;
    const QPointer<Clip> clip = m_clips[key] = new Clip(m_written);
    QQmlEngine::setObjectOwnership(clip, QQmlEngine::CppOwnership);
    clip->setAnimationName(key.first);
    clip->setAnimationIndex(index);
    giveSource(clip);
    return clip;
}

void ModelHost::giveSource(Clip *clip) const
{
    const QPointer<Clip> guard(clip);
    clip->setSource(m_loader.loaded().url);
    if (guard)
        clip->flush();
}

} // namespace ClipKit::Qml
