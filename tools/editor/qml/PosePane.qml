pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

// The selected node's numbers at the playhead. Typing one sets a key.
Panel {
    id: pane

    required property AppCommands commands
    readonly property PoseFields fields: commands.session.fields
    readonly property var texts: Array.from(fields.texts)
    readonly property var vectorNames: [qsTr("Location"), qsTr("Rotation"), qsTr("Scale")]

    readonly property real wantedHeight: implicitHeaderHeight + list.contentHeight + 12

    title: commands.session.rig.selectedLabel || qsTr("Pose")
    tools: EditorButton { command: pane.commands.keyPose }

    EditorLabel {
        anchors.fill: parent
        padding: 12
        visible: !pane.commands.hasNode
        opacity: 0.6
        text: qsTr("Click a bone or a node to pose it.")
        wrapMode: Text.Wrap
        horizontalAlignment: Text.AlignHCenter
    }
    EditorList {
        id: list

        anchors.fill: parent
        anchors.margins: 6
        visible: pane.commands.hasNode
        spacing: 4
        model: pane.vectorNames.length + pane.fields.weightNames.length

        delegate: GridLayout {
            id: group

            required property int index
            readonly property bool isVector: index < pane.vectorNames.length
            readonly property string name: pane.vectorNames[index] ?? pane.fields.weightNames[index - 3] ?? ""

            width: ListView.view.width
            columns: 3
            columnSpacing: 3
            rowSpacing: 2

            EditorLabel {
                Layout.columnSpan: group.isVector ? 3 : 2
                Layout.fillWidth: true
                text: group.name
                opacity: 0.7
            }
            Repeater {
                model: group.isVector ? 3 : 1

                EditorField {
                    required property int index
                    readonly property int number: group.isVector ? 3 * group.index + index : 6 + group.index

                    objectName: `pose${number}`
                    Layout.fillWidth: group.isVector
                    value: pane.texts[number] ?? ""
                    Accessible.name: group.isVector ? `${group.name} ${"XYZ"[index]}` : group.name
                    onTextEdited: pane.commands.transport.pause()
                    onEntered: input => pane.fields.enter(number, input)
                    onFinished: pane.finished()
                }
            }
        }
    }
}
