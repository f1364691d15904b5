#pragma once

#include "playback/mixes/mixpair.h"
#include "qt3d/animators/mapperreader.h"

#include <Qt3DAnimation/QAbstractClipAnimator>

namespace ClipKit::Internal {

/// An animator's clip or blend tree and its mapper, as a player takes them. It holds until it calls
/// back, which may be while the scene is half made or half deleted.
class AnimatorContent
{
public:
    struct Listener
    {
        std::function<void()> outdated;
        /// Only a blend's factor is new, and has been taken in.
        std::function<void()> reweighted;
        std::function<void(const QString &)> warn;
    };

    /// Without a `target`, that is the animator's entity.
    AnimatorContent(Qt3DAnimation::QAbstractClipAnimator *animator,
                    const std::optional<QPointer<QObject>> &target, Listener listener);

    /// Null while there is nothing to play.
    const Playable &playable() const { return m_root.playable; }
    QObject *target() const { return m_target; }
    /// How many seconds one second of the player's time takes.
    double stretch() const { return m_blends.empty() ? 1 : durationOf(m_root); }
    const Diagnostics &warnings() const { return m_warnings; }
    /// Such a mapper tells of channels that find no target by itself.
    bool hasGeneratedMapper() const { return m_reader && m_reader->generated(); }
    /// A mapper has no signal for a mapping that is added or removed.
    bool hasOtherMappings() const { return m_mapper && m_mapper->mappings() != m_mappings; }

private:
    struct Branch
    {
        Playable playable = {};
        /// In m_blends, or -1 for a clip.
        int blend = -1;

        bool isNull() const { return playable.clip.isNull() && blend < 0; }
    };
    struct Blend
    {
        std::unique_ptr<MixPair> pair;
        std::array<Branch, 2> inputs;
    };

    Branch read(Qt3DCore::QNode *node, QList<const QObject *> &path);
    Branch readClip(Qt3DAnimation::QAbstractAnimationClip *clip);
    double durationOf(const Branch &branch) const;

    Listener m_listener;
    NodeWatch m_watch;
    QPointer<QObject> m_target;
    QPointer<Qt3DAnimation::QChannelMapper> m_mapper;
    QList<Qt3DAnimation::QAbstractChannelMapping *> m_mappings; // only compared
    std::optional<MapperReader> m_reader;
    QHash<const QObject *, Branch> m_clips;
    std::vector<Blend> m_blends;
    int m_nodesRead = 0;
    Branch m_root;
    Diagnostics m_warnings;
};

} // namespace ClipKit::Internal
