#include "support/heap.h"

#include <cstdlib>

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define CLIPKIT_SANITIZER_HEAP
#elif defined(__GLIBC__) && !defined(__SANITIZE_THREAD__) && !__has_feature(thread_sanitizer)
#define CLIPKIT_GLIBC_HEAP
#include <malloc.h>
#endif

namespace {
[[maybe_unused]] thread_local qint64 allocationCount = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
extern "C" {
#ifdef CLIPKIT_SANITIZER_HEAP
size_t __sanitizer_get_current_allocated_bytes();

Q_DECL_EXPORT void __sanitizer_malloc_hook(const volatile void * /*memory*/, size_t /*size*/)
{
    ++allocationCount;
}
#elif defined(CLIPKIT_GLIBC_HEAP)
// Qt's containers call malloc() themselves, so replacing operator new would miss them.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

Q_DECL_EXPORT void *malloc(size_t size) noexcept
{
    ++allocationCount;
    return __libc_malloc(size);
}

Q_DECL_EXPORT void *calloc(size_t count, size_t size) noexcept
{
    ++allocationCount;
    return __libc_calloc(count, size);
}

Q_DECL_EXPORT void *realloc(void *memory, size_t size) noexcept
{
    ++allocationCount;
    return __libc_realloc(memory, size);
}

Q_DECL_EXPORT void *aligned_alloc(size_t alignment, size_t size) noexcept
{
    ++allocationCount;
    return __libc_memalign(alignment, size);
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)

namespace Testing {

std::optional<qint64> heapBytesInUse()
{
#ifdef CLIPKIT_SANITIZER_HEAP
    return qint64(__sanitizer_get_current_allocated_bytes());
#elif defined(CLIPKIT_GLIBC_HEAP)
    const struct mallinfo2 heap = mallinfo2();
    return qint64(heap.uordblks + heap.hblkhd);
#else
    return {};
#endif
}

std::optional<qint64> allocationsDuring(const std::function<void()> &work)
{
    const qint64 before = allocationCount;
    work();
    const qint64 count = allocationCount - before;
    return heapBytesInUse() ? std::optional(count) : std::nullopt;
}

} // namespace Testing
