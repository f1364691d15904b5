#pragma once

#include "curve/span.h"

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
    /// Take slopes from the function, so that velocity is continuous where it is. Costs more keys.
    bool smooth = false;
    /// The widest gap between samples. Without it a bump far narrower than its span may be missed.
    double resolution = 0;
    qsizetype maximumSpans = MaximumKeyCount;
};

enum class FitStatus : quint8 { Done, TooManySpans, NotFinite };

/// Covers `start` to `end` with few Hermite, linear and constant spans that stay within tolerance.
/// Each is as long as it can be, so spans end at corners; a jump is found to the float.
/// The function is only asked about times that a key can hold, apart from slopes when `smooth`.
CLIPKIT_CORE_EXPORT FitStatus fit(const Function &function, double start, double end,
                                  const FitSettings &settings, const SpanSink &sink);

} // namespace ClipKit::Internal
