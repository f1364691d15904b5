pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

// Which bone of the model gets the motion of each bone of the file.
AppDialog {
    id: dialog

    required property MotionImport motion
    readonly property var matches: Array.from(motion.matches)

    visible: motion.open
    height: Math.min(640, owner.height - 32)

    ColumnLayout {
        anchors.fill: parent
        focus: true
        spacing: 10
        Keys.onReturnPressed: dialog.motion.accept()
        Keys.onEnterPressed: dialog.motion.accept()
        Keys.onEscapePressed: dialog.motion.cancel()

        EditorLabel {
            Layout.fillWidth: true
            text: qsTr("Import motion from %1").arg(dialog.motion.fileName)
            font.bold: true
            elide: Text.ElideMiddle
        }

        EditorButton {
            objectName: "importedAnimation"
            Layout.fillWidth: true
            visible: dialog.motion.animationNames.length > 1
            opensMenu: true
            text: dialog.motion.animationNames[dialog.motion.animationIndex] ?? ""
            onClicked: animations.popup(0, height)

            EditorMenu {
                id: animations

                owner: dialog.owner

                Repeater {
                    model: dialog.motion.animationNames

                    EditorMenuItem {
                        required property int index
                        required property string modelData

                        text: modelData
                        active: index === dialog.motion.animationIndex
                        onTriggered: dialog.motion.animationIndex = index
                    }
                }
            }
        }

        EditorLabel {
            Layout.fillWidth: true
            text: qsTr("%1 of its %2 bones move a bone of the model. Click one to correct it.")
                      .arg(dialog.matches.filter(name => name).length).arg(dialog.matches.length)
            wrapMode: Text.Wrap
        }

        Banner { text: dialog.motion.remarks }

        EditorList {
            id: list

            objectName: "boneMatch"
            Layout.fillWidth: true
            Layout.fillHeight: true
            spacing: 2
            model: dialog.motion.sourceBones

            delegate: Row {
                id: row

                required property int index
                required property string modelData

                EditorLabel {
                    width: list.width / 2
                    height: target.height
                    text: row.modelData
                    elide: Text.ElideMiddle
                }
                EditorButton {
                    id: target

                    objectName: `match ${row.modelData}`
                    width: list.width / 2 - 10
                    opensMenu: true
                    opacity: dialog.matches[row.index] ? 1 : 0.6
                    text: dialog.matches[row.index] || qsTr("Left out")
                    onClicked: {
                        targets.source = row.modelData
                        targets.present = dialog.matches[row.index]
                        targets.popup(target.mapToItem(list, 0, height))
                    }
                }
            }

            EditorMenu {
                id: targets

                property string source
                property string present

                owner: dialog.owner

                Repeater {
                    model: ["", ...Array.from(dialog.motion.targetBones)]

                    EditorMenuItem {
                        required property string modelData

                        text: modelData || qsTr("Leave Out")
                        active: modelData === targets.present
                        onTriggered: dialog.motion.correct(targets.source, modelData)
                    }
                }
            }
        }

        RowLayout {
            spacing: 8

            EditorButton {
                text: qsTr("Mirrored")
                active: dialog.motion.mirrors
                onClicked: dialog.motion.mirrors = !active
            }
            Item { Layout.fillWidth: true }
            EditorButton {
                Layout.preferredWidth: 80
                text: qsTr("Import")
                active: true
                enabled: dialog.motion.ready
                onClicked: dialog.motion.accept()
            }
            EditorButton {
                Layout.preferredWidth: 80
                text: qsTr("Cancel")
                onClicked: dialog.motion.cancel()
            }
        }
    }
}
