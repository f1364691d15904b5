#include "playback/targets/scenelookup.h"

#include <Qt3DCore/QComponent>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QJoint>

namespace ClipKit::Internal {

namespace {

class Qt3DAdapter : public SceneAdapter
{
    std::optional<QObjectList> membersOf(QObject *object) const override
    {
        const auto asObjects = [](const auto &list) {
            return QObjectList(list.begin(), list.end());
        };
        if (const auto *entity = qobject_cast<Qt3DCore::QEntity *>(object))
            return asObjects(entity->components());
        if (const auto *joint = qobject_cast<Qt3DCore::QJoint *>(object))
            return asObjects(joint->childJoints());
        return {};
    }
};

void registerQt3DAdapter()
{
    static const Qt3DAdapter adapter;
    registerSceneAdapter(&adapter);
}

Q_CONSTRUCTOR_FUNCTION(registerQt3DAdapter)

} // namespace

} // namespace ClipKit::Internal
