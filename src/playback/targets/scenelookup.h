#pragma once

#include <ClipKit/Global>

#include <QtCore/QHash>
#include <QtCore/QObject>

namespace ClipKit::Internal {

/// Gives what an object refers to without owning it, such as an entity's components.
using PartsFunction = QObjectList (*)(QObject *object);

/// Lets a library that knows a scene graph's types explain them, so that this one need not link it.
CLIPKIT_CORE_EXPORT void addPartsFunction(PartsFunction function);

/// What an object refers to, and then its children.
QObjectList partsOf(QObject *object);

/// For messages, as QML spells it: "Entity", "NumberAnimation".
CLIPKIT_CORE_EXPORT QString typeNameOf(const QObject *object);

/// The objects at and below a root, by name.
class SceneIndex
{
public:
    explicit SceneIndex(QObject *root);

    /// By objectName, or a joint's name. "a/b" finds an object of that name, or else b below a.
    QObject *find(const QString &node) const;
    /// Depth first, which is the order of a Skeleton's joints.
    QObject *joint(int index) const { return m_joints.value(index); }
    QStringList names() const { return m_byName.keys(); }
    /// Those that may add to the scene; see loaders.h.
    const QObjectList &loaders() const { return m_loaders; }

private:
    QHash<QString, QObject *> m_byName;
    QObjectList m_joints;
    QObjectList m_loaders;
};

} // namespace ClipKit::Internal
