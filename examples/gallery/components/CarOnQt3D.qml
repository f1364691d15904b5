import QtQuick
import QtQuick.Scene3D
import Qt3D.Core
import Qt3D.Input
import Qt3D.Render
import ClipKit.Qt3D

Item {
    id: view

    property color paint
    property real explosion
    property real turn

    Scene3D {
        anchors.fill: parent
        aspects: ["input"]

        World {
            id: world

            camera { position: Qt.vector3d(0, 3.6, 6.6); viewCenter: Qt.vector3d(0, 0.9, 0) }

            Entity { components: InputSettings { } }
            ModelEntity {
                id: car

                source: "../models/car.glb"
                components: [
                    Transform { rotationY: view.turn },
                    ObjectPicker { onClicked: pick => logic.click(car.nodeAt(pick)) }
                ]

                CarLogic { id: logic; car: car; paint: view.paint; explosion: view.explosion }
            }
        }
    }
    PartLabel {
        // qmllint disable type
        readonly property vector3d place:
            world.camera.projectionMatrix.times(world.camera.viewMatrix).times(logic.labelPosition)

        x: view.width * (1 + place.x) / 2
        y: view.height * (1 - place.y) / 2
        text: logic.chosen
    }
}
