#pragma once

/// Has main() print, after the run, the CPU time of one benchmark over that of another.
/// With repetitions, the fastest of each counts. Call it at namespace scope:
///
///     const bool scales = reportRatio("lower/1000000", "lower/100000", "at most 12");
bool reportRatio(const char *numerator, const char *denominator, const char *target) noexcept;
