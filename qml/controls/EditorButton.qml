import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.AbstractButton {
    id: button

    // Shown as pressed in. Unlike `checked`, a click leaves its binding alone.
    property bool active
    property bool opensMenu
    property string tip
    property Command command

    text: command ? command.text : ""
    enabled: !command || command.enabled
    tip: command ? command.tip : ""
    implicitWidth: Math.max(implicitHeight, implicitContentWidth + leftPadding + rightPadding)
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    leftPadding: 8
    rightPadding: opensMenu ? 20 : 8
    verticalPadding: 5
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    onPressed: KeyBindings.finishTyping()
    onClicked: command?.triggered()

    contentItem: EditorLabel {
        text: button.text
        elide: Text.ElideRight
        horizontalAlignment: Text.AlignHCenter
    }
    background: Rectangle {
        radius: 3
        color: button.active ? Qt.alpha(button.palette.highlight, button.hovered ? 0.45 : 0.32)
                             : Qt.alpha(button.palette.active.windowText,
                                        button.down ? 0.22 : button.hovered ? 0.14 : 0.07)
        border.color: button.palette.highlight
        border.width: button.visualFocus ? 1 : 0
    }

    EditorChevron {
        x: button.width - 15
        anchors.verticalCenter: parent.verticalCenter
        visible: button.opensMenu
    }

    EditorToolTip {
        owner: button
        text: button.tip
        visible: button.hovered && !button.down && button.tip !== ""
    }
}
