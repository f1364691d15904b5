pragma ComponentBehavior: Bound

import QtQuick.Controls.Basic
import QtQuick.Layouts
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "A camera flies a closed spline at constant speed and leans into "
             + "its turns. The trail below it is drawn from the same clip."

    footer: RowLayout {
        Label { text: "Banking"; padding: 14 }
        Slider { id: lean; to: 2; value: 1; Layout.fillWidth: true }
        Label { text: "Look ahead" }
        Slider { id: ahead; to: 6; value: 3; Layout.fillWidth: true }
        Switch { id: riding; text: "Ride"; checked: true }
    }

    View3D {
        anchors.fill: parent

        World {
            id: world

            camera.fieldOfView: 75

            ClipAnimator {
                clip: AnimationClip {
                    id: flight

                    FollowPath {
                        points: [[0, 2, 12], [9, 3, 10], [13, 5, 0], [7, 3, -5],
                                 [6, 2, -13], [-4, 4, -12], [-3, 2.5, -2],
                                 [-12, 2, 1], [-10, 3, 10]]
                        closed: true
                        endTime: 16
                        banking: lean.value
                        lookAhead: ahead.value
                    }
                }
                target: riding.checked ? world.camera : glider
                loops: ClipAnimator.Infinite
                running: true
            }

            Box {
                id: glider

                enabled: !riding.checked
                color: "#ff8a4c"
                transform.scale3D: Qt.vector3d(3, 0.2, 1)
            }

            // From outside, the camera orbits the middle.
            ClipAnimator {
                clip: AnimationClip {
                    FollowPath {
                        points: [[0, 18, 22], [22, 18, 0],
                                 [0, 18, -22], [-22, 18, 0]]
                        closed: true
                        endTime: 90
                        lookAt: Qt.vector3d(0, 0, 0)
                    }
                }
                target: riding.checked ? stand : world.camera
                loops: ClipAnimator.Infinite
                running: true
            }
            Transform { id: stand }

            NodeInstantiator {
                model: flight.status === AnimationClip.Ready ? 120 : 0

                Box {
                    required property int index

                    color: "#ffc857"
                    transform.translation: flight.valueAt("Location", 16 * index / 120)
                                                 .minus(Qt.vector3d(0, 1, 0))
                    transform.scale: 0.14
                }
            }

            NodeInstantiator {
                model: [[7, 4], [1, -8], [-6, 6], [12, -8], [-9, -6], [2, 2], [15, 11],
                        [-16, 8], [18, 2], [17, -6], [12, -16], [0, -18], [-9, -16],
                        [-17, -3], [-12, 16], [6, 17]]

                Box {
                    required property var modelData

                    transform.translation: Qt.vector3d(modelData[0], 2, modelData[1])
                    transform.scale3D: Qt.vector3d(1.5, 4, 1.5)
                }
            }
        }
    }
}
