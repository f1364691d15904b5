#include "model/poselayout.h"

#include <cmath>
#include <map>

namespace ClipKit::Internal {
namespace {

QVector3D largerParts(QVector3D reach, QVector3D offset)
{
    return {std::max(reach.x(), std::abs(offset.x())), std::max(reach.y(), std::abs(offset.y())),
            std::max(reach.z(), std::abs(offset.z()))};
}

/// Half the size of the box round one that the matrix has turned.
QVector3D stretched(const Affine &matrix, QVector3D halfSize)
{
    const auto along = [&](size_t row) {
        return std::abs(matrix.rows[row]) * halfSize.x()
            + std::abs(matrix.rows[row + 1]) * halfSize.y()
            + std::abs(matrix.rows[row + 2]) * halfSize.z();
    };
    return {along(0), along(4), along(8)};
}

} // namespace

PoseLayout::PoseLayout(const Model &model) : m_model(model)
{
    QList<int> firstJointSlots;
    for (const Rig::Skin &skin : model.rig().skins()) {
        firstJointSlots.append(int(m_slots.size()));
        for (qsizetype i = 0; i < skin.joints.size(); ++i)
            m_slots.push_back({skin.joints[i], Affine::fromMatrix(skin.inverseBindMatrices[i])});
    }
    for (const Model::Attachment &attachment : model.parts().attachments)
        addAttachment(attachment, firstJointSlots.value(attachment.skin, -1));

    const int slotTexels = 3 * int(m_slots.size());
    m_texelCount += slotTexels;
    for (Draw &draw : m_draws)
        draw.firstWeightTexel += slotTexels;
    for (Shape &shape : m_shapes)
        shape.firstWeightTexel += slotTexels;
}

void PoseLayout::addAttachment(const Model::Attachment &attachment, int firstJointSlot)
{
    Shape shape{attachment.node, int(m_texelCount)};
    const qsizetype weightCount = m_model.rig().nodes()[attachment.node].morphTargets.size();
    const int ownSlot = int(m_slots.size());
    std::map<int, Box> boxes;
    for (const Model::Primitive &primitive : m_model.parts().meshes[attachment.mesh]) {
        const qsizetype first =
            std::exchange(m_vertexCount, m_vertexCount + primitive.positions.size());
        if (primitive.indices.isEmpty())
            continue;
        const qsizetype each = firstJointSlot < 0 ? 0 : primitive.influencesPerVertex();
        const qsizetype morphCount = std::min(weightCount, primitive.morphTargets.size());
        m_draws.append({attachment.node,
                        &primitive,
                        each > 0,
                        attachment.skin,
                        each > 0 ? firstJointSlot : ownSlot,
                        shape.firstWeightTexel,
                        int(morphCount),
                        first,
                        {}});

        for (qsizetype vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            m_draws.last().box.add(primitive.positions[vertex]);
            if (each == 0)
                boxes[ownSlot].add(primitive.positions[vertex]);
            for (qsizetype i = vertex * each; i < (vertex + 1) * each; ++i) {
                if (const auto &[joint, weight] = primitive.influences[i]; weight > 0)
                    boxes[firstJointSlot + int(joint)].add(primitive.positions[vertex]);
            }
        }
        shape.reaches.resize(std::max(shape.reaches.size(), morphCount));
        for (qsizetype i = 0; i < morphCount; ++i) {
            for (const QVector3D offset : primitive.morphTargets[i].positions)
                shape.reaches[i] = largerParts(shape.reaches[i], offset);
        }
    }
    if (boxes.contains(ownSlot))
        m_slots.push_back({attachment.node, {}});
    for (const auto &[slot, box] : boxes)
        shape.cells.append({slot, box.centre(), box.halfSize()});
    m_texelCount += (shape.reaches.size() + 3) / 4;
    m_shapes.append(shape);
}

void PoseLayout::writeMatrices(std::span<const Affine> world, Affine *matrices) const
{
    size_t slot = 0;
    for (int skin = 0; skin < m_model.rig().skins().size(); ++skin) {
        const auto count = size_t(m_model.rig().skins()[skin].joints.size());
        computePalette(m_model.rig(), skin, world, {matrices + slot, count});
        slot += count;
    }
    for (; slot < m_slots.size(); ++slot)
        matrices[slot] = world[size_t(m_slots[slot].node)];
}

Box PoseLayout::write(const Pose &pose, std::span<const Affine> world, float *texels) const
{
    auto *matrices = reinterpret_cast<Affine *>(texels);
    writeMatrices(world, matrices);

    // A skinned vertex lies between the places that its joints would each give it.
    Box bounds;
    for (const Shape &shape : m_shapes) {
        const float *weights = pose.weights(shape.node).data();
        QVector3D reach;
        for (qsizetype i = 0; i < shape.reaches.size(); ++i) {
            texels[4 * qsizetype(shape.firstWeightTexel) + i] = weights[i];
            reach += std::abs(weights[i]) * shape.reaches[i];
        }
        for (const Cell &cell : shape.cells) {
            const Affine &matrix = matrices[cell.slot];
            const QVector3D centre = matrix.map(cell.centre);
            const QVector3D halfSize = stretched(matrix, cell.halfSize + reach);
            bounds.add({centre - halfSize, centre + halfSize});
        }
    }
    return bounds;
}

float PoseLayout::distance(const float *a, const float *b) const
{
    float worst = 0;
    for (const Shape &shape : m_shapes) {
        QVector3D reach;
        QVector3D change;
        for (qsizetype i = 0; i < shape.reaches.size(); ++i) {
            const qsizetype at = 4 * qsizetype(shape.firstWeightTexel) + i;
            reach += std::abs(a[at]) * shape.reaches[i];
            change += std::abs(a[at] - b[at]) * shape.reaches[i];
        }
        for (const Cell &cell : shape.cells) {
            const Affine &matrix = reinterpret_cast<const Affine *>(b)[cell.slot];
            Affine difference = reinterpret_cast<const Affine *>(a)[cell.slot];
            std::ranges::transform(difference.rows, matrix.rows, difference.rows.begin(),
                                   std::minus());
            worst = std::max(
                worst,
                difference.map(cell.centre).length()
                    + (stretched(difference, cell.halfSize + reach) + stretched(matrix, change))
                          .length());
        }
    }
    return worst;
}

} // namespace ClipKit::Internal
