import QtQuick
import QtQuick3D
import ClipKit.Quick3D
import ClipKit.Editor.App

View3D {
    id: view

    required property Viewport viewport
    readonly property ModelScene shown: ModelScene { viewport: view.viewport; model: mesh; grid: floor }

    enabled: false
    environment: SceneEnvironment { antialiasingMode: SceneEnvironment.MSAA }

    PerspectiveCamera {
        position: view.shown.eye
        rotation: view.shown.aim
        fieldOfView: view.shown.fieldOfView
        clipNear: view.shown.nearest
        clipFar: view.shown.farthest

        DirectionalLight { eulerRotation: Qt.vector3d(-40, -35, 0); ambientColor: "#606060" }
        DirectionalLight { eulerRotation: Qt.vector3d(10, 45, 0); brightness: 0.3 }
    }
    AnimatedModel { id: mesh; pickable: false }
    AnimatedModel { id: floor; pickable: false; scale: Qt.vector3d(1, 1, 1).times(view.shown.gridSpacing) }
}
