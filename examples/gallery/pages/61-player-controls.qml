import QtQuick
import QtQuick.Controls.Basic
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    property string lastMarker: "none yet"

    summary: "Pause, reverse and scrub; fade between two clips; lay a wobble on top. "
             + `Last marker: ${lastMarker}.`

    footer: Grid {
        columns: 3
        padding: 14
        spacing: 10

        Button {
            text: player.paused ? "Resume" : "Pause"
            onClicked: player.paused = !player.paused
        }
        Label { text: "Time"; padding: 10 }
        Slider { to: player.length; value: player.time; onMoved: player.seek(value) }

        Button { text: "Restart"; onClicked: player.restart() }
        Label { text: `Rate ${rate.value.toFixed(1)}`; padding: 10 }
        Slider { id: rate; from: -2; to: 2; value: 1 }

        Switch { id: hopping; text: "Hop" }
        Label { text: "Wobble"; padding: 10 }
        Slider { id: weight; value: 0.5 }
    }

    View3D {
        anchors.fill: parent

        World { Box { id: box; color: "#9ad07f" } }
    }

    ClipPlayer {
        id: player

        target: box
        clip: hopping.checked ? hop : patrol
        crossFade: 0.6
        additiveClip: wobble
        additiveWeight: weight.value
        playbackRate: rate.value
        loops: ClipPlayer.Infinite
        running: true
        onMarkerReached: name => page.lastMarker = name
    }

    Clip {
        id: patrol
        markers: [
            ClipMarker { name: "left"; time: 0 },
            ClipMarker { name: "right"; time: 2 }
        ]
        Vector3DChannel {
            name: "Location"
            times: [0, 2, 4]
            values: [[-3, 0.7, 0], [3, 0.7, 0], [-3, 0.7, 0]]
        }
    }
    Clip {
        id: hop
        markers: ClipMarker { name: "top"; time: 0.5 }
        Vector3DChannel {
            name: "Location"
            times: [0, 0.5, 1]
            values: [[0, 0.7, 2], [0, 3, 2], [0, 0.7, 2]]
        }
    }
    Clip {
        id: wobble
        QuaternionChannel {
            name: "Rotation"
            QuaternionKeyFrame { time: 0; eulerAngles: Qt.vector3d(0, 0, -25) }
            QuaternionKeyFrame { time: 0.2; eulerAngles: Qt.vector3d(0, 0, 25) }
            QuaternionKeyFrame { time: 0.4; eulerAngles: Qt.vector3d(0, 0, -25) }
        }
    }
}
