#pragma once

#include "ClipKit/element.h"

#include <QtCore/QPointer>
#include <QtQml/QQmlListProperty>

namespace ClipKit::Qml {

/// The storage behind a list property. It passes its items' edits on to its owner.
/// An item that is deleted stays as a null entry, for the owner to report.
template<typename T>
class ElementList
{
public:
    template<typename Owner>
    ElementList(Owner *owner, void (Owner::*notify)())
        : m_owner(owner), m_notify(static_cast<void (Element::*)()>(notify))
    {
    }

    const QList<QPointer<T>> &items() const { return m_items; }

    QQmlListProperty<T> property()
    {
        return {m_owner, this, &append, &count, &at, &clear, &replace, &removeLast};
    }

private:
    using Property = QQmlListProperty<T>;
    static ElementList &of(Property *property)
    {
        return *static_cast<ElementList *>(property->data);
    }

    static qsizetype count(Property *property) { return of(property).m_items.size(); }
    static T *at(Property *property, qsizetype index) { return of(property).m_items.value(index); }

    static void append(Property *property, T *item)
    {
        ElementList &list = of(property);
        list.m_items.append(item);
        list.watch(item);
        list.announce();
    }

    static void replace(Property *property, qsizetype index, T *item)
    {
        ElementList &list = of(property);
        list.unwatch(std::exchange(list.m_items[index], item));
        list.watch(item);
        list.announce();
    }

    static void removeLast(Property *property)
    {
        ElementList &list = of(property);
        if (!list.m_items.isEmpty())
            list.unwatch(list.m_items.takeLast());
        list.announce();
    }

    static void clear(Property *property)
    {
        ElementList &list = of(property);
        for (const auto &item : std::exchange(list.m_items, {}))
            list.unwatch(item);
        list.announce();
    }

    void watch(T *item)
    {
        if (!item)
            return;
        if (!item->parent()) // or JavaScript would collect it
            item->setParent(m_owner);
        item->addHolder(m_owner);
    }

    void unwatch(T *item)
    {
        if (item && !m_items.contains(item))
            item->removeHolder(m_owner);
    }

    void announce()
    {
        Q_EMIT(m_owner->*m_notify)();
        m_owner->edited();
    }

    Element *m_owner;
    void (Element::*m_notify)();
    QList<QPointer<T>> m_items;
};

/// The cause to give for a null entry.
inline QString deletedItem(const QString &what, qsizetype index)
{
    return QStringLiteral("%1 %2 was deleted, or is null; assign the list without it")
        .arg(what)
        .arg(index);
}

} // namespace ClipKit::Qml
