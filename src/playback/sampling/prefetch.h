#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <cstddef>

namespace ClipKit::Internal {

/// Between two frames, rendering pushes players and targets out of the cache, and waiting for
/// memory is then most of their cost. So each one's is asked for this many turns ahead.
constexpr size_t PrefetchLead = 2;
constexpr size_t CacheLine = 64;

/// How soon its turn comes. What is asked for further ahead tells what to ask for then.
enum class Lead : unsigned char { Far, Near };

/// Any address will do, even one that has been freed.
HWY_INLINE void prefetchLines(const void *first, size_t count)
{
    for (size_t line = 0; first && line < count; ++line)
        hwy::Prefetch(static_cast<const char *>(first) + line * CacheLine);
    // Or GCC finds that a function which only prefetches has no effect, and drops calls to it.
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

} // namespace ClipKit::Internal
