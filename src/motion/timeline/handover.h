#pragma once

#include "motion/timeline/nesting.h"

namespace ClipKit::Internal {

struct ChannelPart
{
    Channel channel;
    Entrance entrance;
};

/// One channel from valid parts that move the same thing. The part that began last wins, over its
/// fade, and of those that begin together the last in the list. Before any, it has the first one's
/// first value. Extrapolation is unrolled up to `length`.
CLIPKIT_CORE_EXPORT Result<Channel> handedOver(QList<ChannelPart> parts, double length,
                                               Tolerance tolerance);

} // namespace ClipKit::Internal
