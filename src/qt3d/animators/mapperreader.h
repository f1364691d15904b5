#pragma once

#include "qt3d/clipcontents.h"
#include "qt3d/reach.h"

#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QChannelMapping>
#include <Qt3DAnimation/QSkeletonMapping>

#include <memory>

namespace ClipKit::Internal {

class ClipMappings;

/// Turns what a mapper says into what a player takes: a channel for each mapping, with its target.
/// It holds until the watch calls back, or the mapper has other mappings.
class MapperReader
{
public:
    /// `all` has each channel of the animator's clips once.
    MapperReader(Qt3DAnimation::QChannelMapper *mapper, const AnimationClip &all,
                 Qt3DCore::QNode *animator, NodeWatch &watch);

    /// Null unless the mapper is one that ClipKit fills.
    const ClipMappings *generated() const { return m_generated; }
    ClipContents map(const ClipContents &contents, Diagnostics &warnings) const;

private:
    /// Where a channel, or with `isAlpha` its fourth number, is to go.
    struct Wire
    {
        ChannelTarget target;
        /// What the channel is called there.
        QString name = {};
        QString node = {};
        /// What the target takes; no numbers for whatever the channel has.
        ChannelType type = ChannelType::Number;
        qsizetype count = 0;
        bool isAlpha = false;
    };

    void addWire(const QString &channelName, Wire wire);
    void addProperty(Qt3DAnimation::QChannelMapping *mapping);
    void addSkeleton(const Qt3DAnimation::QSkeletonMapping *mapping);

    AnimationClip m_all;
    Qt3DCore::QNode *m_animator;
    NodeWatch &m_watch;
    const ClipMappings *m_generated;
    std::multimap<ChannelIdentity, Wire> m_wires;
    /// By the names that mappings know them by, and whether that is the alpha's.
    QHash<QString, std::pair<ChannelIdentity, bool>> m_channels;
    /// Targets that stand for a callback or a skeleton.
    std::vector<std::unique_ptr<QObject>> m_standIns;
    Diagnostics m_warnings;
};

} // namespace ClipKit::Internal
