import QtQuick
import QtQuick3D

// One of Qt Quick 3D's shapes, with its size in metres.
Model {
    id: solid

    property vector3d size
    property color color: "#f08a24"

    source: "#Cube"
    scale: size.times(0.01)
    materials: PrincipledMaterial { baseColor: solid.color; roughness: 0.7 }
}
