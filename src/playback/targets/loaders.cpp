#include "playback/targets/loaders.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QUrl>

namespace ClipKit::Internal {

namespace {

QMetaProperty statusOfLoader(const QObject *loader)
{
    const QMetaObject *meta = loader->metaObject();
    return meta->property(meta->indexOfProperty("status"));
}

bool makesNoJoints(const QObject *loader)
{
    return loader->inherits("Qt3DCore::QSkeletonLoader")
        && !loader->property("createJointsEnabled").toBool();
}

} // namespace

bool isLoader(const QObject *object)
{
    return object->inherits("Qt3DCore::QSkeletonLoader")
        || object->inherits("Qt3DRender::QSceneLoader");
}

bool isLoading(const QObject *loader)
{
    // Both enums end in Ready and Error.
    const QMetaProperty status = statusOfLoader(loader);
    return status.read(loader).toInt() < status.enumerator().keyToValue("Ready")
        && !loader->property("source").toUrl().isEmpty() && !makesNoJoints(loader);
}

QString adviceOnLoader(const QObject *loader)
{
    return makesNoJoints(loader)
        ? QStringLiteral("; a SkeletonLoader has joints only with createJointsEnabled")
        : QString();
}

void callWhenLoaded(const QObjectList &loaders, QObject *receiver, const char *slot)
{
    const QMetaObject *meta = receiver->metaObject();
    for (const QObject *loader : loaders) {
        // Queued, because a SkeletonLoader is ready a moment before it has its joints.
        QObject::connect(loader, statusOfLoader(loader).notifySignal(), receiver,
                         meta->method(meta->indexOfSlot(slot)),
                         Qt::ConnectionType(Qt::QueuedConnection | Qt::UniqueConnection));
    }
}

} // namespace ClipKit::Internal
