import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.MenuItem {
    id: item

    // Marks the present choice. Unlike `checked`, a click leaves its binding alone.
    property bool active
    property Command command

    text: command ? command.text : ""
    enabled: !command || command.enabled
    implicitWidth: implicitContentWidth + keys.implicitWidth + 28 + leftPadding + rightPadding
    implicitHeight: implicitContentHeight + 10
    leftPadding: 24
    rightPadding: 10
    hoverEnabled: true
    onTriggered: command?.triggered()

    contentItem: EditorLabel { text: item.text }
    background: Rectangle {
        color: item.highlighted ? Qt.alpha(item.palette.highlight, 0.32) : "transparent"

        Rectangle {
            x: 9
            anchors.verticalCenter: parent.verticalCenter
            width: 6
            height: 6
            radius: 3
            visible: item.active
            color: item.palette.windowText
        }
    }

    EditorLabel {
        id: keys

        x: item.width - width - item.rightPadding
        height: item.height
        opacity: enabled ? 0.6 : 0.3
        text: item.command ? item.command.keyText : ""
    }
    EditorChevron {
        x: item.width - width - item.rightPadding - 2
        anchors.verticalCenter: parent.verticalCenter
        visible: item.subMenu !== null
        pointsDown: false
    }
}
