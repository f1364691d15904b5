#include "qt3d/model/modelentity.h"

#include "model/modelstate.h"
#include "qt3d/model/drawing.h"

#include <Qt3DRender/QPickEvent>
#include <Qt3DRender/QViewport>
#include <QtCore/QMetaMethod>

namespace ClipKit {

using namespace Internal;

class Q_DECL_HIDDEN ModelEntity::Private : public SceneMember
{
public:
    explicit Private(ModelEntity *entity)
        : SceneMember(entity, ModelLoader::of(*entity)),
          m_instance(*entity),
          m_state(ModelState::of(*entity))
    {
    }
    ~Private() override { Private::leave(); }

    void leave() override
    {
        if (m_drawing)
            m_drawing->model().returnPoseRoom(m_room);
        m_drawing.reset();
    }

private:
    void update(SharedScene &scene) override
    {
        const Model &model = m_instance.model();
        if (model.isNull())
            return;
        if (!m_drawing) {
            m_drawing.emplace(entity(), scene.share(model, m_state.loader()));
            // Nothing else tells of a Transform that is added above the model later.
            connect(m_drawing->transform(), &Qt3DCore::QTransform::worldMatrixChanged, this,
                    &Private::moved);
            m_room = m_drawing->model().takePoseRoom();
            m_drawing->setPoses(m_room.texture, {float(m_room.firstTexel), 0, 0, 0});
            m_state.materialsChanged = m_state.hiddenNodesChanged = true;
        }
        const PoseLayout &layout = m_drawing->model().layout();
        const Pose &shown = m_instance.pose(); // first, since a gaze may change materials
        if (std::exchange(m_state.hiddenNodesChanged, false))
            m_drawing->setHiddenNodes(m_state.hiddenNodes());
        if (std::exchange(m_state.materialsChanged, false) && m_state.hasOwnMaterials()) {
            for (qsizetype i = 0; const PoseLayout::Draw &draw : layout.draws())
                m_drawing->setMaterial(i++,
                                       m_state.shownMaterial(draw.primitive->material, draw.node));
        }

        const std::span<Affine> world = scene.scratch(model.rig().nodeCount());
        computeWorld(shown, world);
        m_drawing->setBounds(
            layout.write(shown, world, m_room.texture->numbers() + 4 * m_room.firstTexel));
        scene.sendLater(m_room.texture);
        m_drawing->setPickedVertices(scene.picksTriangles() ? model.verticesAt(shown)
                                                            : QList<QVector3D>());
        if (m_drawing->blends())
            m_drawing->sortBlended(viewpoint(), world);
    }

    void moved() override { m_state.place(); }

    ModelInstance &m_instance;
    ModelState &m_state;
    std::optional<Drawing> m_drawing;
    SharedModel::PoseRoom m_room;
};

ModelEntity::ModelEntity(Qt3DCore::QNode *parent)
    : QEntity(parent), ModelInstance(this), m_drawn(std::make_unique<Private>(this))
{
}

ModelEntity::~ModelEntity() = default;

QVector3D ModelEntity::positionOf(const QVariant &node) const
{
    return ModelInstance::positionOf(node);
}

QQuaternion ModelEntity::rotationOf(const QVariant &node) const
{
    return ModelInstance::rotationOf(node);
}

QVector3D ModelEntity::animatedPositionOf(const QVariant &node)
{
    return ModelInstance::animatedPositionOf(node);
}

QString ModelEntity::nodeAt(QObject *pick)
{
    const auto *event = qobject_cast<Qt3DRender::QPickEvent *>(pick);
    Qt3DCore::QEntity *camera = event ? cameraNear(event->viewport()) : nullptr;
    if (!camera) {
        ModelLoader::of(*this).warn("nodeAt() takes the event of an ObjectPicker");
        return {};
    }
    // Qt 3D may have hit only the bounds, so the ray goes on to the triangles.
    const QMatrix4x4 eye = sceneTransformOf(camera);
    const auto *lens = camera->componentsOfType<Qt3DRender::QCameraLens>().value(0);
    QVector3D seen = eye.inverted().map(event->worldIntersection());
    const bool isParallel = lens && lens->projectionMatrix()(3, 2) == 0;
    const QVector3D start = isParallel ? QVector3D(seen.x(), seen.y(), 0) : QVector3D();
    seen = isParallel ? QVector3D(0, 0, -1) : seen.z() > 0 ? -seen : seen;
    const QMatrix4x4 toModel = sceneTransformOf(this).inverted() * eye;
    return ModelState::of(*this).nameOf(nodeAlong(toModel.map(start), toModel.mapVector(seen)));
}

void ModelEntity::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&ModelEntity::poseChanged))
        ModelState::of(*this).isWatched = true;
}

void ModelEntity::redraw()
{
    m_drawn->requestUpdate();
}

void ModelEntity::dropDrawing()
{
    m_drawn->leave();
}

QMatrix4x4 ModelEntity::sceneTransform()
{
    return m_drawn->watchedTransformOf(this);
}

} // namespace ClipKit
