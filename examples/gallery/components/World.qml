import QtQuick
import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras

// A camera, daylight and a tiled floor at y = 0.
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
            clearColor: "#cfe0f2"
        }
    }

    Entity {
        components: DirectionalLight {
            worldDirection: Qt.vector3d(-0.4, -1, -0.7)
            intensity: 0.8
        }
    }

    Entity {
        components: DirectionalLight {
            worldDirection: Qt.vector3d(0.8, -0.2, -0.3)
            intensity: 0.3
        }
    }

    Entity {
        components: [
            PlaneMesh { width: 40; height: 40 },
            DiffuseMapMaterial {
                ambient: "#606060"
                specular: "black"
                textureScale: 10
                diffuse: TextureLoader {
                    source: Qt.resolvedUrl("tiles.png")
                    wrapMode { x: WrapMode.Repeat; y: WrapMode.Repeat }
                    generateMipMaps: true
                    minificationFilter: Texture.LinearMipMapLinear
                }
            }
        ]
    }
}
