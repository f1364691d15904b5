#include "ClipKit/Qt3D/model/modelelement.h"

#include <QtQml/QQmlEngine>

namespace ClipKit::Qml {

ModelElement::ModelElement(Qt3DCore::QNode *parent) : ModelEntity(parent)
{
    connect(&m_source, &ModelSource::changed, this, &ModelElement::takeSource);
}

void ModelElement::setSource(const QUrl &url)
{
    const QPointer<ModelElement> self(this);
    if (std::exchange(m_url, url) == url)
        return;
    if (m_complete)
        m_source.load(url, m_asynchronous);
    if (self)
        Q_EMIT sourceChanged();
}

void ModelElement::componentComplete()
{
    m_complete = true;
    m_source.load(m_url, m_asynchronous);
}

void ModelElement::takeSource()
{
    if (m_source.model().isSharedWith(model()))
        return setStatus(m_source.status(), m_source.errorString());
    // All is in place by the time that the status says so.
    const QPointer<ModelElement> self(this);
    m_player.reset();
    for (Clip *clip : m_clips.values()) {
        if (self && clip)
            giveSource(clip);
    }
    if (self)
        replaceModel(m_source.model());
    if (self)
        playAnimation();
    if (self)
        Q_EMIT animationNamesChanged();
    if (self)
        setStatus(m_source.status(), m_source.errorString());
}

void ModelElement::setAnimation(const QVariant &nameOrIndex)
{
    const QPointer<ModelElement> self(this);
    if (std::exchange(m_animation, nameOrIndex) == nameOrIndex)
        return;
    playAnimation();
    if (self)
        Q_EMIT animationChanged();
}

void ModelElement::playAnimation()
{
    constexpr double Fade = 0.2;
    const bool wantsNone = m_animation.toString().isEmpty();
    if (model().isNull() || (wantsNone && !m_player))
        return;
    const Result<CompiledClip> clip =
        wantsNone ? CompiledClip::compile({}) : m_source.animation(m_animation);
    for (const Diagnostic &diagnostic : clip.diagnostics())
        warn(diagnostic.message);
    if (!clip)
        return;
    if (!m_player) {
        m_player = std::make_unique<ClipPlayer>();
        m_player->setTarget(this);
        m_player->setLoops(ClipPlayer::Infinite);
        m_player->setCrossFade(Fade);
    }
    m_player->setClip(*clip);
    m_player->setRunning(true);
}

Clip *ModelElement::clip(const QVariant &nameOrIndex)
{
    const bool isName = nameOrIndex.typeId() == QMetaType::QString;
    bool isIndex = false;
    const int index = isName ? -1 : nameOrIndex.toInt(&isIndex);
    if (!isName && (!isIndex || index < 0)) {
        warn(QStringLiteral("clip() takes an animation's name or index"));
        return nullptr;
    }
    const std::pair key(isName ? nameOrIndex.toString() : QString(), index);
    if (Clip *known = m_clips.value(key))
        return known;
    const QPointer<Clip> clip = m_clips[key] = new Clip(this);
    QQmlEngine::setObjectOwnership(clip, QQmlEngine::CppOwnership);
    clip->setAnimationName(key.first);
    clip->setAnimationIndex(index);
    giveSource(clip);
    return clip;
}

void ModelElement::giveSource(Clip *clip) const
{
    const QPointer<Clip> guard(clip);
    clip->setSource(m_source.url());
    if (guard)
        clip->flush();
}

} // namespace ClipKit::Qml
