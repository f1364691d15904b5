#pragma once

#include "rig/nodetree.h"

#include <QtCore/QObject>

// Qt 3D's, Qt Quick's and Qt Quick 3D's classes are known by name, so that none need be linked.
namespace ClipKit::Internal {

struct Scene;

/// What a back end knows of its objects, and their properties do not tell.
class SceneAdapter
{
public:
    virtual ~SceneAdapter() = default;
    /// The components of an entity, or the joints below a joint. Nothing, if it is another kind.
    virtual std::optional<QObjectList> membersOf(QObject * /*object*/) const { return {}; }
    /// Names the nodes that an importer has made. `played` is the rig of the clip, or null.
    virtual void nameNodes(Scene & /*scene*/, const Rig & /*played*/) const { }
};

/// For a back end's library to call as it is loaded.
CLIPKIT_CORE_EXPORT void registerSceneAdapter(const SceneAdapter *adapter);

/// The items of a QML list property. Empty if the object has no such list.
CLIPKIT_CORE_EXPORT QObjectList objectsInList(QObject *object, const char *property);

/// Empty unless the object is an entity of Qt 3D.
QObjectList componentsOf(QObject *object);

/// For messages, as QML spells it: "Entity", "NumberAnimation".
CLIPKIT_CORE_EXPORT QString typeNameOf(const QObject *object);
/// The same with its objectName.
CLIPKIT_CORE_EXPORT QString describeObject(const QObject *object);

/// The nodes of a scene at and below an object, and whatever else there has a name.
struct Scene
{
    /// The dynamic property of a node that only draws a model, and is no part of the scene.
    static constexpr const char *Hidden = "_clipkitHidden";

    explicit Scene(QObject *root, const Rig &played = {});

    NodeTree tree;
    /// Nodes whose importer gave them other numbers than these of their file.
    QList<std::pair<QObject *, Placement>> misplaced;
    /// By the index in the tree.
    QObjectList objects;
    /// Those that may add to the scene; see loaders.h.
    QObjectList loaders;
    /// Those of Qt Quick Timeline.
    QObjectList timelines;
};

} // namespace ClipKit::Internal
