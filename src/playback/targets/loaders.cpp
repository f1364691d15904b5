#include "playback/targets/loaders.h"

#include "playback/body/poseholder.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QUrl>

namespace ClipKit::Internal {

namespace {

QMetaProperty propertyOfLoader(const QObject *loader, const char *name)
{
    const QMetaObject *meta = loader->metaObject();
    return meta->property(meta->indexOfProperty(name));
}

const QObject *speakerFor(const QObject *loader)
{
    const auto *holder = loader->property(PoseHolder::StandIn).value<QObject *>();
    return holder ? holder : loader;
}

bool makesNoJoints(const QObject *loader)
{
    return loader->inherits("Qt3DCore::QSkeletonLoader")
        && !loader->property("createJointsEnabled").toBool();
}

} // namespace

bool isLoader(QObject *object)
{
    return object->inherits("Qt3DCore::QSkeletonLoader")
        || object->inherits("Qt3DRender::QSceneLoader") || object->inherits("QQuick3DRuntimeLoader")
        || PoseHolder::of(object) != nullptr;
}

bool isLoading(const QObject *loader)
{
    loader = speakerFor(loader);
    // This one loads as soon as it has a source.
    if (loader->inherits("QQuick3DRuntimeLoader"))
        return loader->property("source").toUrl().isEmpty();
    const QMetaProperty status = propertyOfLoader(loader, "status");
    const QByteArray name = status.enumerator().valueToKey(status.read(loader).toInt());
    // A SkeletonLoader that makes joints never gets Ready.
    return name != "Ready" && name != "Error" && !loader->property("rootJoint").value<QObject *>()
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
        loader = speakerFor(loader);
        for (const char *name : {"status", "source", "rootJoint", "nodeNames"}) {
            // Queued, because the loader is still putting its nodes in place.
            if (const QMetaProperty watched = propertyOfLoader(loader, name);
                watched.hasNotifySignal()) {
                QObject::connect(loader, watched.notifySignal(), receiver,
                                 meta->method(meta->indexOfSlot(slot)),
                                 Qt::ConnectionType(Qt::QueuedConnection | Qt::UniqueConnection));
            }
        }
    }
}

} // namespace ClipKit::Internal
