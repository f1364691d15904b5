#include "tools/editor/viewport/meshpicking.h"

#include "tools/editor/rig/deformer.h"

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

} // namespace

int nodeOfMeshOn(const Model &model, const Pose &pose, const Ray &ray)
{
    int found = -1;
    float nearest = std::numeric_limits<float>::max();
    for (const int node : model.order) {
        const Deformer deformer(model, pose, node);
        for (const Model::Primitive &primitive : model.nodes[node].primitives) {
            if (primitive.topology != Model::Topology::Triangles)
                continue;
            QList<QVector3D> points(primitive.positions.size());
            for (qsizetype i = 0; i < points.size(); ++i)
                points[i] = deformer.vertex(primitive, i).position;
            const QList<quint32> &corners = primitive.indices;
            for (qsizetype i = 0; i < corners.size(); i += 3) {
                const auto hit =
                    hitOn(ray, points[corners[i]], points[corners[i + 1]], points[corners[i + 2]]);
                if (hit && hit->distance > 0 && hit->distance < nearest) {
                    nearest = hit->distance;
                    found = deformer.ownerOf(primitive, corners[i + hit->nearestCorner]);
                }
            }
        }
    }
    return found;
}

} // namespace ClipKit::EditorApp
