#pragma once

#include "curve/keyframe.h"

#include <QtCore/QString>

namespace ClipKit::Internal {

/// What makes a key unusable, or a null string.
CLIPKIT_CORE_EXPORT QString faultOf(const KeyFrame &key);
CLIPKIT_CORE_EXPORT QString faultOf(const QEasingCurve &easing);

/// Why `seconds` cannot be a time in a clip, as in "is negative (-1)", or a null string.
CLIPKIT_CORE_EXPORT QString faultOfTime(double seconds);

} // namespace ClipKit::Internal
