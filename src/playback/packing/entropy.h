#pragma once

#include "playback/packing/bitrows.h"

namespace ClipKit::Internal {

/// The lanes of a clip's runs in as few bytes as can be, for a file. Each number is predicted from
/// those before it, and what that misses by is range coded. A lane's misses have a size of their
/// own, which changes as it goes; a coder of bytes such as zstd cannot know that.
QByteArray entropyCoded(std::vector<Lanes> runs);

/// Fills runs that have their sizes. Any bytes give some numbers.
void decodeEntropy(QByteArrayView bytes, std::vector<Lanes> &runs);

} // namespace ClipKit::Internal
