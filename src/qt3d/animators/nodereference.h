#pragma once

#include <ClipKit/Global>

#include <Qt3DCore/QNode>

namespace ClipKit::Internal {

/// For a node that may have no parent and yet an owner, as a QML singleton does.
class CLIPKIT_QT3D_EXPORT PossiblyOwned
{
public:
    virtual ~PossiblyOwned() = default;
    virtual bool hasOwner() = 0;
};

/// A property that holds a node as Qt 3D's do: it adopts an orphan, and hears of the node's end.
template<typename Node>
class NodeReference
{
public:
    NodeReference() = default;
    ~NodeReference() { QObject::disconnect(m_onEnd); }
    Q_DISABLE_COPY_MOVE(NodeReference)

    Node *get() const { return m_node; }

    /// Returns whether it has changed. `clear` must set it to null.
    template<typename Clear>
    bool set(Node *node, Qt3DCore::QNode *holder, Clear clear)
    {
        if (std::exchange(m_node, node) == node)
            return false;
        QObject::disconnect(m_onEnd);
        if (!node)
            return true;
        auto *owned = dynamic_cast<PossiblyOwned *>(node);
        if (!node->parent() && !(owned && owned->hasOwner()))
            node->setParent(holder);
        // Not nodeDestroyed(), by which a LazyClip knows that Qt 3D has taken it.
        m_onEnd = QObject::connect(node, &QObject::destroyed, holder, clear);
        return true;
    }

private:
    Node *m_node = nullptr;
    QMetaObject::Connection m_onEnd;
};

} // namespace ClipKit::Internal
