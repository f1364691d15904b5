pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.Popup {
    id: sheet

    required property T.Control owner
    required property Commands commands
    readonly property var gestures: [
        [qsTr("Select a key"), qsTr("Click")],
        [qsTr("Select several"), qsTr("Drag a box")],
        [qsTr("Add to the selection"), qsTr("Shift+click or box")],
        [qsTr("Take from the selection"), qsTr("Ctrl+click or box")],
        [qsTr("Select a channel's keys"), qsTr("Double-click its name")],
        [qsTr("Move along one axis"), qsTr("Shift+drag")],
        [qsTr("Reverse snapping"), qsTr("Ctrl+drag")],
        [qsTr("Scale in time"), qsTr("Drag an end of the bar")],
        [qsTr("Break the handles"), qsTr("Alt+drag a handle")],
        [qsTr("Keep a handle's weight"), qsTr("Shift+drag a handle")],
        [qsTr("Add a key at the pointer"), qsTr("Middle-click")],
        [qsTr("Insert a key on a curve"), qsTr("Double-click")],
        [qsTr("Scrub"), qsTr("Drag the ruler")],
        [qsTr("Add or name a marker"), qsTr("Double-click below the ruler")],
        [qsTr("Pan"), qsTr("Middle-drag or Alt+drag")],
        [qsTr("Zoom"), qsTr("Wheel")],
        [qsTr("Zoom time"), qsTr("Ctrl+wheel")],
        [qsTr("Zoom values"), qsTr("Shift+wheel")],
        [qsTr("Menu"), qsTr("Right-click")]
    ]

    anchors.centerIn: parent
    implicitWidth: columns.implicitWidth + leftPadding + rightPadding
    implicitHeight: columns.implicitHeight + topPadding + bottomPadding
    margins: 8
    padding: 18
    focus: true
    modal: true
    font: owner.font
    palette.windowText: owner.palette.windowText

    T.Overlay.modal: Rectangle { color: "#60000000" }
    background: Rectangle {
        color: sheet.owner.palette.window
        border.color: Qt.tint(color, Qt.alpha(sheet.owner.palette.windowText, 0.35))
        radius: 5
    }
    
    Flickable {
        anchors.fill: parent
        contentWidth: columns.implicitWidth
        contentHeight: columns.implicitHeight
        boundsBehavior: Flickable.StopAtBounds
        clip: true

        Row {
            id: columns

            spacing: 36

            Repeater {
                model: [
                    { title: qsTr("Mouse"), rows: sheet.gestures },
                    { title: qsTr("Keyboard"), rows: sheet.commands.all.map(c => [c.text, c.keyText]) }
                ]

                ColumnLayout {
                    id: column

                    required property var modelData

                    spacing: 4

                    EditorLabel { text: column.modelData.title; font.bold: true; bottomPadding: 4 }
                    Repeater {
                        model: column.modelData.rows

                        RowLayout {
                            id: line

                            required property var modelData

                            spacing: 20

                            EditorLabel { text: line.modelData[0]; Layout.fillWidth: true }
                            EditorLabel {
                                text: KeyBindings.gestureText(line.modelData[1])
                                opacity: 0.7
                            }
                        }
                    }
                }
            }
        }
    }
}
