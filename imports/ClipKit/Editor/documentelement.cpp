#include "ClipKit/Editor/documentelement.h"

#include "ClipKit/clip/clip.h"

#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

DocumentChannels::DocumentChannels(Internal::Editing::ClipDocument *document)
    : ChannelSource(document), m_document(document)
{
    connect(document, &Internal::Editing::ClipDocument::clipChanged, this, &Element::edited);
}

Result<ClipContent> DocumentChannels::produce(const ClipSettings & /*settings*/)
{
    const AnimationClip &clip = m_document->clip();
    return ClipContent{clip.channels(), {}, clip.markers(), clip.length()};
}

DocumentElement::DocumentElement(QObject *parent) : ClipDocument(parent) { }

QUrl DocumentElement::resolved(const QUrl &url) const
{
    const QQmlContext *context = qmlContext(this);
    if (!context || url.isEmpty())
        return url;
    // An absolute path is a file even if the QML came from a resource.
    if (url.scheme().isEmpty() && url.path().startsWith(u'/'))
        return QUrl::fromLocalFile(url.path());
    return context->resolvedUrl(url);
}

void DocumentElement::warn()
{
    qmlWarning(this) << qUtf8Printable(errorString());
}

void DocumentElement::setSource(const QUrl &url)
{
    if (!m_complete)
        m_wantedSource = url;
    else if (resolved(url) != source() && !open(url))
        warn();
}

void DocumentElement::requestClip(int index)
{
    if (m_complete)
        setClipIndex(index);
    else
        m_wantedClip = index;
}

void DocumentElement::setInitialClip(QObject *clip)
{
    if (std::exchange(m_initialClip, clip) == clip)
        return;
    if (m_complete)
        loadInitialClip();
    Q_EMIT initialClipChanged();
}

void DocumentElement::loadInitialClip()
{
    Clip *clip = Clip::of(m_initialClip);
    if (!clip) {
        if (m_initialClip) {
            fail(tr("initialClip must be a Clip or an AnimationClip."));
            warn();
        }
        return;
    }
    clip->flush();
    if (clip->revision() > 0) {
        reset({clip->value()});
        return;
    }
    // It is not complete yet, or is still loading.
    connect(
        clip, &Clip::revisionChanged, this,
        [this, clip] {
            if (Clip::of(m_initialClip) == clip && source().isEmpty() && !isModified())
                reset({clip->value()});
        },
        Qt::SingleShotConnection);
}

void DocumentElement::componentComplete()
{
    m_complete = true;
    if (const QQmlEngine *engine = qmlEngine(this))
        setImportPaths(engine->importPathList());
    if (m_wantedSource.isEmpty())
        loadInitialClip();
    else
        setSource(m_wantedSource);
    setClipIndex(m_wantedClip);
}

} // namespace ClipKit::Qml
