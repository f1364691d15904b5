pragma ComponentBehavior: Bound

import QtQuick
import ClipKit.Editor.Impl

EditorMenu {
    id: menu

    required property CurveView view
    required property bool after
    property int mode

    title: after ? qsTr("After the Last Key") : qsTr("Before the First Key")
    onAboutToShow: mode = view.extrapolation(after)

    Repeater {
        // In the order of ClipKit::Extrapolation.
        model: [qsTr("Hold"), qsTr("Extend"), qsTr("Repeat"), qsTr("Repeat with Offset"),
            qsTr("Ping-Pong")]

        EditorMenuItem {
            required property int index
            required property string modelData

            text: modelData
            active: menu.mode === index
            onTriggered: menu.view.setExtrapolation(menu.after, index)
        }
    }
}
