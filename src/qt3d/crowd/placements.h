#pragma once

#include <ClipKit/Rig>

#include <QtCore/QVariant>

namespace ClipKit::Internal {

/// From what QML or an item model gives, where a scale may be one number and what is left out is
/// the identity. A value of the wrong kind gives NaN.
CLIPKIT_QT3D_EXPORT Placement placementOf(const QVariant &position, const QVariant &rotation,
                                          const QVariant &scale);

} // namespace ClipKit::Internal
