#pragma once

#include <ClipKit/Global>

#include <QtCore/QObject>

// Qt 3D's SkeletonLoader and SceneLoader make their nodes some frames after the scene is complete.
// They are known by name, so that this library need not link them.
namespace ClipKit::Internal {

bool isLoader(const QObject *object);
/// Whether this loader is yet to make its nodes.
bool isLoading(const QObject *loader);
/// What to add to the message about a node that is missing beside this loader; mostly nothing.
QString adviceOnLoader(const QObject *loader);

/// Calls a slot such as "remap()", through the event loop, whenever one of them changes status.
CLIPKIT_CORE_EXPORT void callWhenLoaded(const QObjectList &loaders, QObject *receiver,
                                        const char *slot);

} // namespace ClipKit::Internal
