#include "ClipKit/quick/sharedport.h"

#include "ClipKit/clip/clip.h"
#include "ClipKit/quick/quickchannels.h"

#include <atomic>

namespace ClipKit::Qml {
namespace {

std::atomic<SharedPort::NodeMaker> sharedNodeMaker = nullptr;

} // namespace

void SharedPort::setNodeMaker(NodeMaker maker)
{
    sharedNodeMaker = maker;
}

SharedPort::SharedPort(QObject *owner, Internal::PastedAnimation &pasted)
    : ChannelSource(owner), m_pasted(pasted)
{
    if (const NodeMaker maker = sharedNodeMaker)
        m_objects = maker(owner);
    if (!m_objects.clip)
        m_objects.root = m_objects.clip = new Clip(this);
    QQmlListProperty<ChannelSource> sources = Clip::of(m_objects.clip)->channels();
    sources.append(&sources, this);
    qobject_cast<QQmlParserStatus *>(m_objects.clip)->componentComplete();
}

void SharedPort::setPort(const Internal::Port &port, const Internal::PortOptions &options)
{
    if (!port.score || hasErrors(port.diagnostics) || !m_objects.clip)
        return;
    m_port = port;
    m_options = options;
    m_options.fetchClip = [this](QObject *clip) { return m_inner.fetch(clip); };
    edited();
    Clip::of(m_objects.clip)->flush();
    if (auto *mapper = qobject_cast<QQmlParserStatus *>(m_objects.mapper))
        mapper->componentComplete();
}

Result<ClipContent> SharedPort::produce(const ClipSettings &settings)
{
    if (!m_port.score)
        return ClipContent();
    m_inner.clear();
    Internal::Port port = m_port.isOnlyForPlaying ? m_pasted.read(m_options) : m_port;
    port.score = std::make_shared<const Internal::Score>(port.score->playedOnce());
    // The animator has given the warnings.
    port.diagnostics.removeIf([](const Diagnostic &fault) { return !fault.isError(); });
    return contentOfPort(port, settings);
}

} // namespace ClipKit::Qml
