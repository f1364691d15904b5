import QtQuick
import Qt3D.Core
import Qt3D.Extras

// A unit cube and its shadow. Animators may stand inside it as plain children.
Entity {
    id: box

    property color color: "#5b9dff"
    property alias hasShadow: shadow.enabled
    readonly property Transform transform: Transform {}

    readonly property CuboidMesh mesh: CuboidMesh {}
    readonly property PhongMaterial material: PhongMaterial {
        ambient: Qt.darker(box.color, 3)
        diffuse: box.color
        specular: "#202020"
    }

    components: [transform, mesh, material]

    // It undoes the cube's own transform, to lie flat on the floor below.
    Entity {
        id: shadow
        // qmllint disable type

        readonly property vector3d at: box.transform.translation
        readonly property Transform flat: Transform {
            translation: Qt.vector3d(shadow.at.x, 0.01, shadow.at.z)
            scale: box.transform.scale / (1 + Math.max(0, shadow.at.y) / 8)
        }

        components: [
            CylinderMesh { radius: 0.7; length: 0.004; slices: 32; rings: 2 },
            PhongMaterial { ambient: "#707070"; diffuse: "#7d8796"; specular: "black" },
            Transform { matrix: box.transform.matrix.inverted().times(shadow.flat.matrix) }
        ]
    }
}
