#pragma once

#include "clip/tolerance.h"
#include "curve/global.h"

#include <QtCore/QStringList>

#include <optional>

namespace ClipKit::Internal {

/// Keys are floats, which hold about seven digits. This is the first number that needs more.
struct RoundingLoss
{
    qsizetype component;
    qsizetype key;
    /// For a value it ends with what to take away, so that " from …" can follow.
    QString cause;
};

/// Among the numbers of a channel's components, where NaN is no key.
CLIPKIT_CORE_EXPORT std::optional<RoundingLoss>
roundingLossOf(const QList<QList<double>> &components, Tolerance tolerance);

/// A time may be off by a tenth of the gap to the one before.
CLIPKIT_CORE_EXPORT std::optional<RoundingLoss> roundingLossOfTimes(const QList<double> &times);

} // namespace ClipKit::Internal
