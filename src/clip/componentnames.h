#pragma once

#include "clip/channelcomponent.h"
#include "clip/channelvalue.h"

namespace ClipKit::Internal {

/// The upper-case letter of each component in order, such as "WXYZ". Empty for a list.
CLIPKIT_CORE_EXPORT QString componentLetters(ChannelType type);

/// Components called "X", "Y" and so on, or unnamed where the type has no letters to tell apart.
CLIPKIT_CORE_EXPORT QList<ChannelComponent> namedComponents(ChannelType type,
                                                            const QList<QList<KeyFrame>> &keys);

ChannelType inferType(const QString &channelName, const QList<ChannelComponent> &components);

/// In the type's order, or nothing if the names or their number do not suit the type.
std::optional<QList<ChannelComponent>> orderedComponents(ChannelType type,
                                                         const QList<ChannelComponent> &components);

} // namespace ClipKit::Internal
