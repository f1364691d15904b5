import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    summary: "Click to open the case, and again in mid-way to turn the lid round. "
             + "Or scrub it with the slider."

    states: State { name: "open" }
    transitions: Transition {
        to: "open"
        reversible: true
        ClipAnimation { clip: opening; target: product }
    }

    footer: Slider {
        padding: 14
        onMoved: scrubber.time = value * scrubber.length
    }

    Clip {
        id: opening
        NumberChannel { node: "hinge"; name: "rotationX"; times: [0, 2]; values: [0, -110] }
        NumberChannel { node: "gift"; name: "translation.y"; times: [1, 2.5]; values: [0.6, 2] }
    }
    ClipPlayer { id: scrubber; clip: opening; target: product }

    TapHandler { id: tap; onTapped: page.state = page.state ? "" : "open" }
    // It shows itself off until somebody takes over.
    Timer {
        interval: 2500
        repeat: true
        triggeredOnStart: true
        running: tap.tapCount === 0 && scrubber.time === 0
        onTriggered: page.state = page.state ? "" : "open"
    }

    View3D {
        anchors.fill: parent

        World {
            Entity {
                id: product

                Box {
                    transform { translation.y: 0.6; scale3D: Qt.vector3d(4, 1.2, 3) }
                }
                Box { objectName: "gift"; color: "#ffc857"; transform.translation.y: 0.6 }
                Entity {
                    objectName: "hinge"
                    components: Transform { translation: Qt.vector3d(0, 1.2, -1.5) }

                    Box {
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
}
