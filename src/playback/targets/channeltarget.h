#pragma once

#include <QtCore/QPointer>
#include <QtCore/QString>

namespace ClipKit {

/// Where one channel goes, overriding what its name and node would pick. Either part may be unset.
struct ChannelTarget
{
    QPointer<QObject> object = {};
    /// A property, or a part of one such as "translation.x".
    QString property = {};

    bool operator==(const ChannelTarget &other) const
    {
        return object == other.object && property == other.property;
    }
};

} // namespace ClipKit
