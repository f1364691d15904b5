#pragma once

#include "playback/targets/propertyslot.h"

#include <QtCore/QObject>

// Qt Quick's animation classes are private, so they are read through their meta-objects.
namespace ClipKit::Qml {

/// Its objectName, or else its id; it may have neither.
QString quickObjectName(const QObject *object);
QObjectList objectsInList(const QObject *object, const char *listName);

/// `from` or `to` of a PropertyAnimation or a subclass. Not valid where it was left unset.
QVariant endpointOf(const QObject *animation, const char *name);

/// Takes what a PropertyAnimation takes, strings such as "1,2,3" included. Finite values only.
std::optional<ChannelValue> quickValue(const QVariant &variant, ChannelType type);

/// An object of the QML given, which is compiled once for each engine. Null if there is no engine.
std::unique_ptr<QObject> createFromQml(const QObject *neighbour, const char *source);

} // namespace ClipKit::Qml
