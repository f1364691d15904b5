// The same character on Qt Quick 3D.
import QtQuick
import QtQuick3D
import ClipKit.Quick3D

Window {
    width: 640; height: 400; visible: true

    View3D {
        anchors.fill: parent

        PerspectiveCamera { y: 1; z: 5; clipNear: 1 }
        DirectionalLight {}
        AnimatedModel {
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
