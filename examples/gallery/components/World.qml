import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras

// A camera, a light and a floor at y = 0.
Entity {
    id: world

    readonly property Camera camera: Camera {
        position: Qt.vector3d(0, 5, 12)
        viewCenter: Qt.vector3d(0, 1.5, 0)
        fieldOfView: 45
    }

    components: RenderSettings {
        activeFrameGraph: ForwardRenderer {
            camera: world.camera
            clearColor: "#252a33"
        }
    }

    Entity {
        components: DirectionalLight {
            worldDirection: Qt.vector3d(-0.4, -1, -0.7)
            intensity: 0.8
        }
    }

    Entity {
        components: [
            PlaneMesh { width: 40; height: 40 },
            PhongMaterial { ambient: "#1d2129"; diffuse: "#2c3340"; specular: "black" }
        ]
    }
}
