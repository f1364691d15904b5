import QtQuick
import QtQuick.Templates as T

T.Popup {
    id: dialog

    required property T.Control owner
    // A dialog that is not ready takes the input, but cannot be seen.
    property bool ready: true

    anchors.centerIn: parent
    width: Math.min(500, owner.width - 32)
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    padding: 20
    opacity: ready ? 1 : 0
    modal: true
    focus: true
    dim: false
    closePolicy: T.Popup.NoAutoClose
    font: owner.font
    palette.windowText: owner.palette.windowText
    palette.highlight: owner.palette.highlight

    background: Rectangle {
        color: dialog.owner.palette.window
        border.color: Qt.tint(color, Qt.alpha(dialog.owner.palette.windowText, 0.35))
        radius: 5

        Rectangle {
            anchors.centerIn: parent
            width: dialog.owner.width + 2
            height: dialog.owner.height + 2
            z: -1
            color: "#70000000"
        }
    }
}
