pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl
import ClipKit.Editor.App

Panel {
    id: pane

    required property AppCommands commands
    readonly property Document document: commands.document

    function rename() {
        list.positionViewAtIndex(document.clipIndex, ListView.Contain)
        name.forceActiveFocus()
    }

    title: qsTr("Animations")
    footer: RowLayout {
        spacing: 2

        component Tool: EditorButton {
            Layout.fillWidth: true
            Layout.margins: 2
            leftPadding: 3
            rightPadding: 3
        }

        Tool {
            text: qsTr("New")
            onClicked: if (pane.document.addClip(qsTr("Animation"))) pane.rename()
        }
        Tool { command: pane.commands.rename; text: qsTr("Rename") }
        Tool { text: qsTr("Duplicate"); onClicked: pane.document.duplicateClip() }
        Tool { text: qsTr("Delete"); onClicked: pane.document.removeClip() }
    }

    ListView {
        id: list

        objectName: "animations"
        anchors.fill: parent
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        // A count, so that a change of the current clip does not rebuild the rows under the pointer.
        model: pane.document.clipNames.length
        T.ScrollBar.vertical: EditorScrollBar {}

        delegate: ListRow {
            required property int index

            text: pane.document.clipNames[index] || qsTr("Unnamed (%1)").arg(index)
            highlighted: index === pane.document.clipIndex
            onPressed: {
                pane.finished()
                pane.document.clipIndex = index
            }
            onDoubleClicked: pane.rename()
        }
    }
    EditorField {
        id: name

        objectName: "animationName"
        x: 4
        y: (list.contentHeight / Math.max(1, list.count)) * pane.document.clipIndex - list.contentY + list.originY
        width: parent.width - 8
        topPadding: 4
        bottomPadding: 4
        visible: activeFocus
        value: pane.document.clipNames[pane.document.clipIndex] ?? ""
        Accessible.name: qsTr("Name of the animation")
        onEntered: input => pane.document.renameClip(input)
        onFinished: pane.finished()
    }
}
