#pragma once

#include "ClipKit/element.h"

#include <QtCore/QVariant>

namespace ClipKit::Qml {

/// The objects in a `targets` property: a list, or whatever a Repeater or an Instantiator has made.
/// Its owner is edited when they change.
class TargetList : public QObject
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    explicit TargetList(Element *owner) : m_owner(owner) { }

    const QVariant &value() const { return m_value; }
    void setValue(const QVariant &value);

    bool isSet() const { return m_value.isValid(); }
    bool isUsable() const { return m_isUsable; }
    qsizetype count() const;
    /// Null for one that is deleted, or not made yet.
    QObjectList objects();

private Q_SLOTS:
    void _q_changed() { m_owner->edited(); }
    void _q_countChanged();

private:
    void watch(const QObject *object, const QByteArrayList &signalNames, const char *slot);

    Element *m_owner;
    QVariant m_value;
    QList<QPointer<QObject>> m_listed;
    QPointer<QObject> m_maker;
    int m_itemMethod = -1;
    QList<QMetaObject::Connection> m_connections;
    bool m_isUsable = true;
    bool m_awaitsFirstObjects = false;
};

} // namespace ClipKit::Qml
