#include "tools/editor/scene/modelscene.h"

#include "tools/editor/scene/surface.h"

#include <Qt3DRender/QRenderSettings>

namespace ClipKit::EditorApp {
namespace {

constexpr int GridReach = 30; // lines from the middle

/// A unit apart, and fading towards the rim.
Model::Primitive gridLines()
{
    Model::Primitive grid{.topology = Model::Topology::Lines};
    grid.material.alpha = Model::Alpha::Blend;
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
    return grid;
}

} // namespace

ModelScene::ModelScene(QNode *parent) : QEntity(parent)
{
    auto *camera = new QEntity(this);
    camera->addComponent(m_lens);
    camera->addComponent(m_eye);
    auto *settings = new Qt3DRender::QRenderSettings(this);
    settings->setActiveFrameGraph(createFrameGraph(camera, QColor(0x2b2f37)));
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
    addComponent(settings);
}

void ModelScene::setViewport(Viewport *viewport)
{
    if (m_viewport || !viewport)
        return;
    m_viewport = viewport;
    connect(viewport, &Viewport::cameraChanged, this, &ModelScene::followCamera);
    connect(viewport, &Viewport::gridChanged, this, &ModelScene::followCamera);
    connect(viewport->rig(), &PosedModel::modelChanged, this, &ModelScene::build);
    connect(viewport->rig(), &PosedModel::poseChanged, this, &ModelScene::schedulePose);
    connect(viewport->rig(), &PosedModel::selectedChanged, this, &ModelScene::schedulePose);
    build();
    Q_EMIT viewportChanged();
}

void ModelScene::build()
{
    delete m_content;
    m_pieces.clear();
    m_content = new QEntity;
    SurfaceEffects effects(m_content);
    m_grid = new Surface(gridLines(), effects, m_content);
    const Model &model = m_viewport->rig()->model();
    for (const int node : model.order) {
        for (const Model::Primitive &primitive : model.nodes[node].primitives) {
            if (!primitive.indices.isEmpty()) {
                m_pieces.append({node, Deformer::changesShape(model.nodes[node], primitive),
                                 new Surface(primitive, effects, m_content)});
            }
        }
    }
    applyPose();
    followCamera();
    m_content->setParent(this);
}

void ModelScene::followCamera()
{
    const OrbitCamera &camera = m_viewport->camera();
    const float spacing = m_viewport->gridSpacing();
    m_lens->setPerspectiveProjection(
        OrbitCamera::FieldOfView, float(camera.size.width() / camera.size.height()),
        camera.nearest(), 100 * camera.distance + 2 * GridReach * spacing);
    m_eye->setTranslation(camera.eye());
    m_eye->setRotation(camera.orientation());
    m_eye->setScale(camera.distance); // far out, a unit direction would be rounded
    QMatrix4x4 stretch;
    stretch.scale(spacing);
    m_grid->place(stretch);
}

/// An edit poses the rig several times over, and skinning is the costly part.
void ModelScene::schedulePose()
{
    if (!std::exchange(m_poseIsDue, true))
        QMetaObject::invokeMethod(this, &ModelScene::applyPose, Qt::QueuedConnection);
}

void ModelScene::applyPose()
{
    m_poseIsDue = false;
    if (!m_viewport)
        return;
    const PosedModel &rig = *m_viewport->rig();
    for (const auto &[node, changesShape, surface] : std::as_const(m_pieces)) {
        if (changesShape)
            surface->deform(Deformer(rig.model(), rig.pose(), node));
        else
            surface->place(rig.pose()[node].world);
        surface->setLook(rig.isStandIn() ? rig.pose()[node].tint : QColor(),
                         node == rig.selected() && rig.model().nodes.size() > 1);
    }
}

} // namespace ClipKit::EditorApp
