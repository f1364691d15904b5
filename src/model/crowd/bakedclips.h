#pragma once

#include "clip/sharedwork.h"
#include "model/poselayout.h"

namespace ClipKit::Internal {

/// Clips as frames of one model's poses, in the texels that poses.glsl reads:
///
///     for each entry   its first frame and their number; entry 0 is the rest pose, and 1 clip 0
///     for each slot    its inverse bind matrix, and its node
///     for each frame   its phase and 1 / the way to the next; the PoseLayout; then for each node
///                      its translation and parent, its rotation, and its scale
///
/// One more node, above the roots, takes the channels that have none. Frames lie as close as the
/// tolerance needs, and a step is two frames at one phase.
class CLIPKIT_MODELS_EXPORT BakedClips
{
public:
    /// Of the diagonal of the model at rest.
    static constexpr float Tolerance = 1e-3F;
    static constexpr qsizetype MostClips = 4095;

    /// One track of an instance, at one time.
    struct Playing
    {
        int entry;
        quint32 phase;
        /// Against all the older tracks.
        float share;
    };

    /// Each clip is baked once for all who have it and this model. A null model has no frames.
    static Shared<BakedClips> of(const Model &model, const QList<AnimationClip> &clips);

    /// Padded to dataTextureSize().
    QByteArray texels() const;
    qsizetype texelCount() const { return m_texelCount; }
    /// -1 is the rest pose.
    std::span<const float> framesOf(int clip) const
    {
        return (*m_entries[size_t(qsizetype(clip) + 1)])->numbers;
    }
    /// The shader's poseLayout.
    QVector4D layout() const;
    /// In seconds, by clip.
    const QList<double> &lengths() const { return m_lengths; }
    /// How far any vertex gets from the instance's origin.
    float reach() const { return m_reach; }

    /// What the shader makes of these tracks, of which the newest comes first.
    QVector3D positionOf(int node, std::span<const Playing> tracks) const;

private:
    class Baker;

    /// One clip's frames.
    struct Frames
    {
        std::vector<float> numbers;
        float reach = 0;
    };

    static Result<BakedClips> bake(const Model &model, const QList<AnimationClip> &validClips);
    /// Where a frame starts, and the share of the next.
    std::pair<const float *, float> momentOf(const Playing &track) const;
    Placement localAt(const float *frame, int node) const;

    /// All that comes before the frames.
    std::vector<float> m_tables;
    std::vector<Shared<Frames>> m_entries;
    QList<double> m_lengths;
    qsizetype m_texelCount = 0;
    qsizetype m_frameSize = 0;
    qsizetype m_firstLocal = 0;
    float m_reach = 0;
};

} // namespace ClipKit::Internal
