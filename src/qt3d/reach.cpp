#include "qt3d/reach.h"

namespace ClipKit::Internal {

using Qt3DCore::QNode;

QNode *livingParentOf(const QNode *node)
{
    return dynamic_cast<QNode *>(node->parent());
}

QNode *rootOf(QNode *node)
{
    while (QNode *parent = livingParentOf(node))
        node = parent;
    return node;
}

void rejoinScene(QNode *node, const std::function<void()> &change)
{
    QNode *parent = node->parentNode();
    const QSignalBlocker quiet(node);
    node->setParent(static_cast<QNode *>(nullptr));
    if (change)
        change();
    node->setParent(parent);
}

NodeWatch::NodeWatch(QNode *user, std::function<void()> callback)
    : m_callback(std::move(callback)), m_user(user)
{
}

bool NodeWatch::reaches(QNode *node)
{
    add(node, &QNode::nodeDestroyed);
    if (watchAncestry(node) != watchAncestry(m_user))
        return false;
    // Does nothing unless it was put there by QObject::setParent(), behind Qt 3D's back.
    const QSignalBlocker quiet(node);
    node->setParent(node->parentNode());
    return true;
}

QNode *NodeWatch::watchAncestry(QNode *node)
{
    QList<QNode *> unseen;
    for (; node && !m_roots.contains(node); node = livingParentOf(node))
        unseen.append(node);
    QNode *root = node ? m_roots.value(node) : unseen.last();
    for (QNode *ancestor : std::as_const(unseen)) {
        m_roots.insert(ancestor, root);
        add(ancestor, &QNode::parentChanged);
    }
    return root;
}

} // namespace ClipKit::Internal
