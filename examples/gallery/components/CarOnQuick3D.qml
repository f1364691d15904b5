import QtQuick
import QtQuick3D
import ClipKit.Quick3D

View3D {
    id: view

    property color paint
    property real explosion
    property real turn

    camera: eye
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: "#cfe0f2"
        antialiasingMode: SceneEnvironment.MSAA
    }

    PerspectiveCamera {
        id: eye

        position: Qt.vector3d(0, 3.6, 6.6)
        eulerRotation.x: -22
        fieldOfView: 45
        clipNear: 1
        clipFar: 30
    }
    DirectionalLight {
        eulerRotation: Qt.vector3d(-50, 30, 0)
        ambientColor: "#808080"
        castsShadow: true
        shadowFactor: 60
        shadowMapFar: 30
        shadowMapQuality: Light.ShadowMapQualityHigh
    }
    Model {
        source: "#Rectangle"
        eulerRotation.x: -90
        scale: Qt.vector3d(0.4, 0.4, 1)
        castsShadows: false
        materials: PrincipledMaterial { baseColor: "#b8bcc4"; roughness: 1 }
    }
    AnimatedModel {
        id: car

        source: "../models/car.glb"
        eulerRotation.y: view.turn

        CarLogic { id: logic; car: car; paint: view.paint; explosion: view.explosion }
    }
    TapHandler {
        onTapped: point => logic.click(car.nodeAt(view.pick(point.position.x, point.position.y)))
    }
    PartLabel {
        readonly property vector3d place: view.camera ? view.mapFrom3DScene(logic.labelPosition) : Qt.vector3d(0, 0, 0)

        x: place.x
        y: place.y
        text: logic.chosen
    }
}
