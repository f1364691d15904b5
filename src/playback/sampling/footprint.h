#pragma once

#include <QtCore/QVarLengthArray>

#include <algorithm>
#include <atomic>
#include <span>

namespace ClipKit::Internal {

/// Any address will do, even one that has been freed.
inline void prefetchLine([[maybe_unused]] const void *address)
{
#ifdef Q_CC_GNU
    __builtin_prefetch(address);
    // Or GCC finds that a function which only prefetches has no effect, and drops calls to it.
    std::atomic_signal_fence(std::memory_order_seq_cst);
#endif
}

/// The memory that a player's frame reads. Between two frames, rendering pushes it out of the
/// cache, and waiting for it is then most of the cost. So the clock asks for it some turns ahead.
class Footprint
{
public:
    static constexpr size_t LineSize = 64;
    static constexpr size_t MostLines = 160;

    bool isFull() const { return size_t(m_lines.size()) >= MostLines; }

    void addBytes(const void *first, size_t count)
    {
        const auto *bytes = static_cast<const char *>(first);
        const size_t offset = quintptr(first) % LineSize;
        for (size_t at = 0; count > 0 && at < offset + count && !isFull(); at += LineSize) {
            if (const char *line = bytes - offset + at; !m_lines.contains(line))
                m_lines.push_back(line);
        }
    }
    template<typename... Object>
    void add(const Object &...objects)
    {
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        (addBytes(static_cast<const void *>(&objects), sizeof objects), ...);
    }
    template<typename List>
    void addItems(const List &list)
    {
        addBytes(list.data(), size_t(list.size()) * sizeof(typename List::value_type));
    }

    /// Reads nothing.
    void prefetchItself() const
    {
        for (size_t at = 0; at < sizeof *this; at += LineSize)
            prefetchLine(reinterpret_cast<const char *>(this) + at);
    }
    void prefetch() const
    {
        for (const char *line : m_lines)
            prefetchLine(line);
    }

private:
    QVarLengthArray<const char *, 21> m_lines;
};

} // namespace ClipKit::Internal
