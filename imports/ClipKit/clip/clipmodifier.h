#pragma once

#include "ClipKit/element.h"
#include "clip/animationclip.h"

namespace ClipKit::Qml {

/// Anything that can stand among a clip's `modifiers`.
class CLIPKIT_QML_EXPORT ClipModifier : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using Element::Element;

    /// Gets a valid clip. It may append channels, but must keep those it got in their order.
    virtual Result<AnimationClip> apply(const AnimationClip &clip) const = 0;
};

} // namespace ClipKit::Qml
