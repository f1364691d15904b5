#include "tools/editor/rig/deformer.h"

namespace ClipKit::EditorApp {

Deformer::Deformer(const Model &model, const Pose &pose, int node)
    : m_node(node), m_own(frameOf(pose[node].world))
{
    const QList<double> &weights = pose[node].weights;
    for (qsizetype i = 0; i < weights.size(); ++i) {
        if (weights[i] != 0)
            m_activeTargets.append({i, float(weights[i])});
    }
    if (model.nodes[node].skin < 0)
        return;
    const Model::Skin &skin = model.skins[model.nodes[node].skin];
    m_joints = skin.joints;
    for (qsizetype i = 0; i < skin.joints.size(); ++i)
        m_palette.append(frameOf(pose[skin.joints[i]].world * skin.inverseBindMatrices[i]));
}

bool Deformer::changesShape(const Model::Node &node, const Model::Primitive &primitive)
{
    return !primitive.targets.isEmpty() || (node.skin >= 0 && !primitive.joints.isEmpty());
}

Deformer::Frame Deformer::frameOf(const QMatrix4x4 &matrix)
{
    return {matrix.column(0).toVector3D(), matrix.column(1).toVector3D(),
            matrix.column(2).toVector3D(), matrix.column(3).toVector3D()};
}

template<typename Visitor>
void Deformer::forEachInfluence(const Model::Primitive &primitive, qsizetype index,
                                const Visitor &visit) const
{
    for (qsizetype set = 0; set < primitive.joints.size(); ++set) {
        const QVector4D joints = primitive.joints[set][index];
        const QVector4D weights = primitive.weights[set][index];
        for (int i = 0; i < 4; ++i) {
            if (weights[i] > 0 && joints[i] >= 0 && joints[i] < float(m_palette.size()))
                visit(qsizetype(joints[i]), weights[i]);
        }
    }
}

Deformer::Frame Deformer::frameAt(const Model::Primitive &primitive, qsizetype index) const
{
    Frame blend;
    float total = 0;
    forEachInfluence(primitive, index, [&](qsizetype joint, float weight) {
        for (size_t i = 0; i < blend.size(); ++i)
            blend[i] += weight * m_palette[joint][i];
        total += weight;
    });
    if (total == 0)
        return m_own;
    for (QVector3D &column : blend)
        column /= total;
    return blend;
}

Vertex Deformer::vertex(const Model::Primitive &primitive, qsizetype index) const
{
    QVector3D point = primitive.positions[index];
    QVector3D normal = primitive.normals.value(index);
    for (const auto &[target, weight] : m_activeTargets) {
        if (target < primitive.targets.size()) {
            point += weight * primitive.targets[target].positions.value(index);
            normal += weight * primitive.targets[target].normals.value(index);
        }
    }
    const auto [x, y, z, origin] = frameAt(primitive, index);
    // Cross products turn a normal as the inverse transpose does.
    const auto cross = QVector3D::crossProduct;
    return {origin + point.x() * x + point.y() * y + point.z() * z,
            normal.x() * cross(y, z) + normal.y() * cross(z, x) + normal.z() * cross(x, y)};
}

int Deformer::ownerOf(const Model::Primitive &primitive, qsizetype index) const
{
    int owner = m_node;
    float heaviest = 0;
    forEachInfluence(primitive, index, [&](qsizetype joint, float weight) {
        if (weight > heaviest) {
            heaviest = weight;
            owner = m_joints[joint];
        }
    });
    return owner;
}

QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root)
{
    constexpr qsizetype MostPoints = 4000;
    QList<bool> wanted(model.nodes.size());
    qsizetype vertexCount = 0;
    for (const int node : model.order) {
        wanted[node] = root < 0 || node == root || wanted.value(model.nodes[node].parent);
        for (const Model::Primitive &primitive : model.nodes[node].primitives)
            vertexCount += primitive.positions.size();
    }

    QList<QVector3D> points;
    for (const int node : model.order) {
        const Deformer deformer(model, pose, node);
        for (const Model::Primitive &primitive : model.nodes[node].primitives) {
            const qsizetype count = primitive.positions.size();
            // Small meshes keep all their corners.
            const qsizetype stride = 1 + std::min(vertexCount / MostPoints, count / 64);
            for (qsizetype i = 0; i < count; i += stride) {
                if (wanted[node] || wanted[deformer.ownerOf(primitive, i)])
                    points.append(deformer.vertex(primitive, i).position);
            }
        }
    }
    // Cameras and lights stand far off, so nodes only count where there is nothing else.
    const bool meshless = points.isEmpty();
    for (const int node : model.order) {
        if (node == root || (meshless && wanted[node]))
            points.append(pose[node].world.map(QVector3D()));
    }
    points.removeIf([](QVector3D point) { return !std::isfinite(point.lengthSquared()); });
    return points;
}

} // namespace ClipKit::EditorApp
