#pragma once

#include "clip/animationclip.h"
#include "editor/selection.h"

#include <array>

namespace ClipKit::Internal::Editing {

enum class Direction : quint8 { Undo, Redo };

/// The difference between two lists of clips. Where only keys differ it holds just those, so that
/// the history of a long recording does not keep a copy of its curves for every step.
class ClipChange
{
public:
    ClipChange(const QList<AnimationClip> &before, const QList<AnimationClip> &after);

    /// `clips` must be the one list, and comes back as the other.
    QList<AnimationClip> applied(QList<AnimationClip> clips, Direction direction) const;

private:
    struct KeySplice
    {
        qsizetype clip;
        CurveId component;
        qsizetype first;
        std::array<QList<KeyFrame>, 2> keys; // by Direction
    };

    void addSplices(qsizetype clip, const QList<Channel> &before, const QList<Channel> &after);

    QList<KeySplice> m_splices;
    std::optional<std::array<QList<AnimationClip>, 2>> m_whole; // by Direction
};

} // namespace ClipKit::Internal::Editing
