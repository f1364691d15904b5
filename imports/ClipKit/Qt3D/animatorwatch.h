#pragma once

#include <Qt3DAnimation/QAbstractClipAnimator>
#include <QtCore/QPointer>

namespace ClipKit::Qml {

/// Tells a mapper when what its animator plays has changed, and keeps the animator from running on
/// a clip that Qt 3D cannot reach, which would crash.
class AnimatorWatch : public QObject
{
    Q_OBJECT

public:
    AnimatorWatch(Qt3DAnimation::QAbstractClipAnimator *animator, QObject *mapper);

    Qt3DAnimation::QAbstractClipAnimator *animator() const { return m_animator; }

Q_SIGNALS:
    /// To be acted on at once, so that no frame pairs a new clip with the old mappings.
    void clipsReplaced();
    /// To be acted on later, since the scene may be half made or half deleted.
    void unsettled();

private:
    void followChange(const QObject *clipOrBlendNode);
    void watchBlendNodes();
    void refuseClipsOutsideScene();
    void holdWhileClipIsMissing();

    QPointer<Qt3DAnimation::QAbstractClipAnimator> m_animator;
    bool m_isHeld = false;
};

} // namespace ClipKit::Qml
