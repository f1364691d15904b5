#include "tools/editor/session/splitmotion.h"

#include "clip/validation.h"
#include "editor/clipdocument.h"

#include <set>

namespace ClipKit::EditorApp {

SplitMotion::SplitMotion(ClipDocument &document) : m_document(document)
{
    connect(&document, &ClipDocument::clipsChanged, this, &SplitMotion::suspectedChanged);
}

bool SplitMotion::isSuspected() const
{
    std::set<Internal::ChannelIdentity> moved;
    const auto isAnotherPart = [&moved](const AnimationClip &clip) {
        return clip.name().isEmpty() && !clip.channels().isEmpty()
            && std::ranges::all_of(clip.channels(), [&moved](const Channel &channel) {
                   return moved.insert(Internal::identityOf(channel)).second;
               });
    };
    return m_document.clips().size() > 1 && std::ranges::all_of(m_document.clips(), isAnotherPart);
}

void SplitMotion::merge()
{
    m_document.mergeClips();
}

} // namespace ClipKit::EditorApp
