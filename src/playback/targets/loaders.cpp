#include "playback/targets/loaders.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QUrl>

namespace ClipKit::Internal {

namespace {

QMetaProperty propertyOfLoader(const QObject *loader, const char *name)
{
    const QMetaObject *meta = loader->metaObject();
    return meta->property(meta->indexOfProperty(name));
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
    // Both enums end in Ready and Error, but a SkeletonLoader that makes joints never gets Ready.
    const QMetaProperty status = propertyOfLoader(loader, "status");
    return status.read(loader).toInt() < status.enumerator().keyToValue("Ready")
        && !loader->property("rootJoint").value<QObject *>()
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
        for (const char *name : {"status", "rootJoint"}) {
            // Queued, because the loader is still putting its nodes in place.
            if (const QMetaProperty watched = propertyOfLoader(loader, name); watched.isValid()) {
                QObject::connect(loader, watched.notifySignal(), receiver,
                                 meta->method(meta->indexOfSlot(slot)),
                                 Qt::ConnectionType(Qt::QueuedConnection | Qt::UniqueConnection));
            }
        }
    }
}

} // namespace ClipKit::Internal
