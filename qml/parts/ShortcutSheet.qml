pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.Popup {
    id: sheet

    required property T.Control owner
    required property var commands
    // Pairs of what a gesture does and how it is made.
    required property var gestures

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
                    { title: qsTr("Keyboard"), rows: sheet.commands.map(c => [c.text, c.keyText]) }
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
