import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    summary: "Click to open the case, and again in mid-way to turn the lid round. "
             + "Or scrub it with the slider."

    property bool isOpen

    function toggle(): void {
        isOpen = !isOpen
        player.time = isOpen ? player.length : 0
    }

    footer: Slider {
        id: slider
        padding: 14
        to: player.length
        value: player.time
        onMoved: { demo.stop(); player.time = value }
    }

    ClipPlayer {
        id: player
        target: product

        Behavior on time {
            enabled: !slider.pressed
            SmoothedAnimation { velocity: 1.5; maximumEasingTime: 200 }
        }
        Clip {
            NumberChannel {
                node: "hinge"; name: "rotationX"
                times: [0, 2]; values: [0, -110]
            }
            NumberChannel {
                node: "gift"; name: "translation.y"
                times: [1, 2.5]; values: [0.6, 2]
            }
        }
    }

    // It shows itself off until somebody takes over.
    Timer {
        id: demo
        interval: 1500; repeat: true; running: true; triggeredOnStart: true
        onTriggered: page.toggle()
    }

    View3D {
        anchors.fill: parent

        World {
            Entity {
                id: product

                Box {
                    hasShadow: false
                    transform.translation: Qt.vector3d(0, 0.6, 0)
                    transform.scale3D: Qt.vector3d(4, 1.2, 3)
                }
                Box {
                    hasShadow: false
                    objectName: "gift"; color: "#ffc857"
                    transform.translation: Qt.vector3d(0, 0.6, 0)
                }
                Entity {
                    objectName: "hinge"
                    components: Transform { translation: Qt.vector3d(0, 1.2, -1.5) }

                    Box {
                        hasShadow: false
                        color: "#ff8a4c"
                        transform {
                            translation: Qt.vector3d(0, 0.1, 1.5)
                            scale3D: Qt.vector3d(4, 0.2, 3)
                        }
                    }
                }
            }
        }
    }

    MouseArea { anchors.fill: parent; onClicked: { demo.stop(); page.toggle() } }
}
