import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.ItemDelegate {
    id: row

    required property ChannelList channels
    required property int index
    required property string label
    required property int depth
    required property color tint
    required property bool expandable
    required property bool expanded
    required property real shownShare
    required property bool current
    readonly property real indent: 4 + 14 * depth
    readonly property real strength: shownShare > 0 ? 1 : 0.45

    text: label
    leftPadding: indent + 18
    rightPadding: eye.width + 8
    hoverEnabled: true
    onClicked: channels.makeCurrent(index)
    onDoubleClicked: channels.selectKeys(index)

    contentItem: EditorLabel {
        text: row.label
        color: row.palette.text
        opacity: row.strength
        font.bold: row.depth === 0 && row.expandable
        elide: Text.ElideMiddle
    }
    background: Rectangle {
        color: row.current ? Qt.alpha(row.palette.highlight, 0.3)
                           : Qt.alpha(row.palette.text, row.hovered ? 0.07 : 0)
    }

    Rectangle {
        x: row.indent + 2
        anchors.verticalCenter: parent.verticalCenter
        width: 11
        height: 3
        radius: 1.5
        color: row.tint
        opacity: row.strength
    }

    MouseArea {
        objectName: "fold"
        x: row.indent
        width: 16
        height: parent.height
        visible: row.expandable
        onPressed: row.channels.toggleExpanded(row.index)

        EditorChevron { anchors.centerIn: parent; pointsDown: row.expanded }
    }

    MouseArea {
        id: eye

        objectName: "eye"
        x: parent.width - width - 8
        width: 20
        height: parent.height
        hoverEnabled: true
        Accessible.role: Accessible.CheckBox
        Accessible.name: qsTr("Show %1").arg(row.label)
        Accessible.checked: row.shownShare > 0
        onPressed: mouse => {
            if (mouse.modifiers & (Qt.ControlModifier | Qt.AltModifier))
                row.channels.showAlone(row.index)
            else
                row.channels.toggleShown(row.index)
        }

        Rectangle {
            anchors.centerIn: parent
            width: 12
            height: 12
            radius: 3
            color: "transparent"
            border.color: Qt.alpha(row.palette.text, eye.containsMouse ? 0.9 : 0.4)

            Rectangle {
                anchors.centerIn: parent
                width: 6
                height: row.shownShare === 1 ? 6 : 2
                radius: 1
                visible: row.shownShare > 0
                color: Qt.alpha(row.palette.text, 0.7)
            }
        }
    }

    EditorToolTip {
        owner: row
        visible: row.hovered && (eye.containsMouse || row.implicitContentWidth > row.availableWidth)
        text: eye.containsMouse
              ? KeyBindings.gestureText(qsTr("Show or hide. Ctrl+click shows it alone."))
              : row.label
    }
}
