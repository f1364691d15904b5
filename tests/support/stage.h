#pragma once

#include "support/pose.h"

#include <Qt3DAnimation/QAnimationClipData>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>

namespace Testing {

/// Qt 3D's real animation aspect, without a window, stepped by hand. A frame takes 1/60 s.
class Stage
{
public:
    Stage();
    /// Takes the scene over and deletes it in the end, because nodes must not outlive their engine.
    explicit Stage(QObject *rootEntity);

    Qt3DCore::QEntity *root() const { return m_root; }

    /// Qt 3D needs two frames to act on a change to an idle animator.
    void step(int frames = 2);
    /// One, without a turn of the event loop.
    void frame() { m_engine.processFrame(); }

    /// Shows each animator's pose at its normalised time.
    void seek(const QList<Qt3DAnimation::QAbstractClipAnimator *> &animators,
              const QList<float> &phases);
    void seek(Qt3DAnimation::QAbstractClipAnimator *animator, float phase)
    {
        seek(QList{animator}, QList{phase});
    }

private:
    Qt3DCore::QEntity *m_root;
    Qt3DCore::QAspectEngine m_engine;
};

using Lowering = std::function<Qt3DAnimation::QAnimationClipData(const ClipKit::AnimationClip &)>;

/// Plays all the clips at once on stock animators, each at its own equally long list of times.
/// Returns the poses of each clip. The default lowering is toClipData().
QList<QList<Snapshot>> playOnAnimators(const QList<ClipKit::AnimationClip> &clips,
                                       const QList<QList<double>> &times,
                                       const Lowering &lowering = {});

/// For each clip, the worst Accuracy::errorOf() on a stock animator, at keys and between them.
QList<double> worstErrorsOnAnimators(const QList<ClipKit::AnimationClip> &clips,
                                     int sampleCount = 40, const Lowering &lowering = {});

} // namespace Testing
