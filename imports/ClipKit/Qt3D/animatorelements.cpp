#include "ClipKit/Qt3D/animatorelements.h"

#include "ClipKit/Qt3D/animationclipnode.h"
#include "qt3d/animators/animatordriver.h"

#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {
namespace {

/// The node that plays a plain Clip, whose child it is.
class NodeOfClip : public Internal::LazyClip
{
public:
    explicit NodeOfClip(Clip *clip)
    {
        QObject::setParent(clip);
        const auto follow = [this, clip] { writeNotes(*this, *clip); };
        connect(clip, &Clip::revisionChanged, this, follow);
        connect(clip, &Clip::statusChanged, this, follow);
        follow();
    }
};

Qt3DAnimation::QAbstractAnimationClip *nodeFor(QObject *object, QObject *user)
{
    auto *clip = qobject_cast<Clip *>(object);
    if (!clip) {
        auto *node = qobject_cast<Qt3DAnimation::QAbstractAnimationClip *>(object);
        if (object && !node)
            qmlWarning(user) << "its clip must be an AnimationClip or a Clip";
        return node;
    }
    clip->flush();
    if (!clip->parent() && QQmlEngine::objectOwnership(clip) == QQmlEngine::JavaScriptOwnership)
        clip->setParent(user);
    auto *node =
        clip->findChild<Qt3DAnimation::QAnimationClip *>(QString(), Qt::FindDirectChildrenOnly);
    return node ? node : new NodeOfClip(clip);
}

QObject *objectFor(QObject *node)
{
    return dynamic_cast<NodeOfClip *>(node) ? node->parent() : node;
}

} // namespace

AnimatorElement::AnimatorElement(Qt3DCore::QNode *parent) : ClipAnimator(parent)
{
    driver().setWarner([this](const QString &message) { qmlWarning(this) << message; });
    connect(this, &ClipAnimator::clipChanged, this, &AnimatorElement::clipObjectChanged);
}

QObject *AnimatorElement::clipObject() const
{
    return objectFor(clip());
}

void AnimatorElement::setClipObject(QObject *object)
{
    setClip(nodeFor(object, this));
}

BlendedAnimatorElement::BlendedAnimatorElement(Qt3DCore::QNode *parent)
    : BlendedClipAnimator(parent)
{
    driver().setWarner([this](const QString &message) { qmlWarning(this) << message; });
}

BlendValueElement::BlendValueElement()
{
    connect(this, &ClipBlendValue::clipChanged, this, &BlendValueElement::clipObjectChanged);
}

QObject *BlendValueElement::clipObject() const
{
    return objectFor(clip());
}

void BlendValueElement::setClipObject(QObject *object)
{
    setClip(nodeFor(object, this));
}

} // namespace ClipKit::Qml
