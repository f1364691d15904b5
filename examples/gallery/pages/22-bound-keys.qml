import QtQuick.Controls.Basic
import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "Every property is bindable. Drag the slider while the clip plays."

    footer: Slider { id: peak; from: 1; to: 5; value: 3; padding: 14 }

    View3D {
        anchors.fill: parent

        World {
            Box { id: box; color: "#ffc857" }

            ClipAnimator {
                clip: AnimationClip {
                    NumberChannel {
                        name: "translation.y"
                        NumberKeyFrame {
                            time: 0; value: 0.5
                            easing.type: Easing.OutQuad
                        }
                        NumberKeyFrame {
                            time: 0.5; value: peak.value
                            easing.type: Easing.InQuad
                        }
                        NumberKeyFrame { time: 1; value: 0.5 }
                    }
                    Vector3DChannel {
                        name: "Scale"
                        times: [0, 0.2, 0.85, 1]
                        values: [[1.3, 0.7, 1.3], [0.9, 1.2, 0.9],
                                 [1, 1, 1], [1.3, 0.7, 1.3]]
                    }
                }
                target: box
                loops: ClipAnimator.Infinite
                running: true
            }
        }
    }
}
