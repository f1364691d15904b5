#include "ClipKit/Qt3D/animationclipnode.h"

#include "qt3d/clipcontents.h"

#include <QtCore/QMetaMethod>
#include <QtQml/QQmlEngine>

namespace ClipKit::Qml {

AnimationClipNode::AnimationClipNode(Qt3DCore::QNode *parent)
    : QAnimationClip(parent), m_clip(new Clip(this, [this](const AnimationClip &clip) {
          return Internal::setLoweredData(*this, clip);
      }))
{
    connect(m_clip, &Clip::revisionChanged, this, [this] { writeNotes(*this, *m_clip); });
    connect(m_clip, &Clip::statusChanged, this, [this] { writeNotes(*this, *m_clip); });
    const QMetaObject &inner = Clip::staticMetaObject;
    for (int i = inner.methodOffset(); i < inner.methodCount(); ++i) {
        const QMetaMethod signal = inner.method(i);
        if (signal.methodType() == QMetaMethod::Signal) {
            const int own = staticMetaObject.indexOfSignal(signal.methodSignature().constData());
            connect(m_clip, signal, this, staticMetaObject.method(own));
        }
    }
}

void AnimationClipNode::componentComplete()
{
    m_clip->componentComplete();
    // Until a build succeeds, animators need something with a duration to divide by.
    if (!clipData().isValid()) {
        Internal::setLoweredData(*this, {});
        writeNotes(*this, *m_clip);
    }
}

bool AnimationClipNode::hasOwner()
{
    return qmlEngine(this) && QQmlEngine::objectOwnership(this) == QQmlEngine::CppOwnership;
}

void writeNotes(Qt3DAnimation::QAnimationClip &node, const Clip &clip)
{
    const bool awaitsFirstValue = clip.revision() == 0 && clip.status() != Clip::Error;
    if (node.clipData().isValid())
        Internal::ClipNotes::write(node, {clip.value(), clip.targets()}, awaitsFirstValue);
}

} // namespace ClipKit::Qml
