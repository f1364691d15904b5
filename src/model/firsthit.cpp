#include "model/firsthit.h"

namespace ClipKit::Internal {
namespace {

struct TriangleHit
{
    float distance;
    qsizetype nearestCorner;
};

std::optional<TriangleHit> hitOn(QVector3D origin, QVector3D direction, QVector3D a, QVector3D b,
                                 QVector3D c)
{
    // The volumes between the ray and each edge are the hit's weights for the opposite corners.
    const auto volume = [&](QVector3D from, QVector3D to) {
        return QVector3D::dotProduct(QVector3D::crossProduct(from - origin, to - from), direction);
    };
    std::array weights{volume(b, c), volume(c, a), volume(a, b)};
    const float total = weights[0] + weights[1] + weights[2];
    for (float &weight : weights) {
        weight /= total;
        if (!(weight >= 0))
            return {};
    }
    const QVector3D point = weights[0] * a + weights[1] * b + weights[2] * c;
    return TriangleHit{QVector3D::dotProduct(point - origin, direction),
                       std::ranges::max_element(weights) - weights.begin()};
}

} // namespace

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

MeshHit firstHit(const Model &model, const Pose &pose, QVector3D origin, QVector3D direction,
                 const QList<bool> &hiddenNodes)
{
    MeshHit found;
    float nearest = std::numeric_limits<float>::max();
    const QList<QVector3D> vertices = model.verticesAt(pose);
    for (const PosedPrimitive &posed : primitivesOf(model, vertices)) {
        if (posed.primitive.topology != Model::Topology::Triangles
            || hiddenNodes.value(posed.attachment.node))
            continue;
        const QList<quint32> &corners = posed.primitive.indices;
        for (qsizetype i = 0; i < corners.size(); i += 3) {
            const auto hit = hitOn(origin, direction, posed.vertices[corners[i]],
                                   posed.vertices[corners[i + 1]], posed.vertices[corners[i + 2]]);
            if (hit && hit->distance > 0 && hit->distance < nearest) {
                nearest = hit->distance;
                found = {posed.attachment.node, posed.ownerOf(corners[i + hit->nearestCorner])};
            }
        }
    }
    return found;
}

} // namespace ClipKit::Internal
