#include "ClipKit/Qt3D/quick/sharedport.h"

#include "ClipKit/quick/quickchannels.h"

namespace ClipKit::Qml {

SharedPort::SharedPort(Qt3DCore::QNode *owner)
    : ChannelSource(owner), m_clip(new AnimationClipNode), m_mapper(new AutoChannelMapper)
{
    QQmlListProperty<ChannelSource> sources = Clip::of(m_clip)->channels();
    sources.append(&sources, this);
    m_clip->componentComplete();
    m_clip->setParent(owner);
    m_mapper->setClip(m_clip);
    m_mapper->setParent(owner);
}

void SharedPort::setPort(const Internal::Port &port)
{
    if (!port.score || hasErrors(port.diagnostics) || !m_clip || !m_mapper)
        return;
    m_port = port;
    m_port.score = std::make_shared<const Internal::Score>(port.score->playedOnce());
    m_port.diagnostics.clear(); // the animator has reported them
    edited();
    Clip::of(m_clip)->flush();
    m_mapper->componentComplete();
}

Result<ClipContent> SharedPort::produce(const ClipSettings &settings)
{
    return m_port.score ? contentOfPort(m_port, settings) : ClipContent();
}

} // namespace ClipKit::Qml
