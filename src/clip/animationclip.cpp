#include "clip/animationclip.h"

#include <QtCore/QDebug>

#include <algorithm>
#include <cmath>

namespace ClipKit {

qsizetype AnimationClip::indexOf(const QString &name, const QString &node) const
{
    qsizetype found = -1;
    qsizetype namesakes = 0;
    for (qsizetype i = 0; i < m_channels.size(); ++i) {
        if (m_channels[i].name() != name)
            continue;
        if (m_channels[i].node() == node)
            return i;
        found = i;
        ++namesakes;
    }
    return node.isEmpty() && namesakes == 1 ? found : -1;
}

double AnimationClip::length() const
{
    if (m_length)
        return *m_length;
    double end = 0;
    for (const Channel &channel : m_channels)
        end = std::max(end, channel.endTime());
    return end;
}

void AnimationClip::setMarkers(const QList<Marker> &markers)
{
    m_markers = markers;
    if (std::none_of(markers.begin(), markers.end(),
                     [](const Marker &m) { return std::isnan(m.time); })) {
        std::stable_sort(m_markers.begin(), m_markers.end(),
                         [](const Marker &a, const Marker &b) { return a.time < b.time; });
    }
}

ChannelValue AnimationClip::valueAt(const QString &name, double seconds, const QString &node) const
{
    const qsizetype index = indexOf(name, node);
    return index < 0 ? ChannelValue() : m_channels[index].valueAt(seconds);
}

QDebug operator<<(QDebug debug, const AnimationClip &clip)
{
    const QDebugStateSaver saver(debug);
    debug.nospace() << "AnimationClip(" << clip.name() << ", " << clip.length() << " s, "
                    << clip.channels();
    for (const Marker &marker : clip.markers())
        debug << ", " << marker.name << " at " << marker.time;
    return debug << ')';
}

} // namespace ClipKit
