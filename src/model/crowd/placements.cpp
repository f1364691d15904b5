#include "model/crowd/placements.h"

#include <ClipKit/ChannelValue>

namespace ClipKit::Internal {
namespace {

ChannelValue numbersIn(QVariant value, ChannelType type, const ChannelValue &fallback)
{
    if (!value.isValid())
        return fallback;
    // A ListModel keeps a vector or a quaternion as a map of its members.
    if (const QVariantMap members = value.toMap(); !members.isEmpty()) {
        QVariantList list{members["x"], members["y"], members["z"]};
        if (type == ChannelType::Quaternion)
            list.prepend(members["scalar"]);
        value = list;
    }
    const double none = qQNaN();
    return ChannelValue::fromVariant(value, type)
        .value_or(ChannelValue(type, {none, none, none, none}));
}

} // namespace

Placement placementOf(const QVariant &position, const QVariant &rotation, const QVariant &scale)
{
    const auto uniform = ChannelValue::fromVariant(scale, ChannelType::Number);
    return {numbersIn(position, ChannelType::Vector3D, QVector3D()).toVector3D(),
            numbersIn(rotation, ChannelType::Quaternion, QQuaternion()).toQuaternion(),
            uniform ? QVector3D(1, 1, 1) * float(uniform->toNumber())
                    : numbersIn(scale, ChannelType::Vector3D, QVector3D(1, 1, 1)).toVector3D()};
}

} // namespace ClipKit::Internal
