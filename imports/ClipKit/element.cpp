#include "ClipKit/element.h"

namespace ClipKit::Qml {

Element::~Element()
{
    Element::edited();
}

void Element::edited()
{
    for (const QPointer<Element> &holder : std::as_const(m_holders)) {
        if (holder)
            holder->edited();
    }
}

void Element::addHolder(Element *holder)
{
    m_holders.removeAll(nullptr);
    if (!m_holders.contains(holder))
        m_holders.append(holder);
}

} // namespace ClipKit::Qml
