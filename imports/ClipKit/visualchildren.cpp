#include "playback/targets/scenelookup.h"

#include <QtQml/QQmlListReference>

namespace ClipKit::Qml {
namespace {

/// What a Repeater makes has a visual parent but no QObject parent.
QObjectList visualChildrenOf(QObject *object)
{
    QObjectList children;
    if (object->inherits("QQuickItem") || object->inherits("QQuick3DObject")) {
        const QQmlListReference list(object, "children");
        for (qsizetype i = 0; i < list.count(); ++i)
            children.append(list.at(i));
    }
    return children;
}

void explainVisualChildren()
{
    Internal::addPartsFunction(visualChildrenOf);
}
Q_CONSTRUCTOR_FUNCTION(explainVisualChildren)

} // namespace
} // namespace ClipKit::Qml
