#pragma once

#include "clip/channelkey.h"
#include "formats/clipfile.h"

#include <QtCore/QByteArrayList>

namespace ClipKit::Internal {

/// A number, or a call such as `Qt.vector3d(1, 2, 3)`; a colour by name where that is exact.
CLIPKIT_FORMATS_EXPORT QByteArray qmlValue(const ChannelValue &value);
/// Its numbers with commas between.
CLIPKIT_FORMATS_EXPORT QByteArray qmlNumbers(const ChannelValue &value);

/// The bindings of a typed key, and of a component's key, with defaults left out.
CLIPKIT_FORMATS_EXPORT QByteArrayList qmlBindings(const ChannelKey &key);
CLIPKIT_FORMATS_EXPORT QByteArrayList qmlBindings(const KeyFrame &key);

} // namespace ClipKit::Internal
