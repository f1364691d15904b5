#pragma once

#include "ClipKit/qmlglobal.h"

#include <QtCore/QObject>
#include <QtCore/QPointer>
#include <QtCore/QVarLengthArray>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::Qml {

/// A part of a clip as written in QML. It only holds what was written, and says when that changes.
class CLIPKIT_QML_EXPORT Element : public QObject
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using QObject::QObject;
    ~Element() override;

    /// Says that anything in this element, or in one that it holds, has changed. It is not a
    /// signal, because QML would show that as a member of every type.
    virtual void edited();

    /// The holder hears of this element's edits, and of its end.
    void addHolder(Element *holder);
    void removeHolder(Element *holder) { m_holders.removeAll(holder); }
    const QVarLengthArray<QPointer<Element>, 1> &holders() const { return m_holders; }

protected:
    template<typename Field, typename Value, typename Owner>
    void assign(Field &field, const Value &value, void (Owner::*notify)())
    {
        if (field == value)
            return;
        field = value;
        Q_EMIT(static_cast<Owner *>(this)->*notify)();
        edited();
    }

private:
    QVarLengthArray<QPointer<Element>, 1> m_holders;
};

} // namespace ClipKit::Qml
