#include "playback/targets/scenelookup.h"

#include "playback/targets/loaders.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QRegularExpression>
#include <QtCore/QSet>
#include <QtQml/qqmllist.h>

namespace ClipKit::Internal {
namespace {

std::vector<const SceneAdapter *> &sceneAdapters()
{
    static std::vector<const SceneAdapter *> adapters;
    return adapters;
}

/// What a back end says that the object has, or else what QML's list of that name holds.
QObjectList membersOf(QObject *object, const char *list)
{
    for (const SceneAdapter *adapter : sceneAdapters()) {
        if (const auto members = adapter->membersOf(object))
            return *members;
    }
    return objectsInList(object, list);
}

bool isJointOfQt3D(const QObject *object)
{
    return object->inherits("Qt3DCore::QJoint");
}

bool isSceneNode(const QObject *object)
{
    return object->inherits("Qt3DCore::QEntity") || isJointOfQt3D(object)
        || object->inherits("QQuick3DNode") || object->inherits("QQuickItem");
}

/// What an object refers to, and then its children.
QObjectList partsOf(QObject *object)
{
    QObjectList parts = componentsOf(object);
    if (isJointOfQt3D(object)) {
        parts = membersOf(object, "childJoints");
    } else if (object->inherits("Qt3DCore::QArmature")) {
        parts = {object->property("skeleton").value<QObject *>()};
    } else if (object->inherits("Qt3DCore::QAbstractSkeleton")) {
        parts = {object->property("rootJoint").value<QObject *>()};
    } else if (object->inherits("QQuickItem") || object->inherits("QQuick3DObject")) {
        // What a Repeater makes has a visual parent but no QObject parent.
        parts = objectsInList(object, "children");
    }
    parts += object->children();
    parts.removeAll(nullptr); // also children that their parent has just deleted
    return parts;
}

NodeTree::Node nodeOf(const QObject *object, int parent)
{
    NodeTree::Node node{object->objectName(), {}, parent, {}, isSceneNode(object),
                        isJointOfQt3D(object)};
    if (const QString name = node.isJoint ? object->property("name").toString() : QString();
        !name.isEmpty())
        node.alias = std::exchange(node.name, name);
    return node;
}

} // namespace

QObjectList objectsInList(QObject *object, const char *property)
{
    const QMetaObject *meta = object->metaObject();
    const int index = meta->indexOfProperty(property);
    if (index < 0 || !meta->property(index).metaType().flags().testFlag(QMetaType::IsQmlList))
        return {};
    QQmlListProperty<QObject> list;
    std::array<void *, 2> arguments{&list, nullptr};
    QMetaObject::metacall(object, QMetaObject::ReadProperty, index, arguments.data());
    QObjectList objects(list.count && list.at ? list.count(&list) : 0);
    for (qsizetype i = 0; i < objects.size(); ++i)
        objects[i] = list.at(&list, i);
    return objects;
}

void registerSceneAdapter(const SceneAdapter *adapter)
{
    sceneAdapters().push_back(adapter);
}

QObjectList componentsOf(QObject *object)
{
    return object->inherits("Qt3DCore::QEntity") ? membersOf(object, "components") : QObjectList();
}

QString typeNameOf(const QObject *object)
{
    // A namespace, Qt's prefix, and the suffix of QML's Foo_QMLTYPE_3 or QQuickItem_QML_5.
    static const QRegularExpression noise(
        QStringLiteral("^(.*::)?((Q?Quick3D|QQuick|QQml|Q(?!Object))(?=[A-Z]))?|_QML.*"));
    return QString::fromUtf8(object->metaObject()->className()).remove(noise);
}

QString describeObject(const QObject *object)
{
    const QString type = typeNameOf(object);
    return object->objectName().isEmpty()
        ? type
        : QStringLiteral("%1 \"%2\"").arg(type, object->objectName());
}

Scene::Scene(QObject *root, const Rig &played)
{
    tree.whole = 0;
    tree.label = describeObject(root);
    QSet<QObject *> seen;
    QList<std::pair<QObject *, int>> pending{{root, -1}};
    while (!pending.isEmpty()) {
        auto [object, parent] = pending.takeLast();
        if (seen.contains(object) || object->dynamicPropertyNames().contains(Hidden))
            continue;
        seen.insert(object);
        if (isLoader(object))
            loaders.append(object);
        if (object->inherits("QQuickTimeline")) {
            timelines.append(object);
            continue;
        }
        // Anything else lets its parts stand in its place.
        if (const NodeTree::Node node = nodeOf(object, parent);
            object == root || node.hasPlace || !node.name.isEmpty()) {
            const int index = int(objects.size());
            if (parent >= 0)
                tree.nodes[parent].children.append(index);
            if (node.isJoint)
                tree.joints.append(index);
            tree.nodes.append(node);
            tree.order.append(index);
            objects.append(object);
            parent = index;
        }
        for (QObjectList parts = partsOf(object); !parts.isEmpty();)
            pending.append({parts.takeLast(), parent});
    }
    tree.isImported =
        !loaders.isEmpty() || (root->inherits("QQuick3DNode") && !timelines.isEmpty());
    for (const SceneAdapter *adapter : sceneAdapters())
        adapter->nameNodes(*this, played);
}

} // namespace ClipKit::Internal
