#include "rig/nodetree.h"

namespace ClipKit::Internal {

NodeTree NodeTree::of(const Rig &rig)
{
    const int scene = rig.nodeCount();
    const Rig::Parts &parts = rig.parts();
    NodeTree tree;
    tree.rig = rig;
    for (int index = 0; index < scene; ++index) {
        const Rig::Node &node = parts.nodes[index];
        const int parent = rig.parentOf(index);
        tree.nodes.append({node.name, rig.channelNode(index), parent < 0 ? scene : parent,
                           node.children, true, rig.isJoint(index)});
    }
    tree.nodes.append({.name = {}, .children = parts.roots});
    tree.order = QList{scene} + rig.order();
    tree.whole = parts.subject >= 0 || parts.roots.size() != 1 ? parts.subject : parts.roots[0];
    if (!parts.skins.isEmpty())
        tree.joints = parts.skins.first().joints;
    tree.label = QStringLiteral("the model");
    return tree;
}

QString lettersOf(const QString &name)
{
    QString letters;
    for (const QChar letter : name) {
        if (letter.isLetterOrNumber())
            letters.append(letter.toLower());
    }
    return letters;
}

} // namespace ClipKit::Internal
