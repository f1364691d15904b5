#pragma once

#include <QtCore/QList>
#include <QtCore/QString>

namespace Testing {

struct Export
{
    /// Demangled.
    QString symbol;
    /// Its version, or empty.
    QString tag;
    /// Not inline. Which other symbols there are depends on the compiler and its options.
    bool isFunction = false;

    /// What it belongs to: "A::f" for "A::f(int) const", and "A" for "vtable for A".
    QString name() const;
};

QList<Export> exportsOf(const QString &library);

} // namespace Testing
