#pragma once

#include "curve/span.h"

#include <optional>
#include <span>

namespace ClipKit::Internal {

/// The most keys that fitting, unrolling or lowering makes for one component.
constexpr qsizetype MaximumKeyCount = 10'000'000;

using Function = std::function<Numbers(double time)>;

struct FitSettings
{
    /// In the function's own units, or radians for a rotation.
    double tolerance = 0;
    /// The function gives quaternions, of either sign.
    bool rotation = false;
    /// Straight lines (slerps, for a rotation) and steps alone.
    bool linearOnly = false;
    /// Take slopes from the function, so that velocity is continuous where it is. Costs more keys.
    bool smooth = false;
    /// The widest gap between samples. Without it a bump far narrower than its span may be missed.
    double resolution = 0;
    /// Sorted times that are always checked, such as the keys of the curve being reduced.
    std::span<const double> probes = {};
    qsizetype maximumSpans = MaximumKeyCount;
};

enum class FitStatus : quint8 { Done, TooManySpans, NotFinite };

/// Covers `start` to `end` with few Hermite, linear and constant spans that stay within tolerance.
/// Each is as long as it can be, so spans end at corners; a jump is found to the float.
/// The function is only asked about times that a key can hold, apart from slopes when `smooth`.
CLIPKIT_CORE_EXPORT FitStatus fit(const Function &function, double start, double end,
                                  const FitSettings &settings, const SpanSink &sink);

/// The one span that covers `start` to `end`, which must be key times, if there is one.
std::optional<Span> fitSpan(const Function &function, double start, double end,
                            const FitSettings &settings);

} // namespace ClipKit::Internal
