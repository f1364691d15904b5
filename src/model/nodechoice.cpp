#include "model/nodechoice.h"

namespace ClipKit::Internal {

int NodeChoice::find(const Rig &rig, const QVariant &node,
                     const std::function<void(const QString &)> &warn)
{
    if (!rig.isSharedWith(m_rig)) {
        *this = {};
        m_rig = rig;
    }
    if (rig.isNull())
        return -1;
    const std::pair key(node.typeId() == QMetaType::QString, node.toString());
    if (const auto known = m_found.constFind(key); known != m_found.cend())
        return *known;
    const Result<int> found = NodeFinder::findIn(rig, node);
    m_found.insert(key, found ? *found : -1);
    if (!found)
        warn(found.errorString());
    return found ? *found : -1;
}

} // namespace ClipKit::Internal
