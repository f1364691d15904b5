#include "ClipKit/Qt3D/animationclipnode.h"

#include <QtQml/qqml.h>

namespace ClipKit::Qml {
namespace {

/// When declaring an object, our AnimationClip wins over the re-exported stock one. In JavaScript
/// Qt 6.4 searches the imports from the other end, where `AnimationClip.Error` would be undefined.
/// So the same type stands at that end too, in a module that the qmldir imports last.
void registerScriptNames()
{
    qmlRegisterType<AnimationClipNode>("ClipKit.Qt3D.ScriptNames", 1, 0, "AnimationClip");
}
Q_CONSTRUCTOR_FUNCTION(registerScriptNames)

} // namespace
} // namespace ClipKit::Qml
