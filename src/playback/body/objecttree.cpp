#include "playback/body/objecttree.h"

#include "playback/mixes/constraints.h"
#include "playback/targets/loaders.h"
#include "playback/targets/propertylookup.h"
#include "playback/targets/scenelookup.h"
#include "rig/nodefinder.h"

#include <algorithm>

namespace ClipKit::Internal {

namespace {

constexpr int MillisecondsBetweenLooks = 500;

thread_local QHash<const QObject *, ObjectTree *> objectTrees;

Body::Numbers numbersOfTurn(const QQuaternion &turn)
{
    return {turn.scalar(), turn.x(), turn.y(), turn.z()};
}

} // namespace

ObjectTree *ObjectTree::of(QObject *root)
{
    ObjectTree *&tree = objectTrees[root];
    if (!tree || !tree->m_root) {
        tree = new ObjectTree(root);
        connect(root, &QObject::destroyed, tree, &QObject::deleteLater);
    }
    return tree;
}

ObjectTree::~ObjectTree()
{
    if (objectTrees.value(m_key) == this)
        objectTrees.remove(m_key);
}

QVariant ObjectTree::resolve(const QVariant &node) const
{
    auto *object = node.value<QObject *>();
    const qsizetype index = object ? m_objects.indexOf(object) : -1;
    return index >= 0 ? QVariant(int(index)) : object ? QVariant(describeObject(object)) : node;
}

void ObjectTree::request()
{
    if (!m_isWriting && !waitForFrameEnd() && !m_isDue)
        QMetaObject::invokeMethod(this, [this] { frameHasEnded(); }, Qt::QueuedConnection);
    m_isDue = m_isDue || !m_isWriting;
}

void ObjectTree::lookAgain()
{
    m_hasNodes = false;
    request();
}

void ObjectTree::findNodes()
{
    const Scene scene(m_root);
    callWhenLoaded(scene.loaders, this, "lookAgain()");
    m_isLoading = std::ranges::any_of(scene.loaders, isLoading);

    // The root is the space that goals are in, so it is no node.
    const QList<QPointer<QObject>> objects(scene.objects.begin() + 1, scene.objects.end());
    if (objects == m_objects && !animatedPose().rig().isNull())
        return;
    const QPointer<QObject> self(this);
    write(animatedPose());
    if (!self || objects.contains(nullptr))
        return;
    m_objects = objects;
    m_links.clear();

    Rig::Parts parts;
    for (qsizetype i = 0; i < objects.size(); ++i) {
        const NodeTree::Node &node = scene.tree.nodes[i + 1];
        Rig::Node &made = parts.nodes.emplace_back(Rig::Node{node.name, node.children});
        for (int &child : made.children)
            --child;
        if (const TargetProperty turn = placementProperty(objects[i], 1); turn.slot.isValid()) {
            const std::shared_ptr<PropertyBody> body = PropertyBody::of(turn, 4);
            body->notice();
            made.rest.rotation = rotationAt(body->rest().data()).toQuaternion();
        }
    }
    setRig(*Rig::create(parts));
}

void ObjectTree::link(int node)
{
    const QMetaMethod slot = staticMetaObject.method(staticMetaObject.indexOfSlot("request()"));
    for (; node >= 0 && !m_links.contains(node); node = animatedPose().rig().parentOf(node)) {
        QObject *object = m_objects[node];
        if (!object)
            continue;
        const std::array properties{placementProperty(object, 0), placementProperty(object, 1),
                                    placementProperty(object, 2)};
        Link &link = m_links[node] = {properties[0], properties[2], nullptr, {}, {}};
        if (properties[1].slot.isValid())
            link.rotation = PropertyBody::of(properties[1], 4);
        for (const TargetProperty &property : properties) {
            if (const QMetaProperty meta = property.slot.property(); meta.hasNotifySignal())
                connect(property.slot.object(), meta.notifySignal(), this, slot,
                        Qt::UniqueConnection);
        }
        connect(object, &QObject::destroyed, this, &ObjectTree::lookAgain, Qt::UniqueConnection);
    }
}

void ObjectTree::read()
{
    for (auto &[node, link] : m_links) {
        Placement placement;
        if (link.location.slot.object())
            placement.translation = link.location.read().toVector3D();
        if (link.scale.slot.object())
            placement.scale = link.scale.read().toVector3D();
        if (link.rotation) {
            link.rotation->notice();
            const Body::Numbers present(link.rotation->shown().begin(),
                                        link.rotation->shown().end());
            if (link.animated == link.left)
                link.animated = present;
            else if (present != link.left)
                takeInTurn(link.animated, link.left, present);
            link.left = present;
            placement.rotation = rotationAt(link.animated.data()).toQuaternion();
        }
        animatedPose().setPlacement(node, placement);
    }
}

void ObjectTree::write(const Pose &pose)
{
    const QPointer<QObject> self(this);
    const Runs whole{{0, 4}};
    m_isWriting = true;
    for (auto &[node, link] : m_links) {
        const Body::Numbers wanted = numbersOfTurn(pose.placement(node).rotation);
        const std::shared_ptr<PropertyBody> body = link.rotation;
        if (!body || wanted == link.left)
            continue;
        body->write(wanted.data(), whole);
        body->notice();
        if (!self)
            return;
        link.left = {body->shown().begin(), body->shown().end()};
    }
    m_isWriting = false;
}

void ObjectTree::frameHasEnded()
{
    const QPointer<QObject> self(this);
    if (!std::exchange(m_isDue, false) || !m_root)
        return;
    if (!std::exchange(m_hasNodes, true)) {
        read();
        findNodes();
    }
    if (!self || m_isLoading)
        return;

    bool lacksNodes = false;
    for (const QPointer<PoseConstraint> constraint : allConstraints()) {
        const int node = constraint ? constraint->nodeIn(animatedPose().rig()) : -1;
        lacksNodes = lacksNodes || node < 0;
        link(node);
    }
    // Objects may come late, and nothing tells of that.
    if (!lacksNodes)
        m_retry.stop();
    else if (!m_retry.isActive())
        m_retry.start(MillisecondsBetweenLooks, this);

    read();
    noteFrame(this, Clock::presentFrame());
    poseWasSet();
    write(shownPose());
    if (self && allConstraints().isEmpty()) {
        objectTrees.remove(m_key);
        m_root.clear();
        deleteLater();
    }
}

} // namespace ClipKit::Internal
