#pragma once

#include "playback/sampling/kernels.h"

#include <new>
#include <vector>

namespace ClipKit::Internal {

/// Starts at a cache line, because a vector that straddles two costs two loads.
template<typename T>
struct CacheLineAllocator
{
    using value_type = T;
    static constexpr std::align_val_t Alignment{WidestVector * sizeof(float)};

    CacheLineAllocator() = default;
    template<typename Other>
    CacheLineAllocator(const CacheLineAllocator<Other> &)
    {
    }

    T *allocate(size_t count)
    {
        return static_cast<T *>(::operator new(count * sizeof(T), Alignment));
    }
    void deallocate(T *memory, size_t) { ::operator delete(memory, Alignment); }
    bool operator==(const CacheLineAllocator &) const = default;
};

using Floats = std::vector<float, CacheLineAllocator<float>>;

} // namespace ClipKit::Internal
