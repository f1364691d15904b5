#pragma once

#include "ClipKit/element.h"
#include "clip/animationclip.h"

#include <functional>

namespace ClipKit::Qml {

/// Anything that can stand among a clip's `modifiers`.
class CLIPKIT_QML_EXPORT ClipModifier : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using Element::Element;

    /// Gets a valid clip, on any thread. It may append channels, but must keep those it got in
    /// their order.
    using Work = std::function<Result<AnimationClip>(const AnimationClip &)>;

    /// With a copy of the present settings.
    virtual Work work() const = 0;
};

} // namespace ClipKit::Qml
