#pragma once

#include <QtCore/QPointer>
#include <QtCore/QString>

#include <optional>

namespace ClipKit {

/// Where one channel goes, overriding what its name and node would pick. Any part may be unset.
struct ChannelTarget
{
    QPointer<QObject> object = {};
    /// A property, or a part of one such as "translation.x".
    QString property = {};
    /// The node to find at or below `object`, where the channel's own node only tells it apart from
    /// the channels of other objects.
    std::optional<QString> node = {};

    bool operator==(const ChannelTarget &other) const
    {
        return object == other.object && property == other.property && node == other.node;
    }
};

} // namespace ClipKit
