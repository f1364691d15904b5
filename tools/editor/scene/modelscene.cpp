#include "tools/editor/scene/modelscene.h"

#include "editor/clipdocument.h"
#include "tools/editor/viewport/screenshapes.h"

#include <Qt3DExtras/QForwardRenderer>
#include <Qt3DRender/QRenderSettings>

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

QVector3D linearOf(const QColor &color)
{
    const auto linear = [](float part) { return std::pow(part, 2.2F); };
    return {linear(color.redF()), linear(color.greenF()), linear(color.blueF())};
}

} // namespace

ModelScene::ModelScene(QNode *parent) : QEntity(parent)
{
    auto *camera = new QEntity(this);
    camera->addComponent(m_lens);
    camera->addComponent(m_eye);
    auto *grid = new ModelEntity(this);
    grid->setModel(gridLines());
    grid->addComponent(m_gridTransform);
    auto *renderer = new Qt3DExtras::QForwardRenderer;
    renderer->setCamera(camera);
    renderer->setClearColor(QColor(0x2b2f37));
    auto *settings = new Qt3DRender::QRenderSettings(this);
    settings->setActiveFrameGraph(renderer);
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
    connect(viewport->rig(), &PosedModel::poseChanged, this, &ModelScene::showPose);
    connect(viewport->rig(), &PosedModel::selectedChanged, this, &ModelScene::showPose);
    followCamera();
    showPose();
    Q_EMIT viewportChanged();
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
    m_gridTransform->setScale(spacing);
}

void ModelScene::showPose()
{
    const PosedModel &posed = *m_viewport->rig();
    const Model &model = posed.model();
    m_model->setModel(model);
    m_model->setPose(posed.pose());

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
                material.baseColor = {linearOf(tints[node]), 1};
            if (node == lit) {
                material.baseColor *= {0.75F, 0.75F, 0.75F, 1};
                material.emissive += 0.08F * linearOf(SelectionColor);
            }
            m_model->setMaterial(primitive.material, material, node);
        }
    }
}

} // namespace ClipKit::EditorApp
