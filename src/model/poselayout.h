#pragma once

#include "model/modelsource.h"

namespace ClipKit::Internal {

struct Box
{
    static constexpr float Far = std::numeric_limits<float>::infinity();

    QVector3D min = {Far, Far, Far};
    QVector3D max = {-Far, -Far, -Far};

    bool isEmpty() const { return !(min.x() <= max.x()); }
    QVector3D centre() const { return (min + max) / 2; }
    QVector3D halfSize() const { return (max - min) / 2; }
    void add(const Box &other)
    {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = std::min(min[axis], other.min[axis]);
            max[axis] = std::max(max[axis], other.max[axis]);
        }
    }
    void add(QVector3D point) { add({point, point}); }
};

/// How a pose of one model lies in a texture: three texels for each slot, and then the morph
/// weights. A slot is the matrix of a skin's joint, or of a node with a rigid mesh.
class CLIPKIT_MODELS_EXPORT PoseLayout
{
public:
    /// One primitive of one attachment.
    struct Draw
    {
        int node;
        const Model::Primitive *primitive;
        bool isSkinned;
        int skin;
        int firstSlot;
        int firstWeightTexel;
        int morphCount;
        /// Among Model::verticesAt().
        qsizetype firstVertex;
        /// Of its own vertices, before anything moves them.
        Box box;

        /// The shaders' parameter of that name.
        QVector4D shape() const
        {
            return {float(firstSlot), float(firstWeightTexel), float(morphCount),
                    float(primitive->positions.size())};
        }
    };

    struct Slot
    {
        int node;
        Affine inverseBind;
    };

    explicit PoseLayout(const Model &model);

    const Model &model() const { return m_model; }
    const QList<Draw> &draws() const { return m_draws; }
    const std::vector<Slot> &allSlots() const { return m_slots; }
    qsizetype texelCount() const { return m_texelCount; }

    /// One for each slot.
    void writeMatrices(std::span<const Affine> world, Affine *matrices) const;
    /// `world` is the pose's. Returns a box that has all the vertices in it.
    Box write(const Pose &pose, std::span<const Affine> world, float *texels) const;
    /// At most how far apart a vertex is in two poses that write() has given.
    float distance(const float *a, const float *b) const;

private:
    /// The vertices that one slot moves, before it does.
    struct Cell
    {
        int slot;
        QVector3D centre;
        QVector3D halfSize;
    };

    struct Shape
    {
        int node;
        int firstWeightTexel = 0;
        /// For each morph target, its largest offsets.
        QList<QVector3D> reaches = {};
        QList<Cell> cells = {};
    };

    void addAttachment(const Model::Attachment &attachment, int firstJointSlot);

    Model m_model;
    QList<Draw> m_draws;
    std::vector<Slot> m_slots;
    QList<Shape> m_shapes;
    qsizetype m_texelCount = 0;
    qsizetype m_vertexCount = 0;
};

} // namespace ClipKit::Internal
