#pragma once

#include "clip/channel.h"
#include "clip/tolerance.h"

namespace ClipKit::Internal {

struct BlendRule
{
    enum class Kind : quint8 { Mix, Add };

    Kind kind = Kind::Add;
    double weight = 1; // of the second channel
};

/// `first` with keys that combine the two from 0 to `length`, exactly wherever the sum of two
/// spans is a span. Both must be valid, with as many components, and both or neither a rotation.
Result<Channel> blendedChannel(const Channel &first, const Channel &second, BlendRule rule,
                               double length, Tolerance tolerance);

} // namespace ClipKit::Internal
