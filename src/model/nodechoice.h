#pragma once

#include "rig/nodefinder.h"

#include <QtCore/QVariant>

namespace ClipKit::Internal {

/// Finds the nodes that users give by name or by index, and remembers them.
class NodeChoice
{
public:
    /// -1 if there is none. A null rig has none, and that is no fault; any other is told once.
    int find(const Rig &rig, const QVariant &node,
             const std::function<void(const QString &)> &warn);

private:
    Rig m_rig;
    /// By whether it is a name, and its text.
    QHash<std::pair<bool, QString>, int> m_found;
};

} // namespace ClipKit::Internal
