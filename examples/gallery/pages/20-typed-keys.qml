import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "Typed channels: one key holds a whole vector, rotation or colour. "
             + "A ClipAnimator plays them."

    View3D {
        anchors.fill: parent

        World {
            Box { id: box }

            ClipAnimator {
                clip: AnimationClip {
                    Vector3DChannel {
                        name: "Location"
                        Vector3DKeyFrame { time: 0; value: Qt.vector3d(-3, 0.5, 0) }
                        Vector3DKeyFrame {
                            time: 0.8; value: Qt.vector3d(2, 4, 0)
                            easing.type: Easing.OutBounce
                        }
                        Vector3DKeyFrame { time: 2.2; value: Qt.vector3d(2, 0.5, 0) }
                        Vector3DKeyFrame { time: 3.2; value: Qt.vector3d(-3, 0.5, 0) }
                    }
                    QuaternionChannel {
                        name: "Rotation"
                        QuaternionKeyFrame { time: 0 }
                        QuaternionKeyFrame {
                            time: 0.8; eulerAngles: Qt.vector3d(0, 0, -90)
                        }
                        QuaternionKeyFrame {
                            time: 2.2; eulerAngles: Qt.vector3d(0, 45, -90)
                        }
                        QuaternionKeyFrame { time: 3.2 }
                    }
                    ColorChannel {
                        name: "color"
                        times: [0, 1.6, 3.2]
                        values: ["#5b9dff", "#ff8a4c", "#5b9dff"]
                    }
                }
                target: box
                loops: ClipAnimator.Infinite
                running: true
            }
        }
    }
}
