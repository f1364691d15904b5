import QtQuick
import QtQuick.Controls.Basic
import ClipKit
import "../components"

GalleryPage {
    id: page

    summary: "The types that mix a character's gaits, on a Rectangle. Click it to make it spin."

    footer: Row {
        padding: 14
        spacing: 14

        Label { text: "Energy"; anchors.verticalCenter: parent.verticalCenter }
        Slider { id: energy; value: 0.6 }
        Switch { id: asleep; text: "Asleep" }
        Switch { id: glowing; text: "Glow" }
    }

    component Hop: Clip {
        id: hop

        property real height
        property real seconds

        NumberChannel {
            name: "y"
            NumberKeyFrame { time: 0; value: 0; easing.type: Easing.OutQuad }
            NumberKeyFrame { time: hop.seconds / 2; value: -hop.height; easing.type: Easing.InQuad }
            NumberKeyFrame { time: hop.seconds; value: 0 }
        }
    }

    Item {
        x: parent.width / 2 - 50
        y: parent.height * 0.7

        Rectangle { x: -100; y: 100; width: 300; height: 3; color: "#4a5261" }

        Rectangle {
            id: box

            width: 100
            height: 100
            radius: 22
            color: "#5b9dff"

            TapHandler { onTapped: moods.play("spin") }
        }
    }

    ClipPlayer {
        target: box
        running: true
        layers: ClipLayer {
            weight: glowing.checked ? 1 : 0

            Behavior on weight { NumberAnimation { duration: 400 } }

            Clip {
                ColorChannel {
                    name: "color"
                    ColorKeyFrame { time: 0; value: "#ffb347" }
                    ColorKeyFrame { time: 0.5; value: "#ff5c8a" }
                    ColorKeyFrame { time: 1; value: "#ffb347" }
                }
            }
        }

        ClipStateMachine {
            id: moods

            transitions: ClipTransition { to: "asleep"; duration: 0.8; mode: ClipTransition.Inertial }

            ClipState {
                name: "awake"

                BlendSpace {
                    x: energy.value

                    BlendPoint { x: 0; Hop { height: 15; seconds: 0.4 } }
                    BlendPoint { x: 1; Hop { height: 320; seconds: 1.1 } }
                }
            }
            ClipState {
                name: "asleep"
                when: asleep.checked

                Clip { NumberChannel { name: "scale"; times: [0, 1.5, 3]; values: [1, 0.92, 1] } }
            }
            ClipState {
                name: "spin"

                Clip {
                    NumberChannel { name: "y"; times: [0, 0.4, 0.8]; values: [0, -200, 0] }
                    NumberChannel { name: "rotation"; times: [0, 0.3, 0.8]; values: [0, 200, 0] }
                }
            }
        }
    }
}
