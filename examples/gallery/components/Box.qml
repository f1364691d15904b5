import QtQuick
import Qt3D.Core
import Qt3D.Extras

// A unit cube. Animators may stand inside it as plain children.
Entity {
    id: box

    property color color: "#5b9dff"
    readonly property Transform transform: Transform {}

    readonly property CuboidMesh mesh: CuboidMesh {}
    readonly property PhongMaterial material: PhongMaterial {
        ambient: Qt.darker(box.color, 3)
        diffuse: box.color
        specular: "#202020"
    }

    components: [transform, mesh, material]
}
