#pragma once

#include <ClipKit/Global>

#include <QtCore/qobjectdefs.h>

// Files spell these as they are spelt here.
namespace ClipKit {
Q_NAMESPACE_EXPORT(CLIPKIT_CORE_EXPORT)

enum class Interpolation : quint8 { Bezier, Linear, Constant };
Q_ENUM_NS(Interpolation)

/// How a side with neither a handle nor a tangent finds its slope.
enum class HandleMode : quint8 { AutoClamped, Auto, Vector };
Q_ENUM_NS(HandleMode)

/// What a curve does before its first key or after its last.
enum class Extrapolation : quint8 { Hold, Extend, Repeat, RepeatOffset, PingPong };
Q_ENUM_NS(Extrapolation)

enum class ChannelType : quint8 { Number, Vector2D, Vector3D, Vector4D, Quaternion, Color, List };
Q_ENUM_NS(ChannelType)

} // namespace ClipKit
