// A Qt Quick animation, pasted into a Qt 3D scene. It prints where the ball came to rest.
import QtQuick
import QtQuick.Scene3D
import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras
import ClipKit.Qt3D

Window {
    width: 640; height: 400; visible: true

    Scene3D {
        anchors.fill: parent
        aspects: ["animation"]

        Entity {
            components: RenderSettings { activeFrameGraph: ForwardRenderer { camera: camera; clearColor: "white" } }
            Camera { id: camera; position: Qt.vector3d(0, 2, 12); viewCenter: Qt.vector3d(0, 1, 0) }

            Entity {
                components: [SphereMesh {}, PhongMaterial { diffuse: "orange" }, Transform { id: body }]

                QuickClipAnimator {
                    ParallelAnimation {
                        running: true
                        onFinished: { console.log("ended at", body.translation); Qt.quit() }
                        NumberAnimation { target: body; property: "translation.x"; from: -3; to: 3; duration: 1000 }
                        SequentialAnimation {
                            NumberAnimation { target: body; property: "translation.y"; to: 3; duration: 400; easing.type: Easing.OutQuad }
                            NumberAnimation { target: body; property: "translation.y"; to: 1; duration: 600; easing.type: Easing.OutBounce }
                        }
                    }
                }
            }
        }
    }
}
