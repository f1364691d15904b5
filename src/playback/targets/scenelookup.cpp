#include "playback/targets/scenelookup.h"

#include <QtCore/QSet>
#include <QtCore/QVariant>

#include <atomic>

namespace ClipKit::Internal {
namespace {

std::atomic<PartsFunction> partsFunction = nullptr;

} // namespace

void setPartsFunction(PartsFunction function)
{
    partsFunction = function;
}

QObjectList partsOf(QObject *object)
{
    const PartsFunction function = partsFunction;
    return (function ? function(object) : QObjectList()) + object->children();
}

SceneIndex::SceneIndex(QObject *root)
{
    QSet<QObject *> seen;
    QObjectList pending{root};
    while (!pending.isEmpty()) {
        QObject *object = pending.takeLast();
        if (!object || seen.contains(object))
            continue;
        seen.insert(object);
        QStringList names{object->objectName()};
        if (object->inherits("Qt3DCore::QJoint")) {
            m_joints.append(object);
            names.append(object->property("name").toString());
        }
        for (const QString &name : std::as_const(names)) {
            if (!name.isEmpty() && !m_byName.contains(name))
                m_byName.insert(name, object);
        }
        const QObjectList parts = partsOf(object);
        std::copy(parts.rbegin(), parts.rend(), std::back_inserter(pending));
    }
}

QObject *SceneIndex::find(const QString &node) const
{
    if (QObject *object = m_byName.value(node))
        return object;
    QObject *outer = node.contains(u'/') ? m_byName.value(node.section(u'/', 0, 0)) : nullptr;
    return outer ? SceneIndex(outer).find(node.section(u'/', 1)) : nullptr;
}

} // namespace ClipKit::Internal
