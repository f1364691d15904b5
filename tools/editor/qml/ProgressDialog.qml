import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

AppDialog {
    id: dialog

    required property Task task

    visible: task.busy
    ready: false
    onClosed: ready = false

    contentItem: ColumnLayout {
        focus: true
        spacing: 14
        Keys.onEscapePressed: dialog.task.cancel()

        // Quick work should not make the window flash.
        Timer { interval: 250; running: dialog.visible; onTriggered: dialog.ready = true }
        EditorLabel { Layout.fillWidth: true; text: dialog.task.label; elide: Text.ElideMiddle }
        Rectangle {
            Layout.fillWidth: true
            implicitHeight: 6
            radius: 3
            color: dialog.owner.palette.base
            Accessible.role: Accessible.ProgressBar

            Rectangle {
                objectName: "progress"
                width: parent.width * Math.max(0.02, dialog.task.progress)
                height: parent.height
                radius: 3
                color: dialog.owner.palette.highlight
            }
        }
        EditorButton {
            Layout.alignment: Qt.AlignRight
            visible: dialog.task.cancellable
            enabled: dialog.ready
            text: qsTr("Cancel")
            onClicked: dialog.task.cancel()
        }
    }
}
