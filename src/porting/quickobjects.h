#pragma once

#include "playback/targets/propertyslot.h"
#include "playback/targets/scenelookup.h"

#include "porting/portingglobal.h"

#include <QtCore/QObject>
#include <QtCore/QSet>

// Qt Quick's animation classes are private, so they are read through their meta-objects.
namespace ClipKit::Internal {

/// Its objectName, or else its id; it may have neither.
QString quickObjectName(const QObject *object);

/// A name for each object that is not null, made from its own, and none of them taken.
QHash<QObject *, QString> distinctNames(const QObjectList &objects, QSet<QString> taken = {});

/// The channel's name for a property: "Location" for "translation", and most as they are.
QString portedChannelName(const QString &path);

/// The object's class of that name, for a member that a subclass hides. Null if it has none.
const QMetaObject *metaObjectNamed(const QObject *object, const char *className);

/// Qt Quick keeps plain pointers in `target` and `targets`.
void clearDeletedTarget(QObject *element, const QObject *deleted);

/// `from` or `to` of a PropertyAnimation or a subclass. Not valid where it was left unset.
QVariant endpointOf(const QObject *animation, const char *name);

/// Takes what a PropertyAnimation takes, strings such as "1,2,3" included. Finite values only.
std::optional<ChannelValue> quickValue(const QVariant &variant, ChannelType type);

/// Connects the signals that say that one of these properties of an element has changed, or any
/// if none are named. Several are declared without theirs.
CLIPKIT_PORTING_EXPORT void connectChanges(const QObject *element, const QObject *receiver,
                                           const char *slot, const QByteArrayList &names = {});

/// An object of the QML given, which is compiled once for each engine. Null if there is no engine.
std::unique_ptr<QObject> createFromQml(const QObject *neighbour, const char *source);

/// Whether a running group restarts when a member changes. In older Qt only a lone animation does.
CLIPKIT_PORTING_EXPORT bool groupsFollowChanges();

} // namespace ClipKit::Internal
