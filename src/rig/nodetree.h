#pragma once

#include <ClipKit/Rig>

namespace ClipKit::Internal {

/// What channels can be about, whether that is a rig or a tree of objects.
struct CLIPKIT_CORE_EXPORT NodeTree
{
    struct Node
    {
        QString name;
        /// A second name: a joint's objectName, or what a rig's channels call the node.
        QString alias = {};
        int parent = -1;
        QList<int> children = {};
        /// False for what has a name but is no node of a scene, such as a material.
        bool hasPlace = true;
        bool isJoint = false;
        /// Known to be made from a node of the very rig that is being played.
        bool isOfSource = false;
        /// QML's, which is all that balsam leaves of a name.
        QString id = {};
    };

    QList<Node> nodes;
    /// Parents come before their children, and the target itself first of all.
    QList<int> order;
    /// What a channel without a node is about, or -1.
    int whole = -1;
    /// By Channel::jointIndex().
    QList<int> joints;
    /// Made from a file by someone else, so that even one unnamed node is that file's.
    bool isImported = false;
    /// For messages.
    QString label;
    /// The one that it is made of, if any.
    Rig rig;

    int root() const { return order.first(); }

    /// The nodes keep their indices, and one more stands for the scene.
    static NodeTree of(const Rig &rig);
};

/// All that a name and the id that is made of it have in common.
CLIPKIT_CORE_EXPORT QString lettersOf(const QString &name);

} // namespace ClipKit::Internal
