#include "ClipKit/Qt3D/animationclipnode.h"
#include "ClipKit/Qt3D/autochannelmapper.h"
#include "ClipKit/quick/sharedport.h"

namespace ClipKit::Qml {
namespace {

/// A QuickClipAnimator's clip and mapper, for Qt 3D's own animators.
SharedPort::Objects makePortNodes(QObject *owner)
{
    while (owner && !qobject_cast<Qt3DCore::QNode *>(owner))
        owner = owner->parent();
    if (!owner)
        return {};
    auto *root = new Qt3DCore::QNode;
    auto *clip = new AnimationClipNode(root);
    auto *mapper = new AutoChannelMapper(root);
    mapper->setClip(clip);
    root->setParent(qobject_cast<Qt3DCore::QNode *>(owner));
    return {root, clip, mapper};
}

void registerPortNodes()
{
    SharedPort::setNodeMaker(&makePortNodes);
}
Q_CONSTRUCTOR_FUNCTION(registerPortNodes)

} // namespace
} // namespace ClipKit::Qml
