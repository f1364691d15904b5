#pragma once

#include "clip/tracks.h"
#include "curve/rotation.h"

#include <array>

namespace ClipKit::Internal {

/// walk() for several tracks at once: each span has all their parts, and easings are baked.
/// The last span may have no duration. False if extrapolation would take too many keys.
bool walkTogether(const Tracks &tracks, double start, double end, double tolerance,
                  const SpanSink &sink);

/// By degrees, about x, y or z.
Rotation turnAbout(int axis, double degrees);

/// The axes that Euler angles turn about, in the order applied: 0 is x.
using EulerOrder = std::array<int, 3>;
/// Unity's default, and QQuaternion::fromEulerAngles().
constexpr EulerOrder ZxyOrder{2, 0, 1};

/// The four components of a quaternion that follows three tracks of degrees within `tolerance`
/// radians. `reserve` hears of the likely number of keys before they are made, and may refuse.
QList<ChannelComponent> rotationFromEuler(const Tracks &degrees, EulerOrder order, double start,
                                          double end, double tolerance,
                                          const std::function<void(double keyCount)> &reserve);

/// The same curves from time 0 on, for formats that allow earlier keys. The keys must be sorted.
Channel withoutNegativeTimes(const Channel &channel);

} // namespace ClipKit::Internal
