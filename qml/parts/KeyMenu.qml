import QtQuick
import ClipKit.Editor.Impl

EditorMenu {
    id: menu

    required property var commands // a Commands; command.h says why it is not typed so
    required property KeyInspector inspector

    InterpolationMenu { owner: menu.owner; inspector: menu.inspector; enabled: menu.commands.hasKeys }
    HandleMenu { owner: menu.owner; inspector: menu.inspector; enabled: menu.commands.hasKeys }
    EditorSeparator {}
    EditorMenuItem { command: menu.commands.cut }
    EditorMenuItem { command: menu.commands.copy }
    EditorMenuItem { command: menu.commands.paste }
    EditorMenuItem { command: menu.commands.remove }
    EditorSeparator {}
    EditorMenuItem { command: menu.commands.insert }
    EditorMenuItem { command: menu.commands.snap }
    EditorMenuItem { command: menu.commands.reverse }
    EditorMenuItem { command: menu.commands.flip }
    EditorMenu {
        owner: menu.owner
        title: qsTr("Simplify")

        EditorMenuItem {
            text: qsTr("Fine: 0.1%, 0.05°")
            onTriggered: menu.commands.view.simplify(0.001, 0.05)
        }
        EditorMenuItem {
            text: qsTr("Medium: 1%, 0.5°")
            onTriggered: menu.commands.view.simplify(0.01, 0.5)
        }
        EditorMenuItem {
            text: qsTr("Coarse: 5%, 2°")
            onTriggered: menu.commands.view.simplify(0.05, 2)
        }
    }
    ExtrapolationMenu { owner: menu.owner; view: menu.commands.view; after: false }
    ExtrapolationMenu { owner: menu.owner; view: menu.commands.view; after: true }
    EditorSeparator {}
    EditorMenuItem { command: menu.commands.selectAll }
    EditorMenuItem { command: menu.commands.frameAll }
    EditorMenuItem { command: menu.commands.frameSelection }
}
