pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// The last seconds, with the present at the right, and a tick for each of the player's events.
T.Control {
    id: bar

    required property Inspection inspection
    readonly property real pixelsPerSecond: width / inspection.secondsKept

    function rewindTo(x: real) {
        inspection.secondsBack = (width - x) / pixelsPerSecond
    }

    implicitHeight: 24
    Accessible.role: Accessible.Slider
    Accessible.name: qsTr("Rewind")

    background: Rectangle {
        radius: 3
        color: bar.palette.base
        border.color: Qt.alpha(bar.palette.text, 0.25)
        clip: true

        Item {
            x: bar.width - bar.inspection.now * bar.pixelsPerSecond

            Repeater {
                model: bar.inspection.events

                Rectangle {
                    required property var modelData

                    x: modelData.time * bar.pixelsPerSecond - 1
                    y: modelData.marker ? bar.height / 2 : 2
                    width: 2
                    height: bar.height - y - 2
                    color: modelData.marker ? Qt.alpha(bar.palette.text, 0.6) : "#e08a1e"
                }
            }
        }
    }

    Rectangle {
        x: Math.min(bar.width - width, bar.width - bar.inspection.secondsBack * bar.pixelsPerSecond - width / 2)
        width: 4
        height: bar.height
        radius: 2
        color: bar.palette.highlight
    }

    MouseArea {
        anchors.fill: parent
        preventStealing: true
        onPressed: mouse => bar.rewindTo(mouse.x)
        onPositionChanged: mouse => bar.rewindTo(mouse.x)
    }
}
