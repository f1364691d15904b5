import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import ClipKit

// One clip on several plain Qt Quick items. Nothing here needs Qt 3D.
ApplicationWindow {
    id: window

    property int landings

    width: 640
    height: 420
    visible: true
    title: "ClipKit in plain Qt Quick"

    footer: Pane {
        RowLayout {
            anchors.fill: parent

            Button {
                text: player.paused ? "Resume" : "Pause"
                onClicked: player.paused = !player.paused
            }
            Button { text: "Reverse"; onClicked: player.playbackRate *= -1 }
            Slider {
                Layout.fillWidth: true
                to: player.length
                value: player.time
                onMoved: player.seek(value)
            }
            Label { text: `Landings: ${window.landings}` }
        }
    }

    Rectangle {
        id: stage

        anchors.fill: parent
        color: "#252a33"

        Rectangle { y: 300; width: stage.width; height: stage.height - y; color: "#343a46" }
        Rectangle { objectName: "shadow"; y: 304; width: 60; height: 8; radius: 4; color: "#14161b" }
        Rectangle { objectName: "tile"; width: 60; height: 60; radius: 12 }
    }

    ClipPlayer {
        id: player

        target: stage
        loops: ClipPlayer.Infinite
        pingPong: true
        running: true
        onMarkerReached: window.landings++

        Clip {
            markers: [
                ClipMarker { name: "landing"; time: 0 },
                ClipMarker { name: "landing"; time: 1 },
                ClipMarker { name: "landing"; time: 2 }
            ]

            NumberChannel { node: "tile"; name: "x"; times: [0, 2]; values: [40, stage.width - 100] }
            NumberChannel { node: "shadow"; name: "x"; times: [0, 2]; values: [40, stage.width - 100] }
            NumberChannel {
                node: "tile"; name: "y"
                postExtrapolation: Channel.Repeat
                NumberKeyFrame { time: 0; value: 240; easing.type: Easing.OutQuad }
                NumberKeyFrame { time: 0.5; value: 60; easing.type: Easing.InQuad }
                NumberKeyFrame { time: 1; value: 240 }
            }
            NumberChannel { node: "tile"; name: "rotation"; times: [0, 1, 2]; values: [0, 180, 360] }
            NumberChannel {
                node: "shadow"; name: "scale"
                postExtrapolation: Channel.PingPong
                times: [0, 0.5]; values: [1, 0.4]
            }
            ColorChannel {
                node: "tile"; name: "color"
                ColorKeyFrame { time: 0; value: "#5b9dff" }
                ColorKeyFrame { time: 2; value: "#ffc857" }
            }
        }
    }
}
