#pragma once

#include "model/modelsource.h"

namespace ClipKit::Internal {

/// From what QML or an item model gives, where a scale may be one number and what is left out is
/// the identity. A value of the wrong kind gives NaN.
CLIPKIT_MODELS_EXPORT Placement placementOf(const QVariant &position, const QVariant &rotation,
                                            const QVariant &scale);

} // namespace ClipKit::Internal
