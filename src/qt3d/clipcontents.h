#pragma once

#include "clip/animationclip.h"
#include "playback/targets/channeltarget.h"

#include <Qt3DAnimation/QAnimationClip>

namespace ClipKit::Internal {

/// What a clip node plays, with all that lowering leaves out.
struct CLIPKIT_QT3D_EXPORT ClipContents
{
    AnimationClip clip;
    /// Empty, or one for each channel.
    QList<ChannelTarget> ownTargets = {};

    /// From the node's notes, or else from its data.
    static Result<ClipContents> of(const QObject *clipNode);
    /// Each channel of a blend tree's clips once. Those that cannot be read give warnings.
    static Result<ClipContents> ofAll(const QList<Qt3DAnimation::QAbstractAnimationClip *> &nodes);
};

/// Keeps a node's contents, as its child. They count until somebody else sets the node's data.
class CLIPKIT_QT3D_EXPORT ClipNotes : public QObject
{
    Q_OBJECT

public:
    /// Null if the node has none, or if they are out of date.
    static const ClipNotes *of(const QObject *clipNode);
    /// `isLoading` makes animators wait, where an empty clip would make them finish.
    static void write(Qt3DAnimation::QAnimationClip &node, const ClipContents &contents,
                      bool isLoading = false);

    const ClipContents &contents() const { return m_contents; }
    bool isLoading() const { return m_isLoading; }

Q_SIGNALS:
    /// Follows the node's clipDataChanged(), if there is one.
    void changed();

private:
    using QObject::QObject;

    ClipContents m_contents;
    Qt3DAnimation::QAnimationClipData m_data;
    bool m_isLoading = false;
};

/// updateClip() without the notes.
CLIPKIT_QT3D_EXPORT Diagnostics setLoweredData(Qt3DAnimation::QAnimationClip &node,
                                               const AnimationClip &clip);

/// Whether Qt 3D finds every component at the same place in both.
bool haveSameLayout(const Qt3DAnimation::QAnimationClipData &a,
                    const Qt3DAnimation::QAnimationClipData &b);

/// False where Qt 3D would divide by a duration of 0 or read a key that is not there, and while
/// the clip is loading.
bool isPlayable(const Qt3DAnimation::QAbstractAnimationClip *clip);

} // namespace ClipKit::Internal
