#include "editor/clipchange.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {

ClipChange::ClipChange(const QList<AnimationClip> &before, const QList<AnimationClip> &after)
{
    for (qsizetype i = 0; i < std::min(before.size(), after.size()); ++i) {
        if (before[i].channels().size() == after[i].channels().size())
            addSplices(i, before[i].channels(), after[i].channels());
    }
    if (applied(before, Direction::Redo) != after || applied(after, Direction::Undo) != before) {
        m_splices.clear();
        m_whole = {before, after};
    }
}

void ClipChange::addSplices(qsizetype clip, const QList<Channel> &before,
                            const QList<Channel> &after)
{
    for (qsizetype channel = 0; channel < before.size(); ++channel) {
        const auto &old = before[channel].components();
        const auto &fresh = after[channel].components();
        for (qsizetype i = 0; i < std::min(old.size(), fresh.size()); ++i) {
            const QList<KeyFrame> &a = old[i].keyFrames();
            const QList<KeyFrame> &b = fresh[i].keyFrames();
            if (a == b)
                continue;
            const qsizetype first =
                std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
            const qsizetype tail =
                std::mismatch(a.rbegin(), a.rend() - first, b.rbegin(), b.rend() - first).first
                - a.rbegin();
            m_splices.append(
                {clip,
                 {channel, i},
                 first,
                 {a.mid(first, a.size() - first - tail), b.mid(first, b.size() - first - tail)}});
        }
    }
}

QList<AnimationClip> ClipChange::applied(QList<AnimationClip> clips, Direction direction) const
{
    const auto side = size_t(direction);
    if (m_whole)
        return (*m_whole)[side];
    QList<ChannelComponent> components;
    for (auto splice = m_splices.begin(); splice != m_splices.end(); ++splice) {
        QList<Channel> channels = clips[splice->clip].channels();
        Channel &channel = channels[splice->component.channel];
        if (components.isEmpty())
            components = channel.components();
        ChannelComponent &component = components[splice->component.component];
        const QList<KeyFrame> &keys = component.keyFrames();
        component.setKeyFrames(keys.first(splice->first) + splice->keys[side]
                               + keys.sliced(splice->first + splice->keys[1 - side].size()));

        // All of a channel's components at once: a rotation on unequal times is slow to align.
        const auto next = splice + 1;
        if (next == m_splices.end() || next->clip != splice->clip
            || next->component.channel != splice->component.channel) {
            channel.setComponents(std::exchange(components, {}));
            clips[splice->clip].setChannels(channels);
        }
    }
    return clips;
}

} // namespace ClipKit::Internal::Editing
