#include "ClipKit/player/cliplink.h"

#include "ClipKit/player/recorderelement.h"

#include <ClipKit/ClipPlayer>

#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

void ClipLink::setObject(QObject *object)
{
    if (object == m_object)
        return;
    if (m_setters.setMix && qobject_cast<ClipPlayer *>(m_owner) && RecorderElement::of(object)) {
        take(object, nullptr);
        return;
    }
    const QPointer<QObject> owner(m_owner);
    const ClipFeed *feed = ClipFeed::of(object);
    if (!owner)
        return;
    if (!object || feed || (m_setters.setMix && qobject_cast<Mix *>(object))) {
        take(object, feed);
        return;
    }
    qmlWarning(m_owner) << m_name << " must be a Clip, "
                        << (m_setters.setMix ? "a BlendSpace, a ClipStateMachine, " : "")
                        << "or an AnimationClip of ClipKit.Qt3D";
}

void ClipLink::disconnect()
{
    for (const QMetaObject::Connection &connection : std::exchange(m_connections, {}))
        QObject::disconnect(connection);
}

void ClipLink::take(QObject *object, const ClipFeed *feed)
{
    disconnect();
    m_object = object;
    const auto forgetIfGone = [this] {
        if (!m_object)
            take(nullptr, nullptr);
    };
    if (object)
        m_connections << QObject::connect(object, &QObject::destroyed, m_owner, forgetIfGone,
                                          m_onDeath);

    const QPointer<QObject> owner(m_owner);
    if (feed) {
        const auto set = [this, feed] { m_setters.set(feed->compiled(), feed->targets()); };
        m_connections << QObject::connect(feed, &ClipFeed::changed, m_owner, [this, feed] {
            m_setters.update(feed->compiled(), feed->targets());
        });
        m_connections << QObject::connect(feed, &ClipFeed::replaced, m_owner, set);
        set();
    } else if (const ClipRecorder *recorder = RecorderElement::of(object)) {
        qobject_cast<ClipPlayer *>(m_owner)->setClip(*recorder);
    } else if (object) {
        m_setters.setMix(qobject_cast<Mix *>(object));
    } else {
        m_setters.set({}, {});
    }
    if (owner)
        m_setters.notify();
}

} // namespace ClipKit::Qml
