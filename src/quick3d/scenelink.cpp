#include "quick3d/scenelink.h"

#include "playback/body/poseholder.h"
#include "playback/targets/scenelookup.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlListReference>
#include <QtQuick/QQuickItem>
#include <QtQuick/QQuickWindow>

namespace ClipKit::Internal {

QQuick3DObject *createInScene(QQmlEngine &engine, const QByteArray &source, QQuick3DObject *owner)
{
    static thread_local QHash<std::pair<QQmlEngine *, QByteArray>, QPointer<QQmlComponent>> known;
    QPointer<QQmlComponent> component = known.value({&engine, source});
    if (!component) {
        known.removeIf([](auto entry) { return !entry.value(); });
        component = known[{&engine, source}] = new QQmlComponent(&engine, &engine);
        component->setData("import QtQuick; import QtQuick3D\n" + source, QUrl("qrc:/clipkit/"));
    }
    auto *object = qobject_cast<QQuick3DObject *>(component->create());
    Q_ASSERT_X(object, source.constData(), qPrintable(component->errorString()));
    putInside(object, owner);
    return object;
}

void putInside(QQuick3DObject *object, QQuick3DObject *owner)
{
    object->setParent(owner);
    object->setParentItem(owner);
}

void setMaterialOf(QObject *model, QObject *material)
{
    const QQmlListReference materials(model, "materials");
    materials.clear();
    materials.append(material);
}

DrawingRoot::DrawingRoot(QQmlEngine &engine) : m_node(createInScene(engine, "Node {}", nullptr)) { }

DrawingRoot::~DrawingRoot()
{
    // Whole objects give back what they share; those that are being deleted do not.
    if (m_node)
        m_node->setParentItem(nullptr);
    delete m_node;
}

SceneLink::SceneLink()
{
    setProperty(Scene::Hidden, true);
    connect(this, &SceneLink::flagsChanged, this, [this] {
        outdateFlags();
        requestDraw();
    });
}

void SceneLink::classBegin()
{
    QQuick3DObject::classBegin();
    node()->setProperty(PoseHolder::StandIn, QVariant::fromValue<QObject *>(this));
}

void SceneLink::itemChange(ItemChange change, const ItemChangeData &data)
{
    if (change != ItemSceneChange)
        return;
    m_isInScene = data.sceneManager != nullptr;
    if (m_isInScene)
        return requestDraw();
    disconnect(m_beforeFrame);
    leave();
}

QQuick3DObject *SceneLink::stage()
{
    if (!m_stage) {
        m_stage = createInScene(*qmlEngine(this), "Node {}", node());
        m_stage->setProperty(Scene::Hidden, true);
    }
    return m_stage;
}

void SceneLink::requestDraw()
{
    m_isDue = true;
    if (!m_isInScene || waitForFrameEnd() || std::exchange(m_isPosted, true))
        return;
    const auto drawNow = [this] {
        m_isPosted = false;
        frameHasEnded();
    };
    QMetaObject::invokeMethod(this, drawNow, Qt::QueuedConnection);
}

void SceneLink::frameHasEnded()
{
    if (!m_isInScene || !qmlEngine(this) || !std::exchange(m_isDue, false))
        return;
    if (!m_beforeFrame)
        watchWindow();
    QObject *root = draw();
    if (!root || std::exchange(m_flagged, root) == root)
        return;
    for (QObject *model : root->findChildren<QQuick3DObject *>()) {
        if (!model->inherits("QQuick3DModel"))
            continue;
        for (const char *flag : {"castsShadows", "receivesShadows", "receivesReflections"})
            model->setProperty(flag, property(flag));
        // Qt 6.4 picks what is hidden too.
        model->setProperty("pickable", m_isPickable && model->property("visible").toBool());
    }
}

/// A drag is delivered as a frame begins, and then a posted call would come too late.
void SceneLink::watchWindow()
{
    QObject *above = this;
    while (above && !qobject_cast<QQuickItem *>(above))
        above = above->parent();
    if (const auto *view = qobject_cast<QQuickItem *>(above); view && view->window()) {
        m_beforeFrame = connect(view->window(), &QQuickWindow::afterAnimating, this, [this] {
            const QPointer<QObject> self(this);
            catchUp();
            if (self)
                frameHasEnded();
        });
    }
}

} // namespace ClipKit::Internal
