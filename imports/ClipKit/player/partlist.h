#pragma once

#include <QtQml/QQmlListProperty>

namespace ClipKit::Qml {

/// A list property on a getter and a setter of a QList of pointers. A list that may be long has
/// a function to `add` one, too.
template<auto get, auto set, auto add = nullptr, typename Owner>
auto partList(Owner *owner)
{
    using Part = std::remove_pointer_t<typename decltype((owner->*get)())::value_type>;
    using List = QQmlListProperty<Part>;
    static constexpr auto of = [](List *list) { return static_cast<Owner *>(list->object); };
    const auto append = [](List *list, Part *part) {
        if (part && !part->parent()) // or JavaScript would collect it
            part->setParent(list->object);
        if constexpr (std::is_null_pointer_v<decltype(add)>)
            (of(list)->*set)((of(list)->*get)() << part);
        else
            (of(list)->*add)(part);
    };
    return List(
        owner, nullptr, append, [](List *list) { return (of(list)->*get)().size(); },
        [](List *list, qsizetype index) { return (of(list)->*get)().value(index); },
        [](List *list) { (of(list)->*set)({}); });
}

} // namespace ClipKit::Qml
