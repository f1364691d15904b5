import QtQuick
import QtQuick.Controls.Basic
import ClipKit.Qt3D
import "../components"

GalleryPage {
    component Hop: SequentialAnimation {
        id: hop

        required property Box box

        running: true
        loops: Animation.Infinite

        ParallelAnimation {
            NumberAnimation {
                target: hop.box.transform; property: "translation.y"
                from: 0.5; to: 4; duration: 600
                easing.type: Easing.OutQuad
            }
            RotationAnimation {
                target: hop.box.transform; property: "rotationY"
                from: 0; to: 180; duration: 600
            }
            ColorAnimation {
                target: hop.box; property: "color"
                from: "#5b9dff"; to: "#ffc857"; duration: 600
            }
        }
        NumberAnimation {
            target: hop.box.transform; property: "translation.y"
            to: 0.5; duration: 1000
            easing.type: Easing.OutBounce
        }
        PauseAnimation { duration: 300 }
    }

    summary: "One SequentialAnimation: run by Qt Quick on the left, "
             + "and pasted into a QuickClipAnimator on the right."

    footer: Row {
        padding: 14
        spacing: 8

        Button {
            text: port.paused ? "Resume" : "Pause"
            onClicked: original.paused = port.paused = !port.paused
        }
        Button {
            text: "Restart"
            onClicked: { original.restart(); port.restart() }
        }
    }

    View3D {
        anchors.fill: parent

        World {
            Box { id: left; transform.translation: Qt.vector3d(-2, 0, 0) }
            Box { id: right; transform.translation: Qt.vector3d(2, 0, 0) }

            Hop { id: original; box: left }

            QuickClipAnimator {
                id: port

                Hop { box: right }
            }
        }
    }
}
