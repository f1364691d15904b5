pragma ComponentBehavior: Bound

import QtQuick
import ClipKit.Editor.Impl

EditorMenu {
    id: menu

    required property KeyInspector inspector
    // Each family's In, Out and InOut follow one another in Easing.
    required property int offset

    Repeater {
        model: [
            { name: qsTr("Sine"), type: Easing.InSine },
            { name: qsTr("Quadratic"), type: Easing.InQuad },
            { name: qsTr("Cubic"), type: Easing.InCubic },
            { name: qsTr("Quartic"), type: Easing.InQuart },
            { name: qsTr("Quintic"), type: Easing.InQuint },
            { name: qsTr("Exponential"), type: Easing.InExpo },
            { name: qsTr("Circular"), type: Easing.InCirc },
            { name: qsTr("Back"), type: Easing.InBack },
            { name: qsTr("Bounce"), type: Easing.InBounce },
            { name: qsTr("Elastic"), type: Easing.InElastic }
        ]

        EditorMenuItem {
            required property var modelData

            text: modelData.name
            active: menu.inspector.easing === modelData.type + menu.offset
            onTriggered: menu.inspector.setEasing(modelData.type + menu.offset)
        }
    }
}
