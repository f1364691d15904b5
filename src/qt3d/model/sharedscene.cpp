#include "qt3d/model/sharedscene.h"

#include "qt3d/model/sharedmodel.h"
#include "qt3d/reach.h"

#include <Qt3DCore/QTransform>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QEnvironmentLight>
#include <Qt3DRender/QRenderCapabilities>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QSortPolicy>
#include <QtCore/QLibraryInfo>
#include <QtCore/QMutex>

namespace ClipKit::Internal {
namespace {

/// Qt 3D's own pipeline is two frames deep.
constexpr int MostPassesUnderWay = 4;

QHash<Qt3DCore::QNodeId, std::weak_ptr<SharedScene>> &scenesByRoot()
{
    static QHash<Qt3DCore::QNodeId, std::weak_ptr<SharedScene>> scenes;
    return scenes;
}

Qt3DCore::QTransform *ownTransformOf(const Qt3DCore::QNode *node)
{
    const auto *entity = qobject_cast<const Qt3DCore::QEntity *>(node);
    return entity ? entity->componentsOfType<Qt3DCore::QTransform>().value(0) : nullptr;
}

} // namespace

QMatrix4x4 sceneTransformOf(const Qt3DCore::QNode *node)
{
    QMatrix4x4 matrix;
    for (; node; node = livingParentOf(node)) {
        if (const auto *transform = ownTransformOf(node); transform && transform->isEnabled())
            matrix = transform->matrix() * matrix;
    }
    return matrix;
}

Qt3DCore::QEntity *cameraNear(Qt3DCore::QNode *node)
{
    using Qt3DRender::QCameraSelector;
    auto *selector = node ? node->findChild<QCameraSelector *>() : nullptr;
    for (; node && !selector; node = livingParentOf(node))
        selector = qobject_cast<QCameraSelector *>(node);
    return selector ? selector->camera() : nullptr;
}

/// Takes word from the render thread to a scene, which may be gone by then.
class SharedScene::Receipts
{
public:
    explicit Receipts(SharedScene *scene) : m_scene(scene) { }

    void close()
    {
        const QMutexLocker lock(&m_mutex);
        m_scene = nullptr;
    }

    void post()
    {
        const QMutexLocker lock(&m_mutex);
        if (m_scene)
            QMetaObject::invokeMethod(m_scene, &SharedScene::passWasTaken, Qt::QueuedConnection);
    }

private:
    QMutex m_mutex;
    SharedScene *m_scene;
};

SharedScene::SharedScene(Qt3DCore::QNode *root)
    : m_rootId(root->id()),
      m_root(root),
      m_probe(new DataTexture(1, m_owner)),
      m_receipts(std::make_shared<Receipts>(this)),
      m_noEnvironment(createBlankCube(m_owner)),
      m_environment(new Qt3DRender::QParameter("environment", m_noEnvironment, m_owner)),
      m_hasEnvironment(new Qt3DRender::QParameter("hasEnvironment", 0.0F, m_owner))
{
    m_owner->setParent(root);
    findSettings();
}

SharedScene::~SharedScene()
{
    m_receipts->close();
    scenesByRoot().remove(m_rootId);
}

std::shared_ptr<SharedScene> SharedScene::of(Qt3DCore::QNode *root)
{
    std::shared_ptr<SharedScene> scene = scenesByRoot().value(root->id()).lock();
    if (!scene) {
        scene.reset(new SharedScene(root));
        scenesByRoot().insert(root->id(), scene);
    }
    return scene;
}

const QList<Qt3DRender::QTechnique *> &SharedScene::techniquesFor(const Features &features)
{
    QList<Qt3DRender::QTechnique *> &techniques = m_techniques[features];
    if (!techniques.isEmpty())
        return techniques;
    techniques = createTechniques(features, m_owner);
    for (Qt3DRender::QTechnique *technique : std::as_const(techniques)) {
        technique->addParameter(m_environment);
        technique->addParameter(m_hasEnvironment);
        const auto *program = technique->findChild<Qt3DRender::QShaderProgram *>();
        connect(
            program, &Qt3DRender::QShaderProgram::statusChanged, this,
            [this, program] {
                if (program->status() == Qt3DRender::QShaderProgram::Error)
                    setFault("its shaders do not compile: " + program->log().section(u'\n', 0, 0));
            },
            Qt::QueuedConnection);
    }
    return techniques;
}

std::shared_ptr<SharedModel> SharedScene::share(const Model &model, const ModelLoader &loader)
{
    m_hasNewcomers = true;
    std::erase_if(m_models, [](const auto &entry) { return entry.second.expired(); });
    std::shared_ptr<SharedModel> shared = m_models[&model.parts()].lock();
    if (!shared) {
        m_models[&model.parts()] = shared = std::make_shared<SharedModel>(*this, model);
        warnOfUndrawn(model, loader);
    }
    return shared;
}

std::span<Affine> SharedScene::scratch(int nodeCount)
{
    m_scratch.resize(std::max(m_scratch.size(), size_t(nodeCount)));
    return {m_scratch.data(), size_t(nodeCount)};
}

void SharedScene::findSettings()
{
    if (m_settings)
        return;
    const auto *entity = qobject_cast<Qt3DCore::QEntity *>(m_root);
    m_settings =
        entity ? entity->componentsOfType<Qt3DRender::QRenderSettings>().value(0) : nullptr;
    if (!m_settings)
        m_settings = m_root->findChild<Qt3DRender::QRenderSettings *>();
    if (!m_settings)
        return;
    const auto updateAll = [this] {
        for (SceneMember *member : std::as_const(m_members))
            member->requestUpdate();
    };
    connect(m_settings->pickingSettings(), &Qt3DRender::QPickingSettings::pickMethodChanged, this,
            updateAll);
    connect(m_settings, &Qt3DRender::QRenderSettings::activeFrameGraphChanged, this,
            &SharedScene::sortDraws);
    updateAll();
    sortDraws();
    using Abilities = Qt3DRender::QRenderCapabilities;
    const Abilities *card = m_settings->renderCapabilities();
    const int version = 10 * card->majorVersion() + card->minorVersion();
    if (card->isValid() && version > 0 && version < (card->api() == Abilities::OpenGLES ? 30 : 32)
        && (card->api() == Abilities::OpenGL || card->api() == Abilities::OpenGLES)) {
        setFault(QStringLiteral("it takes OpenGL 3.2 or OpenGL ES 3.0, and this is %1")
                     .arg(card->driverVersion()));
    } else if (card->api() == Abilities::OpenGLES && qgetenv("QT3D_RENDERER") != "opengl"
               && QLibraryInfo::version() < QVersionNumber(6, 5, 3)) {
        setFault("before Qt 6.5.3, Qt 3D's default renderer draws nothing on OpenGL ES; set "
                 "QT3D_RENDERER=opengl");
    }
}

void SharedScene::setFault(const QString &fault)
{
    m_fault = fault;
    for (SceneMember *member : std::as_const(m_members))
        member->showFault();
}

void SharedScene::findEnvironment()
{
    const auto *light = m_root->findChild<Qt3DRender::QEnvironmentLight *>();
    Qt3DRender::QAbstractTexture *map = light && light->isEnabled() ? light->specular() : nullptr;
    m_environment->setValue(QVariant::fromValue(map ? map : m_noEnvironment));
    m_hasEnvironment->setValue(map ? 1.0F : 0.0F);
    if (!light)
        return;
    constexpr auto Once = Qt::ConnectionType(Qt::QueuedConnection | Qt::UniqueConnection);
    connect(light, &Qt3DRender::QEnvironmentLight::specularChanged, this,
            &SharedScene::findEnvironment, Once);
    connect(light, &Qt3DCore::QNode::enabledChanged, this, &SharedScene::findEnvironment, Once);
    connect(light, &QObject::destroyed, this, &SharedScene::findEnvironment, Once);
}

bool SharedScene::picksTriangles() const
{
    return m_settings
        && (m_settings->pickingSettings()->pickMethod()
            & Qt3DRender::QPickingSettings::TrianglePicking);
}

void SharedScene::sortBlendedLast()
{
    m_hasBlending = true;
    sortDraws();
}

void SharedScene::sortDraws()
{
    using namespace Qt3DRender;
    QFrameGraphNode *leaf = m_settings && m_hasBlending ? m_settings->activeFrameGraph() : nullptr;
    if (!leaf || !leaf->inherits("Qt3DExtras::QForwardRenderer")
        || leaf->findChild<QSortPolicy *>())
        return;
    while (auto *child = leaf->findChild<QFrameGraphNode *>({}, Qt::FindDirectChildrenOnly))
        leaf = child;
    adopted(new QSortPolicy, leaf)->setSortTypes(QList{QSortPolicy::BackToFront});
}

void SharedScene::schedulePass()
{
    if (m_waiting.empty() || m_passesUnderWay >= MostPassesUnderWay
        || std::exchange(m_passIsPosted, true))
        return;
    QMetaObject::invokeMethod(this, &SharedScene::runPass, Qt::QueuedConnection);
}

void SharedScene::runPass()
{
    m_passIsPosted = false;
    for (SceneMember *member : std::exchange(m_waiting, {})) {
        if (member && member->m_scene.get() == this && std::exchange(member->m_isWaiting, false))
            member->update(*this);
    }
    if (std::exchange(m_hasNewcomers, false))
        findEnvironment();
    for (const auto &[key, texture] : std::exchange(m_written, {})) {
        if (texture)
            texture->send();
    }
    ++m_passesUnderWay;
    m_probe->send([receipts = m_receipts] { receipts->post(); });
}

void SharedScene::passWasTaken()
{
    --m_passesUnderWay;
    findSettings(); // a Qt3DWindow adds its own only when it is shown
    schedulePass();
}

SceneMember::~SceneMember()
{
    if (m_scene)
        m_scene->m_members.remove(this);
}

void SceneMember::enqueue()
{
    if (m_scene) {
        m_scene->m_waiting.emplace_back(this);
        return m_scene->schedulePass();
    }
    // Later, when an entity that is being made has its place.
    QMetaObject::invokeMethod(
        this,
        [this] {
            m_scene = SharedScene::of(watchAncestors());
            m_scene->m_members.insert(this);
            showFault();
            moved();
            enqueue();
        },
        Qt::QueuedConnection);
}

Qt3DCore::QNode *SceneMember::watchAncestors()
{
    for (const QMetaObject::Connection &watch : std::exchange(m_watches, {}))
        disconnect(watch);
    for (Qt3DCore::QNode *node = m_entity;; node = livingParentOf(node)) {
        m_watches.append(
            connect(node, &Qt3DCore::QNode::parentChanged, this, &SceneMember::followMove));
        if (!livingParentOf(node))
            return node;
    }
}

void SceneMember::showFault()
{
    const auto show = [this] {
        const QString fault = m_scene ? m_scene->m_fault : QString();
        m_loader.setFaults(ModelLoader::Drawing,
                           fault.isEmpty() ? Diagnostics()
                                           : Diagnostics{Diagnostic::error(
                                                 "the model cannot be drawn: " + fault)});
    };
    QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
}

QMatrix4x4 SceneMember::watchedTransformOf(Qt3DCore::QNode *node)
{
    for (const Qt3DCore::QNode *above = node; above; above = livingParentOf(above)) {
        if (const auto *transform = ownTransformOf(above)) {
            connect(transform, &Qt3DCore::QTransform::matrixChanged, this,
                    &SceneMember::transformChanged, Qt::UniqueConnection);
        }
    }
    return sceneTransformOf(node);
}

QMatrix4x4 SceneMember::viewpoint()
{
    m_followsView = true;
    const auto &settings = m_scene->m_settings;
    return watchedTransformOf(cameraNear(settings ? settings->activeFrameGraph() : nullptr))
               .inverted()
        * watchedTransformOf(m_entity);
}

void SceneMember::transformChanged()
{
    moved();
    if (m_followsView)
        requestUpdate();
}

void SceneMember::followMove()
{
    transformChanged();
    if (!m_scene || watchAncestors() == m_scene->root())
        return;
    // At once, for the other scene's renderer knows nothing of what this one shares.
    leave();
    std::exchange(m_scene, {})->m_members.remove(this);
    m_isWaiting = false;
    requestUpdate();
}

} // namespace ClipKit::Internal
