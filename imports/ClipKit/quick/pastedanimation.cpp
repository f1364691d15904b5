#include "ClipKit/quick/pastedanimation.h"

#include "ClipKit/quick/quickobjects.h"

#include <QtQml/QQmlListReference>

namespace ClipKit::Qml {
namespace {

constexpr const char *WasRunningProperty = "_clipkit_wasRunning";

void clearTarget(QObject *element, const QObject *deleted)
{
    // Comparing the stored pointer, since a cast would look into the dead object.
    const QVariant target = element->property("target");
    if (target.isValid() && *static_cast<QObject *const *>(target.constData()) == deleted)
        element->setProperty("target", QVariant(target.metaType()));
    const QQmlListReference targets(element, "targets");
    for (qsizetype i = 0; targets.isValid() && i < targets.count(); ++i) {
        if (targets.at(i) == deleted)
            targets.replace(i, nullptr);
    }
}

} // namespace

void PastedAnimation::adopt(QObject *object, QObject *owner)
{
    m_object = object;
    m_group.reset();
    m_wasRunning = false;
    m_wasPaused = false;
    if (!object)
        return;
    if (!object->parent()) // or JavaScript would collect it
        object->setParent(owner);

    QObjectList animations;
    if (object->inherits("QQuickTimeline")) {
        object->setProperty("enabled", false);
        animations = objectsInList(object, "animations");
    } else if (object->inherits("QQuickAbstractAnimation")) {
        animations = {object};
    }
    // Qt Quick refuses to start a member of a group.
    m_group = createFromQml(object, "import QtQuick\nParallelAnimation {}");
    const QQmlListReference members(m_group.get(), "animations");
    for (QObject *animation : std::as_const(animations)) {
        if (animation->property("running").toBool()) {
            m_wasRunning = true;
            m_wasPaused = animation->property("paused").toBool();
            animation->setProperty(WasRunningProperty, true);
            animation->setProperty("paused", false);
            animation->setProperty("running", false);
        }
        members.append(animation);
    }
}

Port PastedAnimation::read(const PortOptions &options)
{
    const Port port = Port::read(m_object, options);
    forgetDeletedTargets(port);
    return port;
}

/// Qt Quick keeps plain pointers to targets, which the next read would follow.
void PastedAnimation::forgetDeletedTargets(const Port &port)
{
    m_watcher = std::make_unique<QObject>();
    QHash<QObject *, QList<QPointer<QObject>>> users;
    for (const QPointer<QObject> &element : port.elements) {
        users[element->property("target").value<QObject *>()].append(element);
        for (QObject *target : objectsInList(element, "targets"))
            users[target].append(element);
    }
    users.remove(nullptr);
    for (auto user = users.cbegin(); user != users.cend(); ++user) {
        QObject::connect(user.key(), &QObject::destroyed, m_watcher.get(),
                         [elements = user.value()](const QObject *deleted) {
                             for (const QPointer<QObject> &element : elements) {
                                 if (element)
                                     clearTarget(element, deleted);
                             }
                         });
    }
}

QObject *PastedAnimation::driverOf(QObject *object)
{
    if (!object || !object->inherits("QQuickTimeline"))
        return object;
    const QObjectList animations = objectsInList(object, "animations");
    for (QObject *animation : animations) {
        if (animation->property(WasRunningProperty).toBool())
            return animation;
    }
    return animations.value(0);
}

int PastedAnimation::loopsOf(QObject *object)
{
    const QObject *driver = driverOf(object);
    const QVariant loops = driver ? driver->property("loops") : QVariant();
    return loops.isValid() ? loops.toInt() : 1;
}

} // namespace ClipKit::Qml
