#include "ClipKit/quick/quickchannels.h"

#include "porting/portbuilder.h"
#include "porting/quickobjects.h"

namespace ClipKit::Qml {

Result<ClipContent> contentOfPort(const Internal::Port &port, const ClipSettings &settings)
{
    if (hasErrors(port.diagnostics))
        return port.diagnostics;
    const auto clip =
        Internal::perform(port.score, port.names, settings.length, settings.tolerance);
    if (!clip) {
        const QObject *root = port.elements.value(0);
        return root ? Diagnostics{Internal::cannotPort(root, clip.errorString())}
                    : clip.diagnostics();
    }
    return {{clip->channels(),
             port.targets,
             clip->markers(),
             clip->length(),
             {},
             clip->rig(),
             port.isLoading},
            port.diagnostics};
}

void QuickChannels::setAnimation(QObject *animation)
{
    if (m_pasted.object() == animation)
        return;
    m_pasted.adopt(animation, this);
    Q_EMIT animationChanged();
    edited();
}

Result<ClipContent> QuickChannels::produce(const ClipSettings &settings)
{
    if (!animation())
        return Diagnostic::error("QuickChannels is empty; write a Qt Quick animation inside it");
    m_inner.clear();
    const Internal::Port port =
        m_pasted.read({.fallback = {m_target},
                       .node = m_node,
                       .tolerance = settings.tolerance,
                       .fetchClip = [this](QObject *clip) { return m_inner.fetch(clip); }});
    m_culprits = port.culprits;
    if (m_watched != port.elements) {
        for (const QPointer<QObject> &element : std::exchange(m_watched, port.elements)) {
            if (element)
                element->disconnect(this);
        }
        for (const QPointer<QObject> &element : port.elements)
            watch(element);
    }
    return contentOfPort(port, settings);
}

void QuickChannels::watch(const QObject *element)
{
    Internal::connectChanges(element, this, "_q_animationEdited()");
    connect(element, &QObject::destroyed, this, &Element::edited);
}

const QObject *QuickChannels::culprit(const Diagnostic &diagnostic) const
{
    const QObject *element = diagnostic.channel < 0 ? m_culprits.value(diagnostic.key) : nullptr;
    if (!element)
        element = animation();
    return element ? element : this;
}

} // namespace ClipKit::Qml
