#pragma once

#include "ClipKit/qmlglobal.h"

#include <QtCore/QObject>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::Qml {

/// A part of a clip as written in QML. It only holds what was written, and says when that changes.
class CLIPKIT_QML_EXPORT Element : public QObject
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    explicit Element(QObject *parent = nullptr);

Q_SIGNALS:
    /// Anything in this element, or in one that it holds, has changed.
    void edited();

protected:
    template<typename Field, typename Value, typename Owner>
    void assign(Field &field, const Value &value, void (Owner::*notify)())
    {
        if (field == value)
            return;
        field = value;
        Q_EMIT(static_cast<Owner *>(this)->*notify)();
        Q_EMIT edited();
    }
};

} // namespace ClipKit::Qml
