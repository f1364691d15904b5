pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

Panel {
    id: pane

    required property AppCommands commands
    readonly property Document document: commands.document

    property string filter
    // The indices of the animations whose names have all the filter's words.
    readonly property var listed: {
        const words = filter.toLowerCase().split(" ")
        const names = Array.from(document.clipNames)
        return names.map((_, i) => i).filter(i => words.every(word => names[i].toLowerCase().includes(word)))
    }
    readonly property int currentRow: listed.indexOf(document.clipIndex)

    function revealCurrent() {
        list.forceLayout()
        list.positionViewAtIndex(currentRow, ListView.Contain)
    }

    function rename() {
        if (currentRow < 0)
            filter = ""
        revealCurrent()
        name.forceActiveFocus()
    }

    title: qsTr("Animations")
    onCurrentRowChanged: revealing.restart()
    onHeightChanged: revealing.restart()

    tools: EditorField {
        objectName: "animationFilter"
        Layout.preferredWidth: pane.width / 2
        live: true
        value: pane.filter
        placeholderText: qsTr("Filter")
        onEntered: input => pane.filter = input
        onFinished: {
            if (pane.currentRow < 0 && pane.listed.length > 0)
                pane.document.clipIndex = pane.listed[0]
            pane.finished()
        }
    }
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

    // Once the list has caught up.
    Timer { id: revealing; interval: 0; onTriggered: pane.revealCurrent() }

    EditorList {
        id: list

        objectName: "animations"
        anchors.fill: parent
        // A count, so that a change of the current clip does not rebuild the rows under the pointer.
        model: pane.listed.length

        delegate: ListRow {
            required property int index

            readonly property int clipIndex: pane.listed[index] ?? -1

            text: pane.document.clipNames[clipIndex] || qsTr("Unnamed (%1)").arg(clipIndex)
            highlighted: index === pane.currentRow
            onPressed: {
                pane.finished()
                pane.document.clipIndex = clipIndex
            }
            onDoubleClicked: pane.rename()
        }
    }
    EditorField {
        id: name

        objectName: "animationName"
        x: 4
        y: (list.contentHeight / Math.max(1, list.count)) * pane.currentRow - list.contentY + list.originY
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
