pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// The selected keys' exact numbers. Its height does not depend on what is selected.
T.Pane {
    id: bar

    required property KeyInspector inspector
    readonly property var texts: inspector.texts
    readonly property bool hasKeys: texts[KeyInspector.Time] !== undefined

    readonly property bool hasEasingNumbers: (texts[KeyInspector.Amplitude] ?? texts[KeyInspector.Overshoot]) !== undefined

    signal finished

    implicitHeight: flow.implicitHeight + topPadding + bottomPadding
    padding: 6

    Flow {
        id: flow

        width: parent.width
        spacing: 6

        Repeater {
            // In the order of KeyInspector.Field.
            model: [bar.inspector.showFrames ? qsTr("Frame") : qsTr("Time"), qsTr("Value"),
                qsTr("In"), qsTr("Weight"), qsTr("Out"), qsTr("Weight"),
                qsTr("Amplitude"), qsTr("Period"), qsTr("Overshoot")]

            Row {
                id: entry

                required property int index
                required property string modelData

                spacing: 5
                rightPadding: 4
                enabled: bar.texts[index] !== undefined
                // An easing's numbers stand in place of the handle that it replaces.
                visible: index >= KeyInspector.Amplitude ? bar.texts[index] !== undefined
                                                         : index < KeyInspector.OutSlope || !bar.hasEasingNumbers

                EditorLabel { text: entry.modelData; height: field.height }
                EditorField {
                    id: field

                    objectName: `field${entry.index}`
                    value: bar.texts[entry.index] ?? ""
                    placeholderText: enabled ? qsTr("Mixed") : ""
                    Accessible.name: entry.modelData
                    onEntered: input => bar.inspector.enter(entry.index, input)
                    onFinished: bar.finished()
                }
            }
        }

        Row {
            spacing: 6
            enabled: bar.hasKeys

            EditorButton {
                id: interpolation

                width: Math.round(4.8 * height)
                opensMenu: true
                text: !bar.hasKeys ? interpolations.title : bar.inspector.easingName
                      || (interpolations.names[bar.inspector.interpolation] ?? qsTr("Mixed"))
                tip: qsTr("How the curve runs from the selected keys to the next")
                onClicked: interpolations.popup(0, 0)

                InterpolationMenu {
                    id: interpolations

                    owner: bar
                    inspector: bar.inspector
                    onClosed: bar.finished()
                }
            }
            EditorButton {
                width: interpolation.width
                opensMenu: true
                text: !bar.hasKeys ? handles.title
                                   : handles.names[bar.inspector.handleKind] ?? qsTr("Mixed")
                tip: qsTr("How the selected keys' handles are placed")
                onClicked: handles.popup(0, 0)

                HandleMenu {
                    id: handles

                    owner: bar
                    inspector: bar.inspector
                    onClosed: bar.finished()
                }
            }
        }
    }
}
