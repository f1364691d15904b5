import QtQuick
import QtQuick3D

// A lit floor on Qt Quick 3D, in metres.
View3D {
    environment: SceneEnvironment {
        backgroundMode: SceneEnvironment.Color
        clearColor: "#cfe0f2"
        antialiasingMode: SceneEnvironment.MSAA
    }

    DirectionalLight {
        eulerRotation: Qt.vector3d(-50, 30, 0)
        ambientColor: "#808080"
        castsShadow: true
        shadowFactor: 60
        shadowMapFar: 30
        shadowMapQuality: Light.ShadowMapQualityHigh

        // From Qt 6.8 these are distances, whose defaults suit centimetres.
        Component.onCompleted: if ("pcfFactor" in this) Object.assign(this, { pcfFactor: 0.02, shadowBias: 0.05 })
    }
    Model {
        source: "#Rectangle"
        eulerRotation.x: -90
        scale: Qt.vector3d(0.2, 0.1, 1)
        castsShadows: false
        materials: PrincipledMaterial { baseColor: "#b8bcc4"; roughness: 1 }
    }
}
