#pragma once

#include <QtCore/QStringList>

namespace Testing {

struct HeaderName
{
    /// Qualified, such as "ClipKit::Channel::valueAt".
    QString name;
    bool isPrivate = false;
};

/// The types, functions, fields, aliases and enumerators that a header declares.
QList<HeaderName> headerNames(const QString &source);

} // namespace Testing
