#include "playback/targets/scenelookup.h"

#include <Qt3DCore/QArmature>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QJoint>
#include <Qt3DCore/QSkeleton>
#include <Qt3DCore/QSkeletonLoader>

namespace ClipKit::Internal {
namespace {

QObjectList partsOfNode(QObject *object)
{
    if (const auto *entity = qobject_cast<Qt3DCore::QEntity *>(object)) {
        const auto components = entity->components();
        return {components.begin(), components.end()};
    }
    if (const auto *joint = qobject_cast<Qt3DCore::QJoint *>(object)) {
        const auto joints = joint->childJoints();
        return {joints.begin(), joints.end()};
    }
    QObject *part = nullptr;
    if (const auto *armature = qobject_cast<Qt3DCore::QArmature *>(object))
        part = armature->skeleton();
    else if (const auto *skeleton = qobject_cast<Qt3DCore::QSkeleton *>(object))
        part = skeleton->rootJoint();
    else if (const auto *loader = qobject_cast<Qt3DCore::QSkeletonLoader *>(object))
        part = loader->rootJoint();
    return part ? QObjectList{part} : QObjectList();
}

void explainQt3DNodes()
{
    addPartsFunction(partsOfNode);
}
Q_CONSTRUCTOR_FUNCTION(explainQt3DNodes)

} // namespace
} // namespace ClipKit::Internal
