#pragma once

#include "clip/validation.h"
#include "lowering/loweredclip.h"
#include "playback/sampling/compiledclip.h"
#include "playback/targets/channeltarget.h"

#include <Qt3DAnimation/QAnimationClip>

#include <map>

namespace ClipKit::Internal {

/// What a clip node plays, with all that lowering leaves out.
struct CLIPKIT_QT3D_EXPORT ClipContents
{
    AnimationClip clip;
    /// Empty, or one for each channel.
    QList<ChannelTarget> ownTargets = {};

    /// Whether any channel has no target of its own.
    bool needsTarget() const;

    static Result<ClipContents> of(QObject *clipNode);
    /// Each channel of a blend tree's clips once. Those that cannot be read give warnings.
    static Result<ClipContents> ofAll(const QList<Qt3DAnimation::QAbstractAnimationClip *> &nodes);
};

/// Keeps a clip node's contents, as its child: those that were written here, until somebody else
/// sets the node's data; else what its data or its source stand for.
class CLIPKIT_QT3D_EXPORT ClipNotes : public QObject
{
    Q_OBJECT

public:
    /// A valid clip, with whatever has been made of it already.
    struct Entry
    {
        ClipContents contents;
        std::optional<CompiledClip> compiled = {};
        std::optional<LoweredClip> lowered = {};
        /// Makes animators wait, where an empty clip would make them finish.
        bool isLoading = false;
    };

    static ClipNotes &of(Qt3DAnimation::QAbstractAnimationClip *node);

    /// The node must be a QAnimationClip. It gets the data too, unless it is a LazyClip that
    /// nothing needs them from. If that fails, all stays as it was.
    Diagnostics write(const Entry &entry);

    const Result<ClipContents> &contents();
    const Result<CompiledClip> &compiled();
    bool isPlayable();

Q_SIGNALS:
    /// Follows the node's clipDataChanged(), if there is one.
    void changed();

private:
    explicit ClipNotes(Qt3DAnimation::QAbstractAnimationClip *node);
    Result<ClipContents> readNode();

    Qt3DAnimation::QAbstractAnimationClip *m_node;
    std::optional<Result<ClipContents>> m_contents;
    std::optional<Result<CompiledClip>> m_compiled;
    bool m_isWaiting = false;
    bool m_isWriting = false;
};

/// A clip node that is lowered only once one of Qt 3D's own animators or blend nodes has taken it.
/// Until then its data has nothing but the duration.
class CLIPKIT_QT3D_EXPORT LazyClip : public Qt3DAnimation::QAnimationClip
{
    Q_OBJECT

public:
    using QAnimationClip::QAnimationClip;

    bool needsData() const { return m_needsData; }
    void demandData();

protected:
    void connectNotify(const QMetaMethod &signal) override;
    /// The default lowers it at once, and logs what is wrong.
    virtual void dataIsNeeded();

private:
    bool m_needsData = false;
};

/// Gives a node that data, and sees to it that Qt 3D's own animators show it.
CLIPKIT_QT3D_EXPORT Diagnostics setLoweredData(Qt3DAnimation::QAnimationClip &node,
                                               const AnimationClip &clip);

} // namespace ClipKit::Internal
