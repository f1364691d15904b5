// A scene with an inline clip. It prints where the cube came to rest.
import QtQuick
import QtQuick.Scene3D
import Qt3D.Core
import Qt3D.Render
import Qt3D.Extras
import ClipKit.Qt3D

Window {
    id: window
    width: 640; height: 400; visible: true

    function report() {
        console.log("ended at", body.translation, Math.round(body.rotationY), paint.diffuse)
        Qt.quit()
    }

    Scene3D {
        anchors.fill: parent
        aspects: ["animation"]

        Entity {
            components: RenderSettings { activeFrameGraph: ForwardRenderer { camera: camera; clearColor: "white" } }
            Camera { id: camera; position: Qt.vector3d(0, 2, 12); viewCenter: Qt.vector3d(0, 1, 0) }

            Entity {
                components: [
                    CuboidMesh {},
                    PhongMaterial { id: paint; ambient: "#404040" },
                    Transform { id: body },
                    ClipAnimator {
                        clip: AnimationClip {
                            Vector3DChannel {
                                name: "Location"
                                Vector3DKeyFrame { time: 0; value: Qt.vector3d(-2, 0, 0) }
                                Vector3DKeyFrame { time: 0.4; value: Qt.vector3d(0, 2, 0); easing.type: Easing.OutBounce }
                                Vector3DKeyFrame { time: 1.2; value: Qt.vector3d(2, 0, 0) }
                            }
                            QuaternionChannel {
                                name: "Rotation"
                                QuaternionKeyFrame { time: 0 }
                                QuaternionKeyFrame { time: 1.2; eulerAngles.y: 120 }
                            }
                            ColorChannel { name: "diffuse"; times: [0, 1.2]; values: ["steelblue", "tomato"] }
                        }
                        running: true
                        onRunningChanged: running => { if (!running) Qt.callLater(window.report) }
                    }
                ]
            }
        }
    }
}
