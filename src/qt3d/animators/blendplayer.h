#pragma once

#include "qt3d/framesignal.h"

#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QClipBlendValue>

namespace ClipKit::Internal {

/// The stock animator that plays for one of ClipKit's blended ones. It is lent, and stays in the
/// scene for good.
///
/// Qt 3D crashes if a blended animator leaves the scene in the frame after it was marked by a
/// clip's loading. Any clip can mark it, if it gets the memory of one that the animator once
/// played.
class BlendPlayer : public Qt3DAnimation::QBlendedClipAnimator
{
    Q_OBJECT

public:
    static BlendPlayer *borrow(Qt3DCore::QNode *sceneRoot);
    /// It lets go of the borrower's nodes at once.
    void giveBack();

    /// A tree that animates nothing.
    Qt3DAnimation::QClipBlendValue *blank() const { return m_blank; }
    bool hasPlayedBefore() const { return m_hasPlayed; }

private:
    BlendPlayer();

    Qt3DAnimation::QClipBlendValue *m_blank;
    Qt3DAnimation::QChannelMapper *m_emptyMapper;
    FrameSignal *m_frames;
    int m_framesToStop = 0;
    bool m_hasPlayed = false;
};

} // namespace ClipKit::Internal
