#pragma once

#include "playback/targets/propertyslot.h"

#include <memory>

namespace ClipKit::Internal {

class PoseSlot;

/// Takes one channel's values to the property, or pair of properties, that they stand for.
struct CLIPKIT_CORE_EXPORT TargetProperty
{
    enum class Conversion : quint8 {
        None,
        FirstNumber, // a vector scale on an Item
        Uniform,     // a number scale on a vector
        XAndY,       // a location on an Item: `slot` is x and `second` is y
        DegreesOnZ,  // a quaternion on an Item
        CameraAim,   // a quaternion on a Camera: `slot` is viewCenter, `second` upVector, `third`
                     // position
        EulerAngles, // a vector of angles on a quaternion
        Spread,      // morph weights that are each a property; `slot` is one of them
        Pose,        // a node of a PoseHolder; `slot` has that object, and no property
    };

    struct Spread
    {
        /// Each with the number that it gets.
        QList<std::pair<size_t, PropertySlot>> weights;
        float factor = 1;
    };

    ChannelType type = ChannelType::Number;
    Conversion conversion = Conversion::None;
    PropertySlot slot = {};
    PropertySlot second = {};
    PropertySlot third = {};
    float viewingDistance = 1;
    QVector3D cameraUp = {}; // as it was found
    std::shared_ptr<const Spread> spread = {};
    std::shared_ptr<const PoseSlot> pose = {};

    /// In ChannelValue's order; a quaternion must be normalised. Safe once the object is gone.
    void write(std::span<const float> numbers) const;
    /// The present value as a channel would give it. Empty if the property holds no numbers.
    ChannelValue read() const;
};

} // namespace ClipKit::Internal
