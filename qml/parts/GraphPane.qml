import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// The painted view, and what floats above it: the playhead, tooltips, menus and the marker's name.
CurveView {
    id: view

    required property T.Control owner
    required property var commands // a Commands; command.h says why it is not typed so
    required property KeyInspector inspector

    clip: true
    font: owner.font
    baseColor: owner.palette.base
    windowColor: owner.palette.window
    textColor: owner.palette.text
    highlightColor: owner.palette.highlight
    Accessible.role: Accessible.Chart
    Accessible.name: dopeSheet ? qsTr("Dope sheet") : qsTr("Curves")

    onKeyMenuRequested: point => keyMenu.popup(point)
    onMarkerMenuRequested: (point, marker, time) => {
        markerMenu.marker = marker
        markerMenu.time = time
        markerMenu.popup(point)
    }
    onMarkerNameRequested: marker => markerName.edit(marker)

    Rectangle {
        x: Math.floor(view.playheadX)
        y: view.rulerHeight - 7
        width: 1
        height: view.height - y
        visible: x >= view.plot.x
        color: view.highlightColor

        Rectangle {
            x: -4
            width: 9
            height: 9
            rotation: 45
            antialiasing: true
            color: view.highlightColor
        }
    }

    EditorLabel {
        anchors.centerIn: parent
        visible: view.empty
        opacity: 0.6
        text: qsTr("No curves to show")
    }

    EditorField {
        id: markerName

        property int marker

        function edit(index: int) {
            const rect = view.markerRect(index)
            marker = index
            value = view.markerName(index)
            x = Math.max(0, Math.min(rect.x + 12, view.width - width))
            y = Math.round(rect.y + (rect.height - height) / 2)
            forceActiveFocus()
        }

        objectName: "markerName"
        width: 2 * implicitWidth
        visible: activeFocus
        onEntered: input => view.commands.document.renameMarker(marker, input)
        onFinished: view.forceActiveFocus()
    }

    EditorToolTip {
        owner: view.owner
        x: view.hintPoint.x + 12
        y: view.hintPoint.y + 16
        text: view.hint
        visible: view.hint !== ""
    }

    KeyMenu {
        id: keyMenu

        owner: view.owner
        commands: view.commands
        inspector: view.inspector
        // A menu does not hand the focus back by itself.
        onClosed: view.forceActiveFocus()
    }

    EditorMenu {
        id: markerMenu

        property int marker
        property real time

        owner: view.owner
        onClosed: if (!markerName.activeFocus) view.forceActiveFocus()

        EditorMenuItem {
            text: qsTr("Add Marker Here")
            onTriggered: {
                markerMenu.close()
                view.addMarker(markerMenu.time)
            }
        }
        EditorMenuItem {
            text: qsTr("Rename Marker")
            enabled: markerMenu.marker >= 0
            onTriggered: {
                markerMenu.close()
                markerName.edit(markerMenu.marker)
            }
        }
        EditorMenuItem {
            text: qsTr("Delete Marker")
            enabled: markerMenu.marker >= 0
            onTriggered: view.commands.document.removeMarker(markerMenu.marker)
        }
        EditorSeparator {}
        EditorMenuItem {
            text: qsTr("End Clip Here")
            onTriggered: view.commands.document.length = markerMenu.time
        }
        EditorMenuItem {
            text: qsTr("End Clip at Last Key")
            onTriggered: view.commands.document.resetLength()
        }
    }
}
