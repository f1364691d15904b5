#include "ClipKit/Qt3D/model/modelelement.h"

namespace ClipKit::Qml {

ModelElement::ModelElement(Qt3DCore::QNode *parent) : ModelEntity(parent)
{
    connect(&m_source, &ModelSource::changed, this, &ModelElement::takeSource);
    // Players would otherwise try the new clips on the old model, and warn.
    connect(&m_source, &ModelSource::modelLeaving, this, [this] {
        m_player.reset();
        replaceModel({});
    });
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
    // All is in place by the time that the status says so.
    const QPointer<ModelElement> self(this);
    if (!m_source.model().isSharedWith(model())) {
        replaceModel(m_source.model());
        if (self)
            playAnimation();
    }
    if (self
        && std::exchange(m_animationNames, m_source.animationNames()) != m_source.animationNames())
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
    // It outlasts the fade, and then leaves the pose to others.
    AnimationClip rest;
    rest.setLength(Fade + 0.05);
    const Result<CompiledClip> clip =
        wantsNone ? CompiledClip::compile(rest) : m_source.animation(m_animation);
    for (const Diagnostic &diagnostic : clip.diagnostics())
        warn(diagnostic.message);
    if (!clip)
        return;
    if (!m_player) {
        m_player = std::make_unique<ClipPlayer>();
        m_player->setTarget(this);
        m_player->setCrossFade(Fade);
    }
    m_player->setLoops(ClipPlayer::Infinite); // for the one that fades out, too
    m_player->setClip(*clip);
    if (wantsNone)
        m_player->setLoops(1);
    m_player->setRunning(true);
}

} // namespace ClipKit::Qml
