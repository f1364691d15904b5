#include "porting/pastedanimation.h"

#include "porting/quickobjects.h"

#include <QtQml/QQmlListReference>

namespace ClipKit::Internal {
namespace {

constexpr const char *WasRunningProperty = "_clipkit_wasRunning";

constexpr const char *LoopsProperty = "_clipkit_loops";

/// Takes each number of loops that an animation is given, and leaves it 0.
class LoopKeeper : public QObject
{
    Q_OBJECT

public:
    explicit LoopKeeper(QObject *animation) : m_animation(animation)
    {
        keep(PastedAnimation::loopsOf(animation));
        connect(animation, SIGNAL(loopCountChanged(int)), this, SLOT(keep(int)));
    }

private Q_SLOTS:
    void keep(int loops)
    {
        m_animation->setProperty(LoopsProperty, loops);
        const QSignalBlocker quiet(m_animation);
        m_animation->setProperty("loops", 0);
    }

private:
    QObject *m_animation;
};

void clearTargets(QObject *root, const QList<QPointer<QObject>> &elements, const QObject *deleted)
{
    // Or the group would restart at each element, and warn of those that still have the target.
    const QSignalBlocker quiet(root);
    const bool isRunning = root && groupsFollowChanges() && root->property("running").toBool();
    const bool isPaused = isRunning && root->property("paused").toBool();
    if (isRunning)
        root->setProperty("running", false);
    for (const QPointer<QObject> &element : elements) {
        if (element)
            clearDeletedTarget(element, deleted);
    }
    if (isRunning)
        root->setProperty("running", true);
    if (isPaused)
        root->setProperty("paused", true);
}

} // namespace

void PastedAnimation::adopt(QObject *object, QObject *owner, bool keepsTime)
{
    m_object = object;
    m_restraint.reset();
    m_wasRunning = false;
    m_wasPaused = false;
    if (!object)
        return;
    if (!object->parent()) // or JavaScript would collect it
        object->setParent(owner);

    QObjectList animations;
    if (object->inherits("QQuickTimeline")) {
        if (keepsTime) {
            if (QObject *driver = driverOf(object))
                driver->setProperty(WasRunningProperty, driver->property("running"));
            return;
        }
        object->setProperty("enabled", false);
        animations = objectsInList(object, "animations");
    } else if (object->inherits("QQuickAbstractAnimation")) {
        animations = {object};
    }
    for (QObject *animation : std::as_const(animations)) {
        if (animation->property("running").toBool()) {
            m_wasRunning = true;
            m_wasPaused = animation->property("paused").toBool();
            animation->setProperty(WasRunningProperty, true);
            animation->setProperty("paused", false);
            animation->setProperty("running", false);
        }
    }
    if (animations == QObjectList{object}) {
        m_restraint = std::make_unique<LoopKeeper>(object);
        return;
    }
    // Qt Quick refuses to start a member of a group.
    m_restraint = createFromQml(object, "import QtQuick\nParallelAnimation {}");
    const QQmlListReference members(m_restraint.get(), "animations");
    for (QObject *animation : std::as_const(animations))
        members.append(animation);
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
                         [root = m_object, elements = user.value()](const QObject *deleted) {
                             clearTargets(root, elements, deleted);
                         });
    }
}

QObject *PastedAnimation::driverOf(QObject *object)
{
    if (!object || !object->inherits("QQuickTimeline"))
        return object;
    const QObjectList animations = objectsInList(object, "animations");
    for (const char *flag : {"running", WasRunningProperty}) {
        for (QObject *animation : animations) {
            if (animation->property(flag).toBool())
                return animation;
        }
    }
    return animations.value(0);
}

int PastedAnimation::loopsOf(QObject *object)
{
    const QObject *driver = driverOf(object);
    for (const char *name : {LoopsProperty, "loops"}) {
        if (const QVariant loops = driver ? driver->property(name) : QVariant(); loops.isValid())
            return loops.toInt();
    }
    return 1;
}

} // namespace ClipKit::Internal

#include "pastedanimation.moc"
