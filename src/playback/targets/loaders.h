#pragma once

#include <ClipKit/Global>

#include <QtCore/QObject>

// What makes its nodes from a file, maybe long after the scene is complete: Qt 3D's SkeletonLoader
// and SceneLoader, Qt Quick 3D's RuntimeLoader, and a PoseHolder.
namespace ClipKit::Internal {

bool isLoader(QObject *object);
/// Whether this loader is yet to make its nodes.
bool isLoading(const QObject *loader);
/// What to add to the message about a node that is missing beside this loader; mostly nothing.
QString adviceOnLoader(const QObject *loader);

/// Calls a slot such as "remap()", through the event loop, whenever one of them may have new nodes.
CLIPKIT_CORE_EXPORT void callWhenLoaded(const QObjectList &loaders, QObject *receiver,
                                        const char *slot);

} // namespace ClipKit::Internal
