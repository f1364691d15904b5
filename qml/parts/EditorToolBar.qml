pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// Groups of buttons, which wrap in a narrow editor.
T.Pane {
    id: bar

    required property var commands // a Commands; command.h says why it is not typed so
    required property KeyInspector inspector
    readonly property CurveView view: commands.view
    readonly property Document document: commands.document

    signal snapToggled
    signal framesToggled
    signal finished

    implicitHeight: flow.implicitHeight + topPadding + bottomPadding
    padding: 6

    Flow {
        id: flow

        width: parent.width
        spacing: 6

        EditorButton {
            objectName: "clips"
            opensMenu: true
            width: 120
            visible: bar.document.clipNames.length > 1
            text: bar.document.clipNames[bar.document.clipIndex] || qsTr("Unnamed")
            tip: qsTr("Choose the clip")
            onClicked: clips.open()

            // A list, because a menu makes all its items, in time that grows with their square.
            T.Popup {
                id: clips

                y: parent.height
                width: 260
                height: Math.max(1, Math.min(list.contentHeight, 480)) + 2
                margins: 0
                padding: 1
                focus: true
                font: bar.font
                palette.windowText: bar.palette.windowText
                palette.highlight: bar.palette.highlight
                onOpened: list.currentIndex = bar.document.clipIndex
                onClosed: bar.finished()

                background: Rectangle {
                    color: bar.palette.window
                    border.color: Qt.tint(color, Qt.alpha(bar.palette.windowText, 0.35))
                }

                EditorList {
                    id: list

                    function choose(index: int) {
                        bar.document.clipIndex = index
                        clips.close()
                    }

                    anchors.fill: parent
                    model: clips.visible ? bar.document.clipNames.length : 0
                    focus: true
                    highlightMoveDuration: 0
                    Keys.onReturnPressed: choose(currentIndex)

                    delegate: EditorMenuItem {
                        required property int index

                        width: list.width
                        text: bar.document.clipNames[index] || qsTr("Unnamed")
                        active: index === bar.document.clipIndex
                        highlighted: hovered || ListView.isCurrentItem
                        onTriggered: list.choose(index)
                    }
                }
            }
        }
        Row {
            spacing: 2
            rightPadding: 6

            EditorButton {
                text: qsTr("Curves")
                tip: bar.commands.dopeSheet.tip
                active: !bar.view.dopeSheet
                onClicked: if (!active) bar.commands.dopeSheetToggled()
            }
            EditorButton {
                text: qsTr("Dope Sheet")
                tip: bar.commands.dopeSheet.tip
                active: bar.view.dopeSheet
                onClicked: if (!active) bar.commands.dopeSheetToggled()
            }
        }
        Row {
            spacing: 2
            rightPadding: 6

            EditorButton {
                command: bar.commands.normalize
                tip: qsTr("Scale each curve to the same height (%1)").arg(command.keyText)
                active: bar.view.normalized
            }
            EditorButton {
                text: qsTr("Euler")
                tip: qsTr("Show rotations as angles in degrees, not as quaternions")
                active: bar.document.eulerAngles
                onClicked: bar.document.eulerAngles = !active
            }
            EditorButton {
                text: qsTr("Snap")
                tip: KeyBindings.gestureText(qsTr("Snap to frames. Ctrl+drag does the opposite."))
                active: bar.view.snapToFrames
                onClicked: bar.snapToggled()
            }
        }
        Row {
            spacing: 2
            rightPadding: 6

            EditorField {
                id: playhead

                objectName: "playhead"
                width: Math.round(0.8 * implicitWidth)
                value: bar.inspector.playheadText
                Accessible.name: qsTr("Playhead")
                onEntered: input => bar.inspector.enter(KeyInspector.Playhead, input)
                onFinished: bar.finished()
            }
            EditorLabel { text: qsTr("Length"); height: playhead.height; leftPadding: 3; rightPadding: 3 }
            EditorField {
                objectName: "length"
                width: playhead.width
                value: bar.inspector.texts[KeyInspector.Length] ?? ""
                Accessible.name: qsTr("Length")
                onEntered: input => bar.inspector.enter(KeyInspector.Length, input)
                onFinished: bar.finished()
            }
            EditorButton {
                width: Math.round(2.7 * height)
                text: bar.view.showFrames ? qsTr("frames") : qsTr("seconds")
                tip: qsTr("Count time in seconds or in frames")
                onClicked: bar.framesToggled()
            }
            EditorField {
                objectName: "frameRate"
                width: Math.round(0.7 * implicitWidth)
                value: bar.inspector.texts[KeyInspector.FrameRate] ?? ""
                Accessible.name: qsTr("Frames per second")
                onEntered: input => bar.inspector.enter(KeyInspector.FrameRate, input)
                onFinished: bar.finished()
            }
            EditorLabel { text: qsTr("fps"); height: playhead.height; leftPadding: 3 }
        }
        Row {
            spacing: 5
            rightPadding: 6

            EditorLabel { text: qsTr("Falloff"); height: playhead.height }
            EditorField {
                objectName: "falloff"
                width: Math.round(0.6 * implicitWidth)
                value: bar.inspector.texts[KeyInspector.Falloff] ?? ""
                Accessible.name: qsTr("Frames over which a change dies away")
                onEntered: input => bar.inspector.enter(KeyInspector.Falloff, input)
                onFinished: bar.finished()
            }
            EditorLabel { text: qsTr("frames"); height: playhead.height }
        }
        Row {
            spacing: 2
            rightPadding: 6

            EditorButton { command: bar.commands.frameAll }
            EditorButton { command: bar.commands.frameSelection }
        }
        Row {
            spacing: 2

            EditorButton {
                command: bar.commands.undo
                tip: qsTr("Undo %1 (%2)").arg(bar.document.undoText).arg(command.keyText)
            }
            EditorButton {
                command: bar.commands.redo
                tip: qsTr("Redo %1 (%2)").arg(bar.document.redoText).arg(command.keyText)
            }
            EditorButton { command: bar.commands.help; text: "?" }
        }
    }
}
