#include "playback/targets/targetproperty.h"

#include "playback/targets/poseslot.h"

#include <QtCore/QtMath>

#include <array>

namespace ClipKit::Internal {
namespace {

void writeVector(const PropertySlot &slot, QVector3D vector)
{
    slot.write(std::array{vector.x(), vector.y(), vector.z()}, ChannelType::Vector3D);
}

/// Keeps to the scene's own up while the camera is level. A tilted one would roll a later shot that
/// only says where to look.
QVector3D upVectorFor(const QQuaternion &aim, QVector3D found)
{
    constexpr float LargestRoll = 5e-4F; // radians: a few times what fitting may leave
    constexpr float SteepestView = 0.02F;
    const QVector3D own = aim * QVector3D(0, 1, 0);
    for (const QVector3D up : {QVector3D(0, 1, 0), found.normalized()}) {
        const float upright = QVector3D::dotProduct(own, up);
        if (upright > SteepestView
            && std::abs(QVector3D::dotProduct(aim * QVector3D(1, 0, 0), up))
                < LargestRoll * upright)
            return up;
    }
    return own;
}

} // namespace

void TargetProperty::write(std::span<const float> numbers) const
{
    switch (conversion) {
    case Conversion::None:
        slot.write(numbers, type);
        break;
    case Conversion::FirstNumber:
        slot.write(numbers.first(1), ChannelType::Number);
        break;
    case Conversion::Uniform:
        writeVector(slot, {numbers[0], numbers[0], numbers[0]});
        break;
    case Conversion::XAndY: {
        // A handler of the first write may delete this.
        const PropertySlot y = second;
        const std::array yValue{numbers[1]};
        slot.write(numbers.first(1), ChannelType::Number);
        y.write(yValue, ChannelType::Number);
        break;
    }
    case Conversion::DegreesOnZ: {
        const double degrees =
            qRadiansToDegrees(2 * std::atan2(double(numbers[3]), double(numbers[0])));
        slot.write(std::array{float(std::remainder(degrees, 360))}, ChannelType::Number);
        break;
    }
    case Conversion::CameraAim: {
        const QQuaternion aim(numbers[0], numbers[1], numbers[2], numbers[3]);
        const PropertySlot up = second;
        const QVector3D upVector = upVectorFor(aim, cameraUp);
        writeVector(slot, third.read().toVector3D() + aim * QVector3D(0, 0, -viewingDistance));
        writeVector(up, upVector);
        break;
    }
    case Conversion::EulerAngles: {
        std::array<float, 4> rotation{};
        storeEulerAngles({numbers[0], numbers[1], numbers[2]}, rotation.data());
        slot.write(rotation, ChannelType::Quaternion);
        break;
    }
    case Conversion::Spread: {
        const auto kept = spread;
        const QVarLengthArray<float, 64> weights(numbers.begin(), numbers.end());
        for (const auto &[number, weight] : kept->weights)
            weight.write(std::array{weights[qsizetype(number)] * kept->factor},
                         ChannelType::Number);
        break;
    }
    case Conversion::Pose:
        if (slot.object())
            pose->write(numbers);
        break;
    }
}

ChannelValue TargetProperty::read() const
{
    const ChannelValue value = slot.read();
    switch (conversion) {
    case Conversion::None:
        break;
    case Conversion::FirstNumber:
        return QVector3D(1, 1, 1) * float(value[0]);
    case Conversion::Uniform:
        return value[0];
    case Conversion::XAndY:
        return {ChannelType::Vector2D, {value[0], second.read()[0]}};
    case Conversion::DegreesOnZ:
        return QQuaternion::fromAxisAndAngle(0, 0, 1, float(value[0]));
    case Conversion::CameraAim:
        return QQuaternion::fromDirection(third.read().toVector3D() - value.toVector3D(),
                                          second.read().toVector3D());
    case Conversion::EulerAngles:
        return value.toQuaternion().toEulerAngles();
    case Conversion::Spread:
    case Conversion::Pose:
        return {};
    }
    return value;
}

} // namespace ClipKit::Internal
