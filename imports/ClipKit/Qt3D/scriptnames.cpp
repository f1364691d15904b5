#include "ClipKit/Qt3D/animationclipnode.h"

#include <QtQml/qqml.h>

namespace ClipKit::Qml {
namespace {

/// When declaring an object, our AnimationClip wins over the re-exported stock one. In JavaScript
/// Qt searches the imports from the other end, where `AnimationClip.Error` would be undefined.
/// So the same type stands at that end too, in a module of its own. Qt 6.4 needs that imported
/// last, and Qt 6.7 first.
void registerScriptNames()
{
    qmlRegisterType<AnimationClipNode>("ClipKit.Qt3D.ScriptNames", 1, 0, "AnimationClip");
}
Q_CONSTRUCTOR_FUNCTION(registerScriptNames)

} // namespace
} // namespace ClipKit::Qml
