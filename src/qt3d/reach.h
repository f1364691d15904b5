#pragma once

#include <ClipKit/Global>

#include <Qt3DCore/QNode>
#include <QtCore/QHash>

#include <functional>

// Qt 3D's back end knows only the nodes below the scene's root, and follows a reference to any
// other without checking it.
namespace ClipKit::Internal {

/// parentNode() also gives a QML object that is by now only a QObject deleting its children.
Qt3DCore::QNode *livingParentOf(const Qt3DCore::QNode *node);

/// The top of the tree that a node is in.
CLIPKIT_QT3D_EXPORT Qt3DCore::QNode *rootOf(Qt3DCore::QNode *node);

/// Takes a node out of its scene for as long as `change` runs, so that the back end sees it as new.
void rejoinScene(Qt3DCore::QNode *node, const std::function<void()> &change = {});

/// Calls back at once on any change to the nodes that one node relies on. The callback may delete
/// the watch.
class CLIPKIT_QT3D_EXPORT NodeWatch : public QObject
{
public:
    NodeWatch(Qt3DCore::QNode *user, std::function<void()> callback);

    /// Whether the node is in the user's tree. Its end is a change, and so is a move of it or of
    /// an ancestor.
    bool reaches(Qt3DCore::QNode *node);

    template<typename Sender, typename... Signals>
    void add(const Sender *sender, Signals... changes)
    {
        if (sender)
            (connect(sender, changes, this, m_callback), ...);
    }

private:
    std::function<void()> m_callback;
    QHash<Qt3DCore::QNode *, Qt3DCore::QNode *> m_roots;
    Qt3DCore::QNode *m_user;

    Qt3DCore::QNode *watchAncestry(Qt3DCore::QNode *node);
};

} // namespace ClipKit::Internal
