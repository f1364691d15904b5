#include "qt3d/animators/clipblendvalue.h"

#include "qt3d/animators/clipsnapshot.h"
#include "qt3d/animators/nodereference.h"
#include "qt3d/clipcontents.h"
#include "qt3d/clipnode.h"
#include "qt3d/stockanimators.h"

#include <QtCore/QScopedValueRollback>

namespace ClipKit {

using namespace Qt3DAnimation;

struct ClipBlendValue::State
{
    Internal::NodeReference<QAbstractAnimationClip> clip;
    QAnimationClip *empty = nullptr;
    Internal::ClipSnapshot copy;
    QMetaObject::Connection onEdit;
    QMetaObject::Connection onStockSetter;
    bool isWriting = false;
};

ClipBlendValue::ClipBlendValue(QAbstractAnimationClip *clip, Qt3DCore::QNode *parent)
    : QClipBlendValue(parent), m_state(std::make_unique<State>())
{
    m_state->empty = *createClip({}, this);
    QClipBlendValue::setClip(m_state->empty);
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
}

QAbstractAnimationClip *ClipBlendValue::clip() const
{
    return m_state->clip.get();
}

void ClipBlendValue::setClip(QAbstractAnimationClip *clip)
{
    const bool differs = m_state->clip.set(clip, this, [this] { setClip(nullptr); });
    disconnect(m_state->onEdit);
    if (const auto *node = qobject_cast<QAnimationClip *>(clip))
        m_state->onEdit =
            connect(node, &QAnimationClip::clipDataChanged, this, &ClipBlendValue::giveToStock);
    giveToStock();
    if (differs)
        Q_EMIT clipChanged(clip);
}

/// Only Qt 3D's own blended animator reads this. ClipKit's makes a copy of the whole tree.
void ClipBlendValue::giveToStock()
{
    const QScopedValueRollback writing(m_state->isWriting, true);
    const Internal::ClipSnapshot old = std::exchange(m_state->copy, {});
    QAbstractAnimationClip *played = Internal::isPlayable(clip()) ? clip() : m_state->empty;
    if (!played->parentNode()) {
        m_state->copy = Internal::snapshotOf(played, this);
        played = *m_state->copy;
    }
    if (played == QClipBlendValue::clip())
        return;
    QClipBlendValue::setClip(played);
    // A leaf that Qt 3D has never seen needs no search for its animators.
    if (m_state->empty->duration() > 0)
        Internal::refreshStockAnimators(this, Internal::Change::Layout);
}

} // namespace ClipKit
