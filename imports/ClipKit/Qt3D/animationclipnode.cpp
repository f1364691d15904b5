#include "ClipKit/Qt3D/animationclipnode.h"

#include <QtCore/QMetaMethod>
#include <QtQml/QQmlEngine>

namespace ClipKit::Qml {

AnimationClipNode::AnimationClipNode(Qt3DCore::QNode *parent)
    : LazyClip(parent), m_clip(Clip::createFor(this))
{
    writeNotes(*this, *m_clip);
    connect(m_clip, &Clip::revisionChanged, this, [this] { writeNotes(*this, *m_clip); });
    connect(m_clip, &Clip::statusChanged, this, [this] { writeNotes(*this, *m_clip); });
    connect(this, &QAnimationClip::clipDataChanged, this, &AnimationClipNode::clipDataChanged);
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
}

void AnimationClipNode::dataIsNeeded()
{
    const QPointer<QObject> self(this);
    m_clip->startLowering();
    if (self)
        writeNotes(*this, *m_clip);
}

Qt3DAnimation::QAnimationClipData AnimationClipNode::demandedData()
{
    demandData();
    return clipData();
}

bool AnimationClipNode::hasOwner()
{
    return qmlEngine(this) && QQmlEngine::objectOwnership(this) == QQmlEngine::CppOwnership;
}

void writeNotes(Internal::LazyClip &node, const Clip &clip)
{
    // Lowering that is under way in the background is not done here too.
    const bool awaitsFirstValue = clip.revision() == 0 && clip.status() != Clip::Error;
    if (clip.status() == Clip::Loading && !awaitsFirstValue)
        return;
    const Result<CompiledClip> compiled = awaitsFirstValue ? CompiledClip() : clip.compile();
    Internal::ClipNotes::of(&node).write({{clip.value(), clip.targets()},
                                          compiled ? std::optional(*compiled) : std::nullopt,
                                          clip.lowered(),
                                          awaitsFirstValue});
}

} // namespace ClipKit::Qml
