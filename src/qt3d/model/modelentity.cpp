#include "qt3d/model/modelentity.h"

#include "qt3d/model/drawing.h"
#include "qt3d/model/looktarget.h"
#include "qt3d/model/nodechoice.h"

#include <QtCore/QMetaMethod>

namespace ClipKit {

using namespace Internal;

class Q_DECL_HIDDEN ModelEntity::Private : public SceneMember
{
public:
    explicit Private(ModelEntity *entity) : SceneMember(entity), m_entity(entity) { }
    ~Private() override { Private::leave(); }

    void poseWritten()
    {

        m_boundsAreKnown = false;
        requestUpdate();
        if ((isWatched || m_boundsWereRead) && !std::exchange(m_signalIsPosted, true))
            QMetaObject::invokeMethod(this, &Private::announcePose, Qt::QueuedConnection);
    }

    void lookChanged(bool &part)
    {
        part = true;
        requestUpdate();
    }

    void announcePose()
    {
        m_signalIsPosted = false;
        const QPointer<ModelEntity> entity(m_entity);
        if (std::exchange(m_boundsWereRead, false))
            Q_EMIT entity->boundsChanged();
        if (entity)
            Q_EMIT entity->poseChanged();
    }

    void leave() override
    {
        if (m_drawing)
            m_drawing->model().returnBerth(m_berth);
        m_drawing.reset();
    }

    const Box &bounds()
    {
        m_boundsWereRead = true;
        if (!std::exchange(m_boundsAreKnown, true)) {
            m_bounds = {};
            for (const QVector3D vertex : model.verticesAt(m_entity->pose()))
                m_bounds.add(vertex);
            if (m_bounds.isEmpty())
                m_bounds.add(QVector3D());
        }
        return m_bounds;
    }

    int find(const QVariant &node)
    {
        return m_nodes.find(model.rig(), node,
                            [this](const QString &text) { m_entity->warn(text); });
    }

    bool isWatched = false;
    Model model;
    Status status = Null;
    QString errorString;
    /// By material and node, which is -1 for all.
    std::map<std::pair<int, int>, Model::Material> materials;
    QList<int> hiddenNodes;
    std::map<std::pair<QString, int>, std::unique_ptr<LookTarget>> looks;
    bool materialsChanged = false;
    bool hiddenNodesChanged = false;

private:
    void update(SharedScene &scene) override
    {
        if (model.isNull())
            return;
        if (!m_drawing) {
            m_drawing.emplace(m_entity, scene.share(model));
            m_berth = m_drawing->model().takeBerth();
            m_drawing->setPoses(m_berth.texture, {float(m_berth.firstTexel), 0, 0, 0});
            materialsChanged = hiddenNodesChanged = true;
        }
        if (std::exchange(hiddenNodesChanged, false))
            m_drawing->setHiddenNodes(hiddenNodes);
        if (std::exchange(materialsChanged, false))
            showMaterials();

        const Pose &shown = m_entity->pose();
        const std::span<Affine> world = scene.scratch(model.rig().nodeCount());
        computeWorld(shown, world);
        m_drawing->setBounds(m_drawing->model().layout().write(
            shown, world, m_berth.texture->numbers() + 4 * m_berth.firstTexel));
        scene.sendLater(m_berth.texture);
        m_drawing->setPickedVertices(scene.picksTriangles() ? model.verticesAt(shown)
                                                            : QList<QVector3D>());
    }

    void showMaterials()
    {
        const QList<PoseLayout::Draw> &draws = m_drawing->model().layout().draws();
        for (qsizetype i = 0; !materials.empty() && i < draws.size(); ++i) {
            auto found = materials.find({draws[i].primitive->material, draws[i].node});
            if (found == materials.end())
                found = materials.find({draws[i].primitive->material, -1});
            if (found != materials.end())
                m_drawing->setMaterial(i, found->second);
        }
    }

    bool m_boundsAreKnown = false;
    bool m_boundsWereRead = false;
    bool m_signalIsPosted = false;
    ModelEntity *m_entity;
    Box m_bounds;
    NodeChoice m_nodes;
    std::optional<Drawing> m_drawing;
    SharedModel::Berth m_berth;
};

ModelEntity::ModelEntity(Qt3DCore::QNode *parent)
    : QEntity(parent), d(std::make_unique<Private>(this))
{
}

ModelEntity::~ModelEntity() = default;

const Model &ModelEntity::model() const
{
    return d->model;
}

void ModelEntity::setModel(const Model &model)
{
    const QPointer<ModelEntity> self(this);
    replaceModel(model);
    if (self)
        setStatus(d->model.isNull() ? Null : Ready);
}

void ModelEntity::replaceModel(const Model &model)
{
    if (model.isSharedWith(d->model))
        return;
    d->leave();
    d->model = model;
    setRig(model.rig());
    d->materials.clear();
    d->looks.clear();
    d->hiddenNodes = model.parts().hiddenNodes;
    d->poseWritten();
    const QPointer<ModelEntity> self(this);
    Q_EMIT nodeNamesChanged();
    if (self)
        d->announcePose();
}

ModelEntity::Status ModelEntity::status() const
{
    return d->status;
}

QString ModelEntity::errorString() const
{
    return d->errorString;
}

void ModelEntity::setStatus(Status status, const QString &errorString)
{
    const QPointer<ModelEntity> self(this);
    const bool isNew = std::exchange(d->status, status) != status;
    if (std::exchange(d->errorString, errorString) != errorString)
        Q_EMIT errorStringChanged();
    if (self && isNew)
        Q_EMIT statusChanged();
}

QStringList ModelEntity::nodeNames() const
{
    QStringList names;
    for (const Rig::Node &node : d->model.rig().nodes())
        names.append(node.name);
    return names;
}

QList<PoseConstraint *> ModelEntity::constraints() const
{
    return ownConstraints();
}

void ModelEntity::setConstraints(const QList<PoseConstraint *> &constraints)
{
    setOwnConstraints(constraints);
}

const Pose &ModelEntity::pose() const
{
    return shownPose();
}

void ModelEntity::setPose(const Pose &pose)
{
    if (pose.rig() != d->model.rig())
        return warn(QStringLiteral("the pose is of another rig than the model"));
    std::ranges::copy(pose.numbers(), animatedPose().numbers().begin());
    poseWasSet();
}

QVector3D ModelEntity::positionOf(const QVariant &node) const
{
    const int index = d->find(node);
    return worldOf(pose(), index).translation();
}

QQuaternion ModelEntity::rotationOf(const QVariant &node) const
{
    const int index = d->find(node);
    return worldRotationOf(pose(), index);
}

QVector3D ModelEntity::boundsMin() const
{
    return d->bounds().min;
}

QVector3D ModelEntity::boundsMax() const
{
    return d->bounds().max;
}

void ModelEntity::setMaterial(int index, const Model::Material &material, int node)
{
    if (index < -1 || index >= d->model.parts().materials.size())
        return warn(QStringLiteral("there is no material %1").arg(index));
    if (node != -1 && d->find(node) < 0)
        return;
    d->materials[{index, node}] = material;
    d->lookChanged(d->materialsChanged);
}

Model::Material ModelEntity::material(int index) const
{
    const auto own = d->materials.find({index, -1});
    return own == d->materials.end() ? d->model.parts().materials.value(index) : own->second;
}

bool ModelEntity::isNodeVisible(int node) const
{
    return !d->hiddenNodes.contains(node);
}

void ModelEntity::setNodeVisible(int node, bool visible)
{
    if (isNodeVisible(node) == visible || d->find(node) < 0)
        return;
    if (visible)
        d->hiddenNodes.removeAll(node);
    else
        d->hiddenNodes.append(node);
    d->lookChanged(d->hiddenNodesChanged);
}

void ModelEntity::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&ModelEntity::poseChanged))
        d->isWatched = true;
}

void ModelEntity::poseWritten()
{
    d->poseWritten();
}

std::pair<QObject *, QString> ModelEntity::lookOf(const QString &channel, int node)
{
    std::unique_ptr<LookTarget> &look = d->looks[{channel, node}];
    if (!look)
        look = LookTarget::create(*this, channel, node);
    return {look.get(), look ? look->propertyName() : ""};
}

void ModelEntity::warn(const QString &message) const
{
    qCWarning(modelLog).noquote() << message;
}

} // namespace ClipKit
