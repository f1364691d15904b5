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

Placement placementOfObject(QObject *object)
{
    Placement placement;
    if (const TargetProperty location = placementProperty(object, 0); location.slot.isValid())
        placement.translation = location.read().toVector3D();
    if (const TargetProperty turn = placementProperty(object, 1); turn.slot.isValid())
        placement.rotation = turn.read().toQuaternion();
    if (const TargetProperty scale = placementProperty(object, 2); scale.slot.isValid())
        placement.scale = scale.read().toVector3D();
    return placement;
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
        Rig::Node &made = parts.nodes.emplace_back(Rig::Node{
            node.name, node.children, node.hasPlace ? placementOfObject(objects[i]) : Placement()});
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

void ObjectTree::follow(const TargetProperty &property)
{
    static const QMetaMethod slot =
        staticMetaObject.method(staticMetaObject.indexOfSlot("request()"));
    if (const QMetaProperty meta = property.slot.property(); meta.hasNotifySignal())
        connect(property.slot.object(), meta.notifySignal(), this, slot, Qt::UniqueConnection);
}

void ObjectTree::link(int node)
{
    for (; node >= 0 && !m_links.contains(node); node = animatedPose().rig().parentOf(node)) {
        QObject *object = m_objects[node];
        if (!object)
            continue;
        const std::array properties{placementProperty(object, 0), placementProperty(object, 1),
                                    placementProperty(object, 2)};
        const auto driven = [&](size_t part, uint32_t width) {
            return Driven{properties[part].slot.isValid()
                              ? PropertyBody::of(properties[part], width)
                              : nullptr};
        };
        m_links[node] = {driven(0, 3), driven(1, 4), properties[2]};
        for (const TargetProperty &property : properties)
            follow(property);
        connect(object, &QObject::destroyed, this, &ObjectTree::lookAgain, Qt::UniqueConnection);
    }
}

Affine ObjectTree::placeInScene()
{
    if (m_root && m_root->inherits("QQuick3DNode")) {
        connect(m_root, SIGNAL(sceneTransformChanged()), this, SLOT(request()),
                Qt::UniqueConnection);
        return Affine::fromMatrix(m_root->property("sceneTransform").value<QMatrix4x4>());
    }
    QMatrix4x4 place;
    for (QObject *object = m_root; object; object = object->parent()) {
        if (object != m_root && !object->inherits("Qt3DCore::QEntity"))
            continue;
        place = placementOfObject(object).matrix() * place;
        for (size_t part = 0; part < 3; ++part)
            follow(placementProperty(object, part));
    }
    return Affine::fromMatrix(place);
}

void ObjectTree::Driven::read()
{
    body->notice();
    const Body::Numbers present(body->shown().begin(), body->shown().end());
    if (animated == left) {
        animated = present;
    } else if (present.size() == 4 && present != left) {
        takeInTurn(animated, left, present);
    } else {
        for (qsizetype i = 0; i < present.size(); ++i)
            animated[i] = present[i] == left[i] ? animated[i] : present[i];
    }
    left = present;
}

void ObjectTree::read()
{
    for (auto &[node, link] : m_links) {
        Placement placement;
        if (link.location.body) {
            link.location.read();
            const Body::Numbers &at = link.location.animated;
            placement.translation = {at[0], at[1], at[2]};
        }
        if (link.rotation.body) {
            link.rotation.read();
            placement.rotation = rotationAt(link.rotation.animated.data()).toQuaternion();
        }
        if (link.scale.slot.object())
            placement.scale = link.scale.read().toVector3D();
        animatedPose().setPlacement(node, placement);
    }
}

void ObjectTree::write(const Pose &pose)
{
    const QPointer<QObject> self(this);
    m_isWriting = true;
    for (auto &[node, link] : m_links) {
        for (const auto &[driven, first] : {std::pair(&link.location, pose.translationIndex(node)),
                                            {&link.rotation, Pose::rotationIndex(node)}}) {
            const std::shared_ptr<PropertyBody> body = driven->body;
            const float *wanted = &pose.numbers()[first];
            if (!body || std::equal(driven->left.begin(), driven->left.end(), wanted))
                continue;
            body->write(wanted, {{0, body->size()}});
            body->notice();
            if (!self)
                return;
            driven->left = {body->shown().begin(), body->shown().end()};
        }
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
        for (const int end : node >= 0 ? constraint->endsFrom(node) : QList<int>())
            link(end);
    }
    // Objects may come late, and nothing tells of that.
    if (!lacksNodes)
        m_retry.stop();
    else if (!m_retry.isActive())
        m_retry.start(MillisecondsBetweenLooks, this);

    read();
    if (std::exchange(m_frame, Clock::frameNumber()) != Clock::frameNumber())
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
