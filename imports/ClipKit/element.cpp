#include "ClipKit/element.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>

namespace ClipKit::Qml {
namespace {

/// Qt.vector3d() and its kin work only once QtQuick has been imported somewhere. A qmldir's
/// `depends` does not import it, and its `import` would hide Qt3D.Core's Transform.
bool loadQuickValueTypes()
{
    // Naming the class also keeps its library linked, which colour literals need earlier still.
    qRegisterMetaType<QQuickItem *>();
    if (qmlTypeId("QtQuick", 2, 0, "Item") < 0) {
        QQmlEngine engine;
        QQmlComponent(&engine).setData("import QtQuick; QtObject {}", {});
    }
    return true;
}

} // namespace

Element::Element(QObject *parent) : QObject(parent)
{
    [[maybe_unused]] static const bool loaded = loadQuickValueTypes();
}

} // namespace ClipKit::Qml
