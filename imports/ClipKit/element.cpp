#include "ClipKit/element.h"

namespace ClipKit::Qml {

Element::~Element()
{
    Element::edited();
}

void Element::edited()
{
    // A clip may have been made to contain itself.
    thread_local QVarLengthArray<const Element *> open;
    if (open.contains(this))
        return;
    open.append(this);
    for (const QPointer<Element> &holder : QVarLengthArray(m_holders)) {
        if (holder)
            holder->edited();
    }
    open.removeLast();
}

void Element::addHolder(Element *holder)
{
    m_holders.removeAll(nullptr);
    if (!m_holders.contains(holder))
        m_holders.append(holder);
}

} // namespace ClipKit::Qml
