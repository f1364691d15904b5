#include "tools/editor/viewport/meshqueries.h"

#include <cmath>

namespace ClipKit::EditorApp {
namespace {

struct TriangleHit
{
    float distance;
    qsizetype nearestCorner;
};

std::optional<TriangleHit> hitOn(const Ray &ray, QVector3D a, QVector3D b, QVector3D c)
{
    // The volumes between the ray and each edge are the hit's weights for the opposite corners.
    const auto volume = [&ray](QVector3D from, QVector3D to) {
        return QVector3D::dotProduct(QVector3D::crossProduct(from - ray.origin, to - from),
                                     ray.direction);
    };
    std::array weights{volume(b, c), volume(c, a), volume(a, b)};
    const float total = weights[0] + weights[1] + weights[2];
    for (float &weight : weights) {
        weight /= total;
        if (!(weight >= 0))
            return {};
    }
    const QVector3D point = weights[0] * a + weights[1] * b + weights[2] * c;
    return TriangleHit{QVector3D::dotProduct(point - ray.origin, ray.direction),
                       std::ranges::max_element(weights) - weights.begin()};
}

/// One primitive of one attachment, in a pose.
struct PosedPrimitive
{
    const Rig &rig;
    const Model::Attachment &attachment;
    const Model::Primitive &primitive;
    const QVector3D *vertices;

    /// The node that moves a vertex most.
    int ownerOf(qsizetype vertex) const
    {
        const qsizetype each = attachment.skin < 0 ? 0 : primitive.influencesPerVertex();
        return each == 0
            ? attachment.node
            : rig.skins()[attachment.skin].joints[primitive.influences[vertex * each].joint];
    }
};

std::vector<PosedPrimitive> primitivesOf(const Model &model, const QList<QVector3D> &vertices)
{
    std::vector<PosedPrimitive> list;
    const QVector3D *next = vertices.constData();
    for (const Model::Attachment &attachment : model.parts().attachments) {
        for (const Model::Primitive &primitive : model.parts().meshes[attachment.mesh]) {
            list.push_back({model.rig(), attachment, primitive, next});
            next += primitive.positions.size();
        }
    }
    return list;
}

} // namespace

int nodeOfMeshOn(const Model &model, const Pose &pose, const Ray &ray)
{
    int found = -1;
    float nearest = std::numeric_limits<float>::max();
    const QList<QVector3D> vertices = model.verticesAt(pose);
    for (const PosedPrimitive &posed : primitivesOf(model, vertices)) {
        if (posed.primitive.topology != Model::Topology::Triangles)
            continue;
        const QList<quint32> &corners = posed.primitive.indices;
        for (qsizetype i = 0; i < corners.size(); i += 3) {
            const auto hit = hitOn(ray, posed.vertices[corners[i]], posed.vertices[corners[i + 1]],
                                   posed.vertices[corners[i + 2]]);
            if (hit && hit->distance > 0 && hit->distance < nearest) {
                nearest = hit->distance;
                found = posed.ownerOf(corners[i + hit->nearestCorner]);
            }
        }
    }
    return found;
}

QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root)
{
    constexpr qsizetype MostPoints = 4000;
    const Rig &rig = model.rig();
    QList<bool> wanted(rig.nodeCount());
    for (const int node : rig.order())
        wanted[node] = root < 0 || node == root || wanted.value(rig.parentOf(node));

    QList<QVector3D> points;
    const QList<QVector3D> vertices = model.verticesAt(pose);
    for (const PosedPrimitive &posed : primitivesOf(model, vertices)) {
        const qsizetype count = posed.primitive.positions.size();
        // Small meshes keep all their corners.
        const qsizetype stride = 1 + std::min(vertices.size() / MostPoints, count / 64);
        for (qsizetype i = 0; i < count; i += stride) {
            if (wanted[posed.attachment.node] || wanted[posed.ownerOf(i)])
                points.append(posed.vertices[i]);
        }
    }
    // Cameras and lights stand far off, so nodes only count where there is nothing else.
    const bool meshless = points.isEmpty();
    std::vector<Affine> world(size_t(rig.nodeCount()));
    computeWorld(pose, world);
    for (const int node : rig.order()) {
        if (node == root || (meshless && wanted[node]))
            points.append(world[size_t(node)].translation());
    }
    points.removeIf([](QVector3D point) { return !std::isfinite(point.lengthSquared()); });
    return points;
}

} // namespace ClipKit::EditorApp
