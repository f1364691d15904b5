#pragma once

#include "qt3d/model/effects.h"
#include "qt3d/model/textures.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QCameraLens>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderSettings>
#include <QtCore/QPointer>

#include <map>

namespace ClipKit::Internal {

class SceneMember;
class SharedModel;

/// A node that is constructed with a parent in a scene waits in a list until the next frame, and
/// Qt 3D leaves it there if an ancestor is deleted before then. So nodes get their parent later.
template<typename Node>
Node *adopted(Node *node, Qt3DCore::QNode *parent)
{
    node->setParent(parent);
    return node;
}

/// Up to date at once, unlike QTransform::worldMatrix().
QMatrix4x4 sceneTransformOf(const Qt3DCore::QNode *node);
/// The camera of the branch of a frame graph that a node is in, or null.
Qt3DCore::QEntity *cameraNear(Qt3DCore::QNode *node);

/// Owns a node, unless the scene that it is in goes first.
template<typename Node>
class OwnedNode : public QPointer<Node>
{
public:
    OwnedNode() : QPointer<Node>(new Node) { }
    ~OwnedNode() { delete this->data(); }
    Q_DISABLE_COPY_MOVE(OwnedNode)
};

/// What all the models under one root entity share, for as long as there is one: shaders, meshes,
/// and one pass before each frame in which those that have changed tell Qt 3D of it.
///
/// The passes pause while no renderer takes what they send. So a scene that is hidden or has no
/// render aspect costs nothing, and nothing piles up in it.
class SharedScene : public QObject
{
public:
    static std::shared_ptr<SharedScene> of(Qt3DCore::QNode *root);
    ~SharedScene() override;

    Qt3DCore::QNode *root() const { return m_root; }
    /// The parent of all that is shared.
    Qt3DCore::QNode *owner() const { return m_owner; }

    const QList<Qt3DRender::QTechnique *> &techniquesFor(const Features &features);
    std::shared_ptr<SharedModel> share(const Model &model, const ModelLoader &loader);
    /// At the end of the pass, once.
    void sendLater(DataTexture *texture) { m_written.try_emplace(texture, texture); }
    /// Room for a pose's world transforms, which any member may use during its update.
    std::span<Affine> scratch(int nodeCount);

    bool picksTriangles() const;
    /// The stock ForwardRenderer draws in no particular order, which is wrong for what blends.
    void sortBlendedLast();

private:
    friend class SceneMember;
    class Receipts;

    explicit SharedScene(Qt3DCore::QNode *root);
    void schedulePass();
    void runPass();
    void passWasTaken();
    void findSettings();
    void sortDraws();
    void findEnvironment();
    void setFault(const QString &fault);

    Qt3DCore::QNodeId m_rootId;
    Qt3DCore::QNode *m_root;
    OwnedNode<Qt3DCore::QNode> m_owner;
    QPointer<Qt3DRender::QRenderSettings> m_settings;
    std::map<Features, QList<Qt3DRender::QTechnique *>> m_techniques;
    std::map<const Model::Parts *, std::weak_ptr<SharedModel>> m_models;

    QSet<SceneMember *> m_members;
    std::vector<QPointer<SceneMember>> m_waiting;
    std::map<DataTexture *, QPointer<DataTexture>> m_written;
    std::vector<Affine> m_scratch;
    /// Sent with each pass, only to learn when a renderer has taken it.
    DataTexture *m_probe;
    std::shared_ptr<Receipts> m_receipts;
    int m_passesUnderWay = 0;
    bool m_passIsPosted = false;
    bool m_hasBlending = false;
    bool m_hasNewcomers = false;
    Qt3DRender::QAbstractTexture *m_noEnvironment;
    Qt3DRender::QParameter *m_environment;
    Qt3DRender::QParameter *m_hasEnvironment;
    /// Why nothing can be drawn.
    QString m_fault;
};

/// Something that is drawn in whichever scene its entity is in.
class SceneMember : public QObject
{
public:
    SceneMember(Qt3DCore::QEntity *entity, ModelLoader &loader) : m_entity(entity), m_loader(loader)
    {
    }
    ~SceneMember() override;

    /// Has update() called before the next frame.
    void requestUpdate()
    {
        if (!std::exchange(m_isWaiting, true))
            enqueue();
    }
    /// sceneTransformOf(), whose changes then call moved().
    QMatrix4x4 watchedTransformOf(Qt3DCore::QNode *node);

protected:
    Qt3DCore::QEntity *entity() const { return m_entity; }
    /// From the entity's space to the camera's. From then on, a change has update() called.
    QMatrix4x4 viewpoint();
    virtual void moved() { }

    virtual void update(SharedScene &scene) = 0;
    /// Drops all that came from the scene, which the entity has left.
    virtual void leave() = 0;

private:
    friend class SharedScene;

    void enqueue();
    /// Returns the root.
    Qt3DCore::QNode *watchAncestors();
    void followMove();
    void transformChanged();
    void showFault();

    Qt3DCore::QEntity *m_entity;
    ModelLoader &m_loader;
    std::shared_ptr<SharedScene> m_scene;
    QList<QMetaObject::Connection> m_watches;
    bool m_isWaiting = false;
    bool m_followsView = false;
};

} // namespace ClipKit::Internal
