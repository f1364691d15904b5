#pragma once

#include <QtCore/qglobal.h>

#include <functional>
#include <optional>

// These give nothing on systems other than glibc, unless AddressSanitizer is on.
namespace Testing {

/// What malloc() has handed out and not got back, in all threads.
std::optional<qint64> heapBytesInUse();

/// How often this thread asks for memory during the work, in any library.
std::optional<qint64> allocationsDuring(const std::function<void()> &work);

} // namespace Testing
