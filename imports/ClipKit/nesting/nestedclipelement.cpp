#include "ClipKit/nesting/nestedclipelement.h"

#include "ClipKit/clip/clip.h"

namespace ClipKit::Qml {

void NestedClipElement::setClip(QObject *clip)
{
    if (std::exchange(m_wasGivenClip, true) && clip == m_clip)
        return;
    m_clip = clip;
    m_inner.clear();
    m_inner.add(clip);
    Q_EMIT clipChanged();
    edited();
}

void NestedClipElement::aimAt(QObject *target, bool isSet)
{
    if (std::exchange(m_wasGivenTarget, isSet) == isSet && target == m_target)
        return;
    disconnect(m_targetWatch);
    if (target)
        m_targetWatch = connect(target, &QObject::destroyed, this, &Element::edited);
    m_target = target;
    Q_EMIT targetChanged();
    edited();
}

void NestedClipElement::setTargets(const QVariant &targets)
{
    m_targets.setValue(targets);
    Q_EMIT targetsChanged();
    edited();
}

void NestedClipElement::edited()
{
    ChannelSource::edited();
    NestedClip nested = m_nested;
    if (const Clip *inner = m_inner.clips().value(0))
        nested.clip = inner->value();
    const double end = Internal::endOf(nested, m_targets.isSet() ? m_targets.count() : 1);
    if (std::isnan(end) || std::exchange(m_end, end) == end)
        return;
    Q_EMIT endChanged();
}

QString NestedClipElement::faultOfSettings() const
{
    if (!m_wasGivenClip)
        return QStringLiteral("NestedClip is empty; set its clip, or write one inside it");
    if (m_wasGivenTarget && m_targets.isSet())
        return QStringLiteral("it has both a target and targets; use one");
    if (!m_targets.isUsable())
        return QStringLiteral(
            "targets must be a list of objects, a Repeater, a Repeater3D or an Instantiator");
    return {};
}

Result<ClipContent> NestedClipElement::produce(const ClipSettings &settings)
{
    if (const QString fault = faultOfSettings(); !fault.isNull())
        return Diagnostic::error(fault);
    const Result<Internal::InnerClip> inner = m_inner.fetch(m_clip);
    if (!inner)
        return inner.diagnostics();
    ClipContent content;
    content.isLoading = inner->isLoading;
    if (!m_clip || inner->isLoading)
        return content;

    const QObjectList objects = m_targets.isSet() ? m_targets.objects() : QObjectList{m_target};
    const bool needsObject = m_targets.isSet() || m_wasGivenTarget;
    NestedClip nested = m_nested;
    nested.clip = inner->clip;
    const Result<Internal::PlacedClip> placed =
        Internal::placed(nested, objects.size(), settings.length, settings.tolerance);
    if (!placed)
        return placed.diagnostics();

    const qsizetype width = nested.clip.channels().size();
    for (qsizetype i = 0; i < placed->channels.size(); ++i) {
        Channel channel = placed->channels[i];
        ChannelTarget target = inner->targets.value(i % width);
        if (!target.object) {
            channel.setNode(Internal::nodeBelow(m_node, target.node.value_or(channel.node())));
            target.object = objects[i / width];
            target.node = target.object ? std::optional(channel.node()) : std::nullopt;
        }
        if (needsObject && !target.object)
            continue;
        content.channels.append(channel);
        content.targets.append(target);
        content.entrances.append(placed->entrances[i]);
    }
    content.markers = placed->markers;
    content.length = placed->length;
    content.rig = nested.clip.rig();
    return content;
}

} // namespace ClipKit::Qml
