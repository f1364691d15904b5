#pragma once

#include "playback/sampling/prefetch.h"

#include <QtCore/QObject>
#include <QtCore/QPointer>

#include <algorithm>
#include <array>
#include <cstring>

namespace ClipKit::Internal {

/// Where the memory is that a setter or a signal of an object reads first. It is noted once,
/// because finding it out means reading that very memory.
class Footprint
{
public:
    Footprint() = default;
    /// The list of children is the public way to an address in the private data.
    explicit Footprint(QObject *object) : m_private(object ? &object->children() : nullptr)
    {
        // The object, and the block by which guarded pointers know that it is alive.
        const QPointer<QObject> guarded(object);
        std::memcpy(static_cast<void *>(m_guarded.data()), static_cast<const void *>(&guarded),
                    std::min(sizeof(m_guarded), sizeof(guarded)));
    }

    HWY_INLINE void prefetch() const
    {
        // Past the private data, because its connection lists tend to be allocated next.
        constexpr size_t PrivateLines = 14;
        prefetchLines(m_guarded[0], 1);
        prefetchLines(m_guarded[1], 1);
        prefetchLines(m_private, PrivateLines);
    }

private:
    std::array<const void *, 2> m_guarded = {};
    const void *m_private = nullptr;
};

} // namespace ClipKit::Internal
