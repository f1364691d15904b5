pragma ComponentBehavior: Bound

import QtQuick
import ClipKit.Editor.Impl

EditorMenu {
    id: menu

    required property KeyInspector inspector
    // In the order of HandleKind.
    readonly property list<string> names: [qsTr("Auto Clamped"), qsTr("Auto"), qsTr("Vector"),
        qsTr("Aligned"), qsTr("Broken")]

    title: qsTr("Handles")

    Repeater {
        model: menu.names.length

        EditorMenuItem {
            required property int index

            text: menu.names[index]
            active: menu.inspector.handleKind === index
            onTriggered: menu.inspector.setHandleKind(index)
        }
    }
}
