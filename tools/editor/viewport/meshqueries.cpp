#include "tools/editor/viewport/meshqueries.h"

#include "model/firsthit.h"

#include <cmath>

namespace ClipKit::EditorApp {

QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root)
{
    constexpr qsizetype MostPoints = 4000;
    const Rig &rig = model.rig();
    QList<bool> wanted(rig.nodeCount());
    for (const int node : rig.order())
        wanted[node] = root < 0 || node == root || wanted.value(rig.parentOf(node));

    QList<QVector3D> points;
    const QList<QVector3D> vertices = model.verticesAt(pose);
    for (const Internal::PosedPrimitive &posed : Internal::primitivesOf(model, vertices)) {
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
