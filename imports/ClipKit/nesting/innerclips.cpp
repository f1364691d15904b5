#include "ClipKit/nesting/innerclips.h"

#include "ClipKit/clip/clip.h"

#include <QtCore/QSet>

namespace ClipKit::Qml {
namespace {

QList<Clip *> clipsInside(Clip &outer)
{
    QQmlListProperty<ChannelSource> sources = outer.channels();
    QList<Clip *> clips;
    for (qsizetype i = 0; i < sources.count(&sources); ++i) {
        if (const ChannelSource *source = sources.at(&sources, i))
            clips += source->innerClips();
    }
    return clips;
}

/// Whether it, or any clip inside it, comes round to itself. Those in `cleared` do not.
bool hasCycle(Clip *clip, QSet<Clip *> &open, QSet<Clip *> &cleared)
{
    if (cleared.contains(clip))
        return false;
    if (open.contains(clip) || open.size() >= Internal::MaximumNesting)
        return true;
    open.insert(clip);
    for (Clip *inner : clipsInside(*clip)) {
        if (hasCycle(inner, open, cleared))
            return true;
    }
    open.remove(clip);
    cleared.insert(clip);
    return false;
}

/// Why it cannot be built, or a null string once it has been.
QString bringUpToDate(Clip &clip)
{
    QSet<Clip *> open;
    QSet<Clip *> cleared;
    if (hasCycle(&clip, open, cleared))
        return open.size() < Internal::MaximumNesting
            ? QStringLiteral("a clip cannot contain itself")
            : QStringLiteral("clips nest more than %1 deep").arg(Internal::MaximumNesting);
    // QML completes a clip that is declared further up only after the one that holds it.
    if (clip.status() == Clip::Null)
        clip.componentComplete();
    else
        clip.flush();
    return {};
}

} // namespace

void InnerClips::add(QObject *object)
{
    Clip *clip = Clip::of(object);
    if (!clip || m_clips.contains(clip))
        return;
    m_clips.append(clip);
    clip->addHolder(m_source);
    for (const auto signal : {&Clip::revisionChanged, &Clip::statusChanged})
        m_connections << QObject::connect(clip, signal, m_source, &Element::edited);
}

void InnerClips::clear()
{
    for (const QMetaObject::Connection &connection : std::exchange(m_connections, {}))
        QObject::disconnect(connection);
    for (const QPointer<Element> &clip : std::exchange(m_clips, {})) {
        if (clip)
            clip->removeHolder(m_source);
    }
}

QList<Clip *> InnerClips::clips() const
{
    QList<Clip *> clips;
    for (const QPointer<Element> &element : m_clips) {
        if (auto *clip = qobject_cast<Clip *>(element))
            clips.append(clip);
    }
    return clips;
}

Result<Internal::InnerClip> InnerClips::fetch(QObject *object)
{
    const QPointer<Clip> clip = Clip::of(object);
    if (object && !clip)
        return Diagnostic::error("clip must be a Clip, or an AnimationClip of ClipKit.Qt3D");
    add(object);
    if (const QString fault = clip ? bringUpToDate(*clip) : QString(); !fault.isNull())
        return Diagnostic::error(fault);
    if (!clip || clip->status() == Clip::Loading)
        return Internal::InnerClip{{}, {}, !clip.isNull()};
    if (clip->status() == Clip::Error)
        return Diagnostic::error("its clip has errors");
    return Internal::InnerClip{clip->value(), clip->targets()};
}

void InnerClips::flushIn(Clip &outer)
{
    const QList<Clip *> inside = clipsInside(outer);
    for (const QPointer<Clip> &clip : QList<QPointer<Clip>>(inside.begin(), inside.end())) {
        if (clip)
            bringUpToDate(*clip);
    }
}

void InnerClips::waitIn(Clip &outer)
{
    for (Clip *clip : clipsInside(outer)) {
        if (bringUpToDate(*clip).isNull())
            std::ignore = clip->latestClip();
    }
}

} // namespace ClipKit::Qml
