#pragma once

#include "lowering/lowerednames.h"
#include "playback/targets/channelbinding.h"

#include <Qt3DAnimation/QChannelMapper>

namespace ClipKit::Internal {

/// Fills a mapper, whose child it is, from a clip. Mappings added by hand stay.
class CLIPKIT_QT3D_EXPORT ClipMappings : public QObject
{
    Q_OBJECT

public:
    explicit ClipMappings(Qt3DAnimation::QChannelMapper *mapper) : QObject(mapper), m_mapper(mapper)
    {
    }

    /// Replaces the mappings made so far. The clip must be valid; returns bindChannels()' warnings.
    Diagnostics map(const AnimationClip &clip, QObject *target,
                    const QList<ChannelTarget> &ownTargets);
    bool hasMapped() const { return m_hasMapped; }

Q_SIGNALS:
    /// Of what goes wrong after map() has returned.
    void warned(const QString &message);

private Q_SLOTS:
    void mapLoadedNodes();

private:
    void addBinding(const Channel &channel, const LoweredName &name,
                    const TargetProperty &property);

    Qt3DAnimation::QChannelMapper *m_mapper;
    QList<QPointer<Qt3DCore::QNode>> m_groups; // each owns one channel's mappings and proxy
    bool m_hasMapped = false;
    /// Repeats the latest map(), if it has met a loader.
    std::function<Diagnostics()> m_mapAgain;
};

} // namespace ClipKit::Internal
