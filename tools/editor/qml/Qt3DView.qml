import QtQuick.Scene3D
import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras
import ClipKit.Qt3D
import ClipKit.Editor.App

Scene3D {
    id: view

    required property Viewport viewport
    readonly property ModelScene shown: ModelScene { viewport: view.viewport; model: mesh; grid: floor }

    cameraAspectRatioMode: Scene3D.UserAspectRatio
    multisample: true
    enabled: false

    Entity {
        components: RenderSettings {
            renderPolicy: RenderSettings.OnDemand
            activeFrameGraph: ForwardRenderer { camera: eye; clearColor: "#2b2f37" }
        }

        // No Camera: it takes lengths under 1e-5 for nothing, and cannot look straight down.
        Entity {
            id: eye

            components: [
                CameraLens {
                    fieldOfView: view.shown.fieldOfView
                    aspectRatio: view.width / Math.max(1, view.height)
                    nearPlane: view.shown.nearest
                    farPlane: view.shown.farthest
                },
                // Far out, a unit direction would be rounded.
                Transform { translation: view.shown.eye; rotation: view.shown.aim; scale: view.shown.distance }
            ]
        }
        ModelEntity { id: mesh }
        ModelEntity { id: floor; components: Transform { scale: view.shown.gridSpacing } }
    }
}
