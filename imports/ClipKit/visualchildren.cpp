#include "ClipKit/quick/quickobjects.h"
#include "playback/targets/scenelookup.h"

namespace ClipKit::Qml {
namespace {

/// What a Repeater makes has a visual parent but no QObject parent.
QObjectList visualChildrenOf(QObject *object)
{
    const bool isVisual = object->inherits("QQuickItem") || object->inherits("QQuick3DObject");
    return isVisual ? objectsInList(object, "children") : QObjectList();
}

void explainVisualChildren()
{
    Internal::addPartsFunction(visualChildrenOf);
}
Q_CONSTRUCTOR_FUNCTION(explainVisualChildren)

} // namespace
} // namespace ClipKit::Qml
