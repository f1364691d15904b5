import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// A pane with a heading, and room for some controls beside that.
T.Page {
    id: panel

    property alias tools: toolRow.data

    // The keyboard should go back to the viewport.
    signal finished

    clip: true
    background: Rectangle { color: panel.palette.base }
    header: T.Pane {
        implicitHeight: heading.implicitHeight + 22
        horizontalPadding: 6
        background: Rectangle { color: panel.palette.window }

        RowLayout {
            id: toolRow

            anchors.fill: parent
            spacing: 2

            EditorLabel {
                id: heading

                Layout.fillWidth: true
                visible: text !== ""
                leftPadding: 2
                text: panel.title
                font.bold: true
                elide: Text.ElideMiddle
            }
        }
    }
}
