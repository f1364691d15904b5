#pragma once

#include <QtCore/QMutex>

#include <memory>
#include <unordered_map>

namespace ClipKit::Internal {

/// The one copy of this value that all its users share, for as long as any of them keeps it.
template<typename T>
std::shared_ptr<const T> interned(T value, size_t hash)
{
    static QBasicMutex mutex;
    static std::unordered_map<size_t, std::weak_ptr<const T>> known;
    static size_t sizeToSweepAt = 0;
    const QMutexLocker lock(&mutex);
    if (known.size() >= sizeToSweepAt) {
        std::erase_if(known, [](const auto &entry) { return entry.second.expired(); });
        sizeToSweepAt = 2 * known.size() + 8;
    }
    std::weak_ptr<const T> &entry = known[hash];
    std::shared_ptr<const T> shared = entry.lock();
    if (!shared || *shared != value)
        entry = shared = std::make_shared<const T>(std::move(value));
    return shared;
}

} // namespace ClipKit::Internal
