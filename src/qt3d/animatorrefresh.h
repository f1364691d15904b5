#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractClipAnimator>
#include <Qt3DAnimation/QClock>
#include <QtCore/QPointer>

namespace ClipKit::Internal {

enum class Change : quint8 {
    Values,
    /// Channels or mappings came, went or moved.
    Layout,
};

/// Makes every animator that uses this clip or mapper show its new state.
void refreshAnimatorsOf(Qt3DCore::QNode *clipOrMapper, Change change);
CLIPKIT_QT3D_EXPORT void refreshAnimator(Qt3DAnimation::QAbstractClipAnimator *animator,
                                         Change change);

/// Does so for one stock animator, whose child it is, without touching its time or loop count.
///
/// Qt 3D works out an animator's mappings only when the animator itself changes, so it is lent
/// another clock for a moment. It evaluates a stopped one only when its time changes, so a twin at
/// the same time writes the pose. Nothing reports that the backend has caught up, so a second twin
/// that starts at its end does, by finishing.
class AnimatorRefresh : public QObject
{
    Q_OBJECT

public:
    explicit AnimatorRefresh(Qt3DAnimation::QAbstractClipAnimator *animator);

    void request(Change change);

private:
    void lendClock();
    void startRound();
    void finishRound();
    Qt3DAnimation::QAbstractClipAnimator *createTwin() const;

    Qt3DAnimation::QAbstractClipAnimator *m_animator;
    QPointer<Qt3DAnimation::QAbstractClipAnimator> m_poser;
    QPointer<Qt3DAnimation::QAbstractClipAnimator> m_probe;
    QPointer<Qt3DAnimation::QClock> m_ownClock;
    QPointer<Qt3DAnimation::QClock> m_lentClock;
    bool m_needsAnotherRound = false;
};

} // namespace ClipKit::Internal
