// A character that walks for a while. It prints where the left hand came to rest, in millimetres.
import QtQuick
import QtQuick.Scene3D
import Qt3D.Render
import Qt3D.Extras
import ClipKit.Qt3D

Window {
    width: 640; height: 400; visible: true

    Scene3D {
        anchors.fill: parent

        Entity {
            components: RenderSettings { activeFrameGraph: ForwardRenderer { camera: camera; clearColor: "white" } }
            Camera { id: camera; position: Qt.vector3d(0, 1, 5); viewCenter: Qt.vector3d(0, 0.8, 0) }

            ModelEntity {
                id: pip
                source: "../../../../examples/models/pip.glb"

                ClipPlayer {
                    target: pip
                    clip: pip.clip("WalkForward")
                    running: true
                    onTimeChanged: {
                        if (!running || time < 0.7)
                            return
                        running = false
                        time = 11 / 15
                        const hand = pip.positionOf("hand.l").times(1000)
                        console.log("ended at", Math.round(hand.x), Math.round(hand.y), Math.round(hand.z))
                        Qt.quit()
                    }
                }
            }
        }
    }
}
