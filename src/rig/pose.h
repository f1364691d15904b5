#pragma once

#include <ClipKit/AnimationClip>

#include <array>
#include <span>
#include <vector>

namespace ClipKit {

/// The top three rows of a 4 × 4 matrix, one after the other: three texels for a shader.
struct CLIPKIT_CORE_EXPORT Affine
{
    std::array<float, 12> rows = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

    static Affine fromMatrix(const QMatrix4x4 &matrix);
    QMatrix4x4 toMatrix() const;
    QVector3D translation() const { return {rows[3], rows[7], rows[11]}; }
    QVector3D map(QVector3D point) const;
    Affine operator*(const Affine &inner) const;

    bool operator==(const Affine &) const = default;
};

/// The local transforms and morph weights of all a rig's nodes, in one flat array.
/// A node's index must be one of the rig's.
class CLIPKIT_CORE_EXPORT Pose
{
public:
    Pose() = default;
    /// At rest.
    explicit Pose(const Rig &rig);

    const Rig &rig() const { return m_rig; }
    void reset();

    Placement placement(int node) const;
    void setPlacement(int node, const Placement &placement);
    std::span<float> weights(int node);
    std::span<const float> weights(int node) const;

    /// The rotations (w, x, y, z), then the translations, the scales and the weights.
    std::span<float> numbers() { return m_numbers; }
    std::span<const float> numbers() const { return m_numbers; }
    static size_t numberCount(const Rig &rig);
    /// Where these are among the numbers.
    static size_t rotationIndex(int node) { return 4 * size_t(node); }
    size_t translationIndex(int node) const { return 4 * m_nodeCount + 3 * size_t(node); }
    size_t scaleIndex(int node) const { return 7 * m_nodeCount + 3 * size_t(node); }
    size_t weightsIndex(int node) const;

    bool operator==(const Pose &) const = default;

private:
    Rig m_rig;
    size_t m_nodeCount = 0;
    std::vector<float> m_numbers;
};

/// Where the clip has the rig's nodes at that time; what it does not animate is at rest. There is a
/// warning for each channel that finds no node.
CLIPKIT_CORE_EXPORT Result<Pose> poseAt(const AnimationClip &clip, const Rig &rig, double seconds);

/// Gives each node's transform in the rig's own space. `world` has room for all the nodes.
CLIPKIT_CORE_EXPORT void computeWorld(const Pose &pose, std::span<Affine> world);
/// The same for one node.
CLIPKIT_CORE_EXPORT Affine worldOf(const Pose &pose, int node);
/// The rotations of the node and its ancestors, one after another, whatever their scales.
CLIPKIT_CORE_EXPORT QQuaternion worldRotationOf(const Pose &pose, int node);
/// Gives the matrix that each joint of a skin moves its vertices by.
CLIPKIT_CORE_EXPORT void computePalette(const Rig &rig, int skin, std::span<const Affine> world,
                                        std::span<Affine> palette);

} // namespace ClipKit
