import QtQuick.Controls.Basic
import QtQuick.Layouts
import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "Seamless noise on a camera that has a single key: a hand-held drift, "
             + "and a fading jolt when the box lands."

    footer: GridLayout {
        columns: 4
        rowSpacing: 0

        Label { text: "Drift " + drift.value.toFixed(1) + "°"; padding: 14 }
        Slider { id: drift; to: 5; value: 1.5; Layout.fillWidth: true }
        Label { text: "Frequency " + rate.value.toFixed(1) + " Hz" }
        Slider { id: rate; from: 0.2; to: 4; value: 0.5; Layout.fillWidth: true }
        Label { text: "Jolt " + jolt.value.toFixed(2); padding: 14 }
        Slider { id: jolt; to: 1; value: 0.4; Layout.fillWidth: true }
        Label { text: "Octaves " + detail.value }
        Slider {
            id: detail; from: 1; to: 4; stepSize: 1; value: 3
            Layout.fillWidth: true
        }
    }

    View3D {
        anchors.fill: parent

        World {
            id: world

            Box { id: box; color: "#ff8a4c" }
            Box { transform.translation: Qt.vector3d(-3, 0.5, -1) }
            Box { transform.translation: Qt.vector3d(3, 0.5, 1) }

            ClipAnimator {
                clip: AnimationClip {
                    length: 4

                    Vector3DChannel {
                        name: "Location"
                        times: [0]; values: [[0, 3.5, 13]]
                    }
                    QuaternionChannel {
                        name: "Rotation"
                        QuaternionKeyFrame { eulerAngles: Qt.vector3d(-8, 0, 0) }
                    }
                    NumberChannel {
                        target: box.transform; property: "translation.y"
                        NumberKeyFrame { value: 4; easing.type: Easing.InQuad }
                        NumberKeyFrame { time: 0.6; value: 0.5 }
                        NumberKeyFrame { time: 2.5; value: 0.5 }
                        NumberKeyFrame { time: 4; value: 4 }
                    }

                    modifiers: [
                        NoiseModifier {
                            channel: "Rotation"
                            amplitude: drift.value
                            frequency: rate.value
                            octaves: detail.value
                            seamless: true
                        },
                        NoiseModifier {
                            channel: "Location"
                            amplitude: Qt.vector3d(jolt.value / 2, jolt.value, 0)
                            frequency: 9
                            octaves: 2
                            startTime: 0.6; endTime: 1.6; fadeOut: 1
                        }
                    ]
                }
                target: world.camera
                loops: ClipAnimator.Infinite
                running: true
            }
        }
    }
}
