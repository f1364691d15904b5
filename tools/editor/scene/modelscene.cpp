#include "tools/editor/scene/modelscene.h"

#include "editor/clipdocument.h"
#include "model/shading.h"
#include "tools/editor/viewport/screenshapes.h"

#include <ClipKit/ModelInstance>

namespace ClipKit::EditorApp {
namespace {

constexpr int GridReach = 30; // lines from the middle

/// A unit apart, and fading towards the rim.
Model gridLines()
{
    Model::Primitive grid{.topology = Model::Topology::Lines, .material = 0};
    for (const bool alongX : {true, false}) {
        for (int line = -GridReach; line <= GridReach; ++line) {
            const QVector4D axisColor =
                alongX ? QVector4D(1, 0.12F, 0.13F, 0.6F) : QVector4D(0.13F, 0.38F, 1, 0.6F);
            const QVector4D color =
                line == 0 ? axisColor : QVector4D(1, 1, 1, line % 10 == 0 ? 0.2F : 0.09F);
            for (int step = -GridReach; step <= GridReach; step += 2) {
                if (step > -GridReach)
                    grid.indices << quint32(grid.positions.size() - 1)
                                 << quint32(grid.positions.size());
                const QVector3D point(float(alongX ? step : line), 0, float(alongX ? line : step));
                grid.positions.append(point);
                grid.colors.append(
                    color * QVector4D(1, 1, 1, std::max(0.0F, 1 - point.length() / GridReach)));
            }
        }
    }
    return *Model::create({*Rig::create({{Rig::Node()}}),
                           {{grid}},
                           {{.alpha = Model::Alpha::Blend}},
                           {Model::Attachment()}});
}

} // namespace

void ModelScene::componentComplete()
{
    // A model loads its empty source as it is completed, which may come after this.
    const auto start = [this] {
        ModelInstance::of(m_grid)->setModel(gridLines());
        connect(m_viewport, &Viewport::cameraChanged, this, &ModelScene::followCamera);
        connect(m_viewport, &Viewport::gridChanged, this, &ModelScene::followCamera);
        connect(m_viewport->rig(), &PosedModel::poseChanged, this, &ModelScene::showPose);
        connect(m_viewport->rig(), &PosedModel::selectedChanged, this, &ModelScene::showPose);
        followCamera();
        showPose();
    };
    QMetaObject::invokeMethod(this, start, Qt::QueuedConnection);
}

float ModelScene::farthest() const
{
    return 100 * m_camera.distance + 2 * GridReach * m_gridSpacing;
}

void ModelScene::followCamera()
{
    m_camera = m_viewport->camera();
    m_gridSpacing = m_viewport->gridSpacing();
    Q_EMIT cameraChanged();
}

void ModelScene::showPose()
{
    const PosedModel &posed = *m_viewport->rig();
    const Model &model = posed.model();
    ModelInstance &shown = *ModelInstance::of(m_model);
    shown.setModel(model);
    shown.setPose(posed.pose());

    // A stand-in shows a channel of colours on its node's box.
    QHash<int, QColor> tints;
    const QList<Channel> &channels = posed.binding().clip().channels();
    for (qsizetype i = 0; posed.isStandIn() && i < channels.size(); ++i) {
        if (channels[i].type() == ChannelType::Color)
            tints.insert(posed.binding().nodeOf(i),
                         channels[i].valueAt(posed.document().currentTime()).toColor());
    }
    const int lit = model.rig().nodeCount() > 1 ? posed.selected() : -1;
    const QSet<int> before = std::exchange(m_restyledNodes, {});
    for (const auto &[node, mesh, skin] : model.parts().attachments) {
        if (node == lit || tints.contains(node))
            m_restyledNodes.insert(node);
        else if (!before.contains(node))
            continue;
        for (const Model::Primitive &primitive : model.parts().meshes[mesh]) {
            Model::Material material = model.materialOf(primitive);
            if (tints.contains(node))
                material.baseColor = {Internal::linearOf(tints[node]).toVector3D(), 1};
            if (node == lit) {
                material.baseColor *= {0.75F, 0.75F, 0.75F, 1};
                material.emissive += 0.08F * Internal::linearOf(SelectionColor).toVector3D();
            }
            shown.setMaterial(primitive.material, material, node);
        }
    }
}

} // namespace ClipKit::EditorApp
