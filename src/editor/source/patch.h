#pragma once

#include "editor/selection.h"
#include "editor/source/declaration.h"

namespace ClipKit::Internal::Editing {

/// What turns a declaration's text into that of an edit of it.
struct Patch
{
    static Patch of(const QmlText &text, const Declaration &declaration,
                    const AnimationClip &edited, const QList<Bar> &bars);

    QList<Splice> splices;
    /// Why the edit cannot be written.
    QString fault;
    /// Why it must not even be made: it would change a binding.
    QString refusal;
    /// By the curves of the edit.
    Locks locks;

    /// One for each channel with keys that the text has or gets, in its order. An empty side is not
    /// there.
    struct ChannelChange
    {
        std::optional<Channel> before;
        std::optional<Channel> after;
    };
    QList<ChannelChange> channels;
};

/// Whether the declaration writes this channel's keys with all their numbers together.
bool hasWholeKeys(const QmlText &text, const Declaration &declaration, const Channel &channel);

/// An edit of `before`, with whatever the bindings have changed of that since to make it `now`.
CLIPKIT_EDITOR_EXPORT AnimationClip rebased(const AnimationClip &edited,
                                            const AnimationClip &before, const AnimationClip &now);

} // namespace ClipKit::Internal::Editing
