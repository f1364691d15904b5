#pragma once

#include "clip/result.h"

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

// Work that is too costly to do twice. Any thread may call anything here.
namespace ClipKit::Internal {

/// What `work` gives, or an error if memory runs out.
template<typename Work>
auto withinMemory(const Work &work) -> decltype(work())
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return Diagnostic::error(QStringLiteral("there is not enough memory"));
    }
}

/// A value that the first thread to ask makes, while any others wait.
template<typename T>
class Once
{
public:
    template<typename Make>
    const Result<T> &get(const Make &make)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_value)
            m_value = make();
        return *m_value;
    }

private:
    std::mutex m_mutex;
    std::optional<Result<T>> m_value;
};

/// Whoever holds one spares others the work. The result is freed with the last of them.
template<typename T>
using Shared = std::shared_ptr<const Result<T>>;

/// Holds on to something shared, so that the next piece of work finds it. Copies hold the same.
class Retainer
{
public:
    void retain(std::shared_ptr<const void> shared) const
    {
        const std::scoped_lock lock(d->first);
        d->second.swap(shared);
    }

private:
    using Slot = std::pair<std::mutex, std::shared_ptr<const void>>;
    std::shared_ptr<Slot> d = std::make_shared<Slot>();
};

/// What `make` gives, unless someone still holds what this call gave for equal `inputs`.
template<typename T, typename Inputs, typename Make>
Shared<T> sharedWork(const Inputs &inputs, const Make &make)
{
    struct Entry
    {
        explicit Entry(const Inputs &given) : inputs(given) { }

        Inputs inputs;
        Once<T> result;
    };
    static std::mutex mutex;
    static std::vector<std::weak_ptr<Entry>> entries;

    const auto findOrAdd = [&inputs] {
        const std::scoped_lock lock(mutex);
        std::erase_if(entries, std::mem_fn(&std::weak_ptr<Entry>::expired));
        for (const std::weak_ptr<Entry> &known : entries) {
            if (std::shared_ptr entry = known.lock(); entry && entry->inputs == inputs)
                return entry;
        }
        auto entry = std::make_shared<Entry>(inputs);
        entries.push_back(entry);
        return entry;
    };
    const std::shared_ptr entry = findOrAdd();
    return {entry, &entry->result.get(make)};
}

} // namespace ClipKit::Internal
