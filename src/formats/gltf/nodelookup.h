#pragma once

#include "formats/clipfile.h"

#include <QtCore/QHash>

namespace ClipKit::Internal {

/// Which node of a model a channel moves.
struct NodeLookup
{
    QHash<QString, int> byName;
    /// For channels that have nothing but a joint's index.
    QList<int> joints;
    /// For channels that have neither; -1 unless the scene has just one root.
    int root = -1;

    /// -1 if there is none.
    int find(const Channel &channel) const
    {
        const QString &node = channel.node();
        if (node.isEmpty())
            return channel.jointIndex() < 0 ? byName.value(node, root)
                                            : joints.value(channel.jointIndex(), -1);
        // Unity names a node by its path.
        return byName.value(node, byName.value(node.section(u'/', -1), -1));
    }
};

} // namespace ClipKit::Internal
