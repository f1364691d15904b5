#include "ClipKit/nesting/targetlist.h"

#include "ClipKit/clip/clip.h"

#include <QtCore/QMetaMethod>
#include <QtQml/QJSValue>
#include <QtQml/QQmlListReference>

#include <array>

namespace ClipKit::Qml {
namespace {

std::optional<QObjectList> objectsInVariant(const QVariant &value)
{
    QObjectList objects;
    if (const QQmlListReference list = value.canConvert<QQmlListReference>()
            ? value.value<QQmlListReference>()
            : QQmlListReference(value);
        list.isValid()) {
        for (qsizetype i = 0; i < list.count(); ++i)
            objects.append(list.at(i));
        return objects;
    }
    if (value.isNull() || value.canConvert<QObject *>())
        return value.value<QObject *>() ? std::nullopt : std::optional(objects);
    if (value.typeId() == QMetaType::QString || !value.canConvert<QVariantList>())
        return {};
    for (const QVariant &item : value.toList()) {
        if (!item.isNull() && !item.canConvert<QObject *>())
            return {};
        objects.append(item.value<QObject *>());
    }
    return objects;
}

/// Builds every clip that has the element in it, however deep.
void flushClipsAround(Element *element)
{
    QList<QPointer<Element>> around{element};
    for (qsizetype i = 0; i < around.size(); ++i) {
        for (const QPointer<Element> &holder : around[i]->holders()) {
            if (holder && !around.contains(holder))
                around.append(holder);
        }
    }
    for (const QPointer<Element> &holder : std::as_const(around)) {
        if (auto *clip = qobject_cast<Clip *>(holder))
            clip->flush();
    }
}

} // namespace

void TargetList::setValue(const QVariant &value)
{
    for (const QMetaObject::Connection &connection : std::exchange(m_connections, {}))
        disconnect(connection);
    m_value = value;
    const QVariant plain =
        value.userType() == qMetaTypeId<QJSValue>() ? value.value<QJSValue>().toVariant() : value;
    m_listed.clear();
    m_maker = plain.value<QObject *>();
    const QMetaObject *meta = m_maker ? m_maker->metaObject() : &QObject::staticMetaObject;
    m_itemMethod =
        std::max(meta->indexOfMethod("itemAt(int)"), meta->indexOfMethod("objectAt(int)"));
    if (m_itemMethod >= 0
        && meta->method(m_itemMethod).returnMetaType().flags() & QMetaType::PointerToQObject) {
        m_isUsable = true;
        m_awaitsFirstObjects = true;
        watch(m_maker, {"countChanged"}, "_q_countChanged()");
        watch(m_maker, {"destroyed", "itemAdded", "itemRemoved", "objectAdded", "objectRemoved"},
              "_q_changed()");
        return;
    }
    m_maker = nullptr;
    const std::optional<QObjectList> objects = objectsInVariant(plain);
    m_isUsable = objects.has_value();
    for (QObject *object : objects.value_or(QObjectList())) {
        m_listed.append(object);
        if (object)
            m_connections << connect(object, &QObject::destroyed, this, &TargetList::_q_changed);
    }
}

void TargetList::watch(const QObject *object, const QByteArrayList &signalNames, const char *slot)
{
    const QMetaMethod receiver = staticMetaObject.method(staticMetaObject.indexOfSlot(slot));
    for (int i = 0; object && i < object->metaObject()->methodCount(); ++i) {
        const QMetaMethod signal = object->metaObject()->method(i);
        if (signal.methodType() != QMetaMethod::Signal || !signalNames.contains(signal.name()))
            continue;
        if (const auto connection = connect(object, signal, this, receiver, Qt::UniqueConnection))
            m_connections << connection;
    }
}

/// A Repeater that is declared further up is filled after the clip's first build, and before any
/// Component.onCompleted that would play it.
void TargetList::_q_countChanged()
{
    m_owner->edited();
    if (count() > 0 && std::exchange(m_awaitsFirstObjects, false))
        flushClipsAround(m_owner);
}

qsizetype TargetList::count() const
{
    return m_maker ? std::max(0, m_maker->property("count").toInt()) : m_listed.size();
}

QObjectList TargetList::objects()
{
    if (!m_maker)
        return {m_listed.cbegin(), m_listed.cend()};
    // A Repeater puts its delegates in another order without a word.
    watch(m_maker->property("model").value<QObject *>(), {"rowsMoved", "layoutChanged"},
          "_q_changed()");
    QObjectList objects(count());
    for (int i = 0; i < objects.size(); ++i) {
        std::array<void *, 2> arguments{static_cast<void *>(&objects[i]), &i};
        QMetaObject::metacall(m_maker, QMetaObject::InvokeMetaMethod, m_itemMethod,
                              arguments.data());
    }
    m_awaitsFirstObjects = m_awaitsFirstObjects && !objects.value(0);
    return objects;
}

} // namespace ClipKit::Qml
