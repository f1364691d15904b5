#include "playback/mixing/assembly.h"

#include "playback/mixing/clipnode.h"

namespace ClipKit::Internal {

bool Voice::bind(Playable next, Assembly &assembly)
{
    if (next.mix && assembly.open.contains(next.mix)) {
        assembly.warn(assembly.owner, "a mix cannot contain itself, so this plays nothing");
        next.mix = nullptr;
    } else if (next.mix && assembly.open.size() == Assembly::DeepestMix) {
        assembly.warn(assembly.owner,
                      QStringLiteral("mixes nest at most %1 deep, so this plays nothing")
                          .arg(Assembly::DeepestMix));
        next.mix = nullptr;
    }
    const bool isNew = isReplacedBy(next);
    playable = std::move(next);
    isMix = !playable.mix.isNull();
    if (isNew)
        node = isMix ? PartAccess::createNode(*playable.mix) : std::make_unique<ClipNode>();

    if (isMix)
        assembly.follow(*playable.mix);
    assembly.open.append(playable.mix);
    assembly.depth = std::max(assembly.depth, assembly.open.size());
    node->bind(playable, assembly);
    assembly.open.removeLast();
    if (isNew)
        node->restart(Playhead::Direction::Forward);
    return isNew;
}

} // namespace ClipKit::Internal
