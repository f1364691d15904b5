#include "qt3d/animators/clipblendvalue.h"

#include "qt3d/animators/animatoraspect.h"
#include "qt3d/animators/nodereference.h"
#include "qt3d/clipcontents.h"
#include "qt3d/framesignal.h"
#include "qt3d/stockanimators.h"

#include <QtCore/QMetaMethod>
#include <QtCore/QScopedValueRollback>

namespace ClipKit {

using namespace Qt3DAnimation;

struct ClipBlendValue::State
{
    Internal::NodeReference<QAbstractAnimationClip> clip;
    /// What the base class has in place of a clip that is missing, or outside the nodes.
    QAnimationClip *standIn = new QAnimationClip;
    QMetaObject::Connection onEdit;
    QMetaObject::Connection onStockSetter;
    /// Whether any of Qt 3D's own blended animators has been seen in the scene.
    bool servesStock = false;
    bool isWriting = false;
};

ClipBlendValue::ClipBlendValue(QAbstractAnimationClip *clip, Qt3DCore::QNode *parent)
    : QClipBlendValue(parent), m_state(std::make_unique<State>())
{
    m_state->standIn->setClipData(Internal::FrameSignal::blankData());
    QClipBlendValue::setClip(m_state->standIn);
    m_state->onStockSetter =
        connect(this, &QClipBlendValue::clipChanged, this, [this](QAbstractAnimationClip *given) {
            if (!m_state->isWriting)
                setClip(given);
        });
    setClip(clip);
}

ClipBlendValue::~ClipBlendValue()
{
    disconnect(m_state->onStockSetter);
    disconnect(m_state->onEdit);
}

QAbstractAnimationClip *ClipBlendValue::clip() const
{
    return m_state->clip.get();
}

void ClipBlendValue::setClip(QAbstractAnimationClip *clip)
{
    const bool differs = m_state->clip.set(clip, this, [this] { setClip(nullptr); });
    disconnect(m_state->onEdit);
    if (clip) {
        m_state->onEdit = connect(&Internal::ClipNotes::of(clip), &Internal::ClipNotes::changed,
                                  this, &ClipBlendValue::giveToStock);
    }
    giveToStock();
    if (differs)
        Q_EMIT clipChanged(clip);
}

/// Qt 3D listens to every property of a node as that comes into a scene.
void ClipBlendValue::connectNotify(const QMetaMethod &signal)
{
    if (!m_state || m_state->servesStock
        || signal != QMetaMethod::fromSignal(&QNode::enabledChanged))
        return;
    const auto serve = [this] {
        if (!std::exchange(m_state->servesStock, true))
            giveToStock();
    };
    const auto look = [this, serve] {
        if (Internal::hasStockBlends(this))
            serve();
        else if (const auto *aspect = Internal::AnimatorAspect::of(this))
            connect(aspect, &Internal::AnimatorAspect::stockBlendHasCome, this, serve,
                    Qt::QueuedConnection);
    };
    QMetaObject::invokeMethod(this, look, Qt::QueuedConnection);
}

/// Only Qt 3D's own blended animator reads the base class, and it needs the clip lowered.
void ClipBlendValue::giveToStock()
{
    const QScopedValueRollback writing(m_state->isWriting, true);
    QAbstractAnimationClip *played = m_state->standIn;
    if (m_state->servesStock) {
        Internal::ClipNotes *notes = clip() ? &Internal::ClipNotes::of(clip()) : nullptr;
        const bool isPlayable = notes && notes->isPlayable();
        if (isPlayable && clip()->parentNode())
            played = clip();
        else
            Internal::setLoweredData(*m_state->standIn,
                                     isPlayable ? notes->contents()->clip : AnimationClip());
    }
    if (played == QClipBlendValue::clip())
        return;
    QClipBlendValue::setClip(played);
    if (m_state->servesStock)
        Internal::refreshStockAnimators(this, Internal::Change::Layout);
}

} // namespace ClipKit
