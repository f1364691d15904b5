#include "playback/targets/scenelookup.h"

#include "playback/targets/loaders.h"

#include <QtCore/QMutex>
#include <QtCore/QRegularExpression>
#include <QtCore/QSet>
#include <QtCore/QVariant>

namespace ClipKit::Internal {
namespace {

// Libraries add theirs as they load, which QML does on another thread.
QBasicMutex partsMutex;
QList<PartsFunction> partsFunctions;

} // namespace

void addPartsFunction(PartsFunction function)
{
    const QMutexLocker lock(&partsMutex);
    partsFunctions.append(function);
}

QObjectList partsOf(QObject *object)
{
    const QMutexLocker lock(&partsMutex);
    QObjectList parts;
    for (const PartsFunction function : std::as_const(partsFunctions))
        parts += function(object);
    parts += object->children();
    parts.removeAll(nullptr); // children that their parent has just deleted
    return parts;
}

QString typeNameOf(const QObject *object)
{
    // A namespace, Qt's prefix, and the suffix of QML's Foo_QMLTYPE_3 or QQuickItem_QML_5.
    static const QRegularExpression noise(
        QStringLiteral("^(.*::)?((Q?Quick3D|QQuick|QQml|Q(?!Object))(?=[A-Z]))?|_QML.*"));
    return QString::fromUtf8(object->metaObject()->className()).remove(noise);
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
        if (isLoader(object))
            m_loaders.append(object);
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
