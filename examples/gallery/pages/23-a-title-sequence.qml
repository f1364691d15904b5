import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import ClipKit
import "../components"

GalleryPage {
    summary: "Three small clips, nested and staggered into one. "
             + "Scrub it either way, or type another title."

    footer: RowLayout {
        spacing: 10

        Button {
            Layout.margins: 14
            text: player.paused ? "Play" : "Pause"
            onClicked: player.paused = !player.paused
        }
        Slider {
            Layout.fillWidth: true
            to: player.length
            value: player.time
            onMoved: { player.pause(); player.seek(value) }
        }
        Label { text: `${player.time.toFixed(1)} s` }
        TextField {
            id: words
            Layout.margins: 14
            text: "ClipKit"
            maximumLength: 12
        }
    }

    Column {
        anchors.centerIn: parent
        spacing: 16

        Row {
            anchors.horizontalCenter: parent.horizontalCenter
            height: 110

            Repeater {
                id: letters
                model: words.text.split("")

                Label {
                    required property string modelData
                    text: modelData
                    font { pixelSize: 88; bold: true }
                }
            }
        }
        Rectangle {
            id: rule
            anchors.horizontalCenter: parent.horizontalCenter
            height: 4; radius: 2
            color: "#ffc857"
        }
        Item {
            width: 420; height: 40

            Label {
                id: caption
                anchors.horizontalCenter: parent.horizontalCenter
                text: "KEYFRAMES FOR QT"
                font.pixelSize: 20
            }
        }
    }

    Clip {
        id: rise
        NumberChannel {
            name: "y"
            NumberKeyFrame { time: 0; value: 50; easing.type: Easing.OutBack }
            NumberKeyFrame { time: 0.6; value: 0 }
        }
        NumberChannel { name: "opacity"; times: [0, 0.4]; values: [0, 1] }
    }
    Clip {
        id: glow
        ColorChannel {
            name: "color"
            times: [0, 0.25, 0.7]
            values: ["#e4e7ec", "#5b9dff", "#e4e7ec"]
        }
    }
    Clip {
        id: draw
        NumberChannel { name: "width"; times: [0, 0.7]; values: [0, 420] }
    }

    ClipPlayer {
        id: player
        running: true
        loops: ClipPlayer.Infinite

        Clip {
            NestedClip { id: title; clip: rise; targets: letters; stagger: 0.08 }
            NestedClip { id: line; clip: draw; target: rule; at: title.end - 0.4 }
            NestedClip { clip: rise; target: caption; at: line.end - 0.3 }
            NumberChannel {
                target: caption; property: "font.letterSpacing"
                times: [line.end, shine.end]; values: [0, 10]
            }
            NestedClip { id: shine; clip: glow; targets: letters; at: line.end; stagger: 0.1 }

            // The same clips, backwards.
            NestedClip {
                id: exit
                clip: rise; targets: letters; at: shine.end + 1
                playbackRate: -1.5; stagger: -0.05
            }
            NestedClip { clip: draw; target: rule; at: exit.at; playbackRate: -1 }
            NestedClip { clip: rise; target: caption; at: exit.at; playbackRate: -1 }
        }
    }
}
