pragma ComponentBehavior: Bound

import QtQuick
import ClipKit.Editor.Impl

EditorMenu {
    id: menu

    required property KeyInspector inspector
    // In the order of ClipKit::Interpolation.
    readonly property list<string> names: [qsTr("Bézier"), qsTr("Linear"), qsTr("Constant")]

    title: qsTr("Interpolation")

    Repeater {
        model: menu.names.length

        EditorMenuItem {
            required property int index

            text: menu.names[index]
            active: menu.inspector.interpolation === index
            onTriggered: menu.inspector.setInterpolation(index)
        }
    }
    EditorSeparator {}
    EasingMenu { title: qsTr("Ease In"); offset: 0; owner: menu.owner; inspector: menu.inspector }
    EasingMenu { title: qsTr("Ease Out"); offset: 1; owner: menu.owner; inspector: menu.inspector }
    EasingMenu {
        title: qsTr("Ease In and Out"); offset: 2; owner: menu.owner; inspector: menu.inspector
    }
}
