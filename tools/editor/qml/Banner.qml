import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl

// A warning that does not stop the work.
EditorLabel {
    id: banner

    property bool dismissible

    signal dismissed

    Layout.fillWidth: true
    visible: text !== ""
    padding: 8
    rightPadding: dismissible ? close.width + 12 : padding
    wrapMode: Text.Wrap
    maximumLineCount: 6
    elide: Text.ElideRight
    background: Rectangle {
        radius: 3
        color: Qt.tint(banner.palette.window, "#30ffbf3c")
        border.color: "#b98a2c"
    }

    EditorButton {
        id: close

        x: banner.width - width - 3
        y: 3
        visible: banner.dismissible
        text: qsTr("Dismiss")
        onClicked: banner.dismissed()
    }
}
