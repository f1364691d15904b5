#pragma once

#include "curve/track.h"

namespace ClipKit::Internal {

/// Per second, one number per component.
struct KeySlopes
{
    Numbers in;
    Numbers out;
};

/// The slopes that a key's handle mode gives it, whether or not its sides are automatic.
CLIPKIT_CORE_EXPORT KeySlopes automaticSlopes(const Track &track, qsizetype index);

} // namespace ClipKit::Internal
