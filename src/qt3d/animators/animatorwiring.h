#pragma once

#include "qt3d/animators/blendplayer.h"
#include "qt3d/animators/clipsnapshot.h"
#include "qt3d/animators/nodereference.h"
#include "qt3d/clipmappings.h"
#include "qt3d/framesignal.h"
#include "qt3d/warninglog.h"

#include <Qt3DAnimation/QClipAnimator>

namespace ClipKit::Internal {

/// Holds an animator's clip or blend tree and its mapper as they were set, and at every moment
/// gives Qt 3D ones that it can reach and that fit each other.
///
/// What a change makes unsafe is taken away at once. The rest waits for the event loop, because
/// the scene may be half made or half deleted.
class CLIPKIT_QT3D_EXPORT AnimatorWiring : public QObject
{
    Q_OBJECT

public:
    AnimatorWiring(Qt3DAnimation::QAbstractClipAnimator *animator, FrameSignal *frames);
    ~AnimatorWiring() override;

    /// The clip, or the blend tree.
    Qt3DCore::QNode *source() const { return m_source.get(); }
    void setSource(Qt3DCore::QNode *source);
    Qt3DAnimation::QChannelMapper *channelMapper() const { return m_userMapper.get(); }
    void setChannelMapper(Qt3DAnimation::QChannelMapper *mapper);
    QObject *target() const { return m_target.value_or(nullptr); }
    void setTarget(const std::optional<QPointer<QObject>> &target);
    void setWarningSink(WarningSink sink) { m_warn = std::move(sink); }

    /// What Qt 3D plays: a plain animator itself, and for a blended one a BlendPlayer or nothing.
    Qt3DAnimation::QAbstractClipAnimator *player() const;
    /// Whether Qt 3D has something real to play.
    bool isReady() const { return m_played != nullptr; }
    /// A silent animator writes nothing.
    void setSilent(bool silent);
    /// To be called after a frame.
    void takeLoadedTree();
    /// A hand-written mapper has no signal for a mapping that is added or removed.
    void noticeNewMappings();
    void warnOfMissingScene();

Q_SIGNALS:
    void sourceChanged();
    void mapperChanged(Qt3DAnimation::QChannelMapper *mapper);
    void targetChanged();
    /// The pose or the readiness may be different.
    void changed();
    /// Qt 3D may have another time than it had.
    void moved();
    void playerBorrowed(ClipKit::Internal::BlendPlayer *player);
    /// The source has been taken away, and none has followed.
    void emptied();

private:
    void outdate();
    void followMove();
    void returnPlayer();
    void dropClips();
    void dropMapper();
    void sourceWasEdited();
    QList<Qt3DAnimation::QAbstractChannelMapping *> userMappings() const;
    void rebuild();
    void rebuildIfOutdated();
    Diagnostics updateMappings();
    void wireClip();
    void stageTree();
    void wireMapper();
    void play(Qt3DCore::QNode *source);

    Qt3DAnimation::QAbstractClipAnimator *m_animator;
    QPointer<BlendPlayer> m_blendPlayer;
    FrameSignal *m_frames;
    WarningSink m_warn = mapperLog();
    NodeReference<Qt3DCore::QNode> m_source;
    NodeReference<Qt3DAnimation::QChannelMapper> m_userMapper;
    std::optional<QPointer<QObject>> m_target;
    ClipMappings *m_ownMappings; // for when there is no mapper
    Diagnostics m_clipWarnings;

    // What Qt 3D has: a blank source until ready, and the empty mapper while silent.
    Qt3DAnimation::QChannelMapper *m_emptyMapper;
    Qt3DCore::QNode *m_played = nullptr; // null stands for the blank
    std::unique_ptr<Qt3DAnimation::QChannelMapper> m_mapper;
    QList<Qt3DAnimation::QAbstractChannelMapping *> m_userMappings; // only compared
    Qt3DAnimation::QAnimationClipData m_layout;                     // that the mapper was made for
    ClipSnapshot m_clipCopy;
    std::unique_ptr<TreeSnapshot> m_tree;
    std::unique_ptr<TreeSnapshot> m_stagedTree;
    FrameSignal::Ticket m_stagedAt = 0;

    std::unique_ptr<NodeWatch> m_placeWatch;
    std::unique_ptr<NodeWatch> m_sourceWatch;
    std::unique_ptr<NodeWatch> m_clipWatch;
    std::unique_ptr<NodeWatch> m_mapperWatch;
    bool m_isSilent = true;
    bool m_isOutdated = false;
    bool m_treeIsOutdated = false;
    bool m_hadSource = false;
    bool m_isRebuilding = false;
    bool m_isWriting = false;
};

} // namespace ClipKit::Internal
