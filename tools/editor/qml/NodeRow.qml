import QtQuick
import ClipKit.Editor.Impl
import ClipKit.Editor.App

ListRow {
    id: row

    required property NodeTree tree
    required property int node
    required property string label
    required property int depth
    required property bool expandable
    required property bool expanded
    required property bool joint
    required property bool animated
    required property bool matches
    // However long a chain of bones is, its names stay in view.
    readonly property real indent: Math.min(2 + 9 * depth, 0.5 * width)

    text: label
    strength: matches ? 1 : 0.45
    leftPadding: indent + 30

    MouseArea {
        objectName: "fold"
        x: row.indent
        width: 16
        height: parent.height
        visible: row.expandable
        onPressed: row.tree.setExpanded(row.node, !row.expanded)

        EditorChevron { anchors.centerIn: parent; pointsDown: row.expanded }
    }
    // Round for a bone, and filled if this animation moves it.
    Rectangle {
        x: row.indent + 17
        anchors.verticalCenter: parent.verticalCenter
        width: 8
        height: 8
        radius: row.joint ? 4 : 1
        color: row.animated ? "#ffa629" : "transparent"
        border.color: row.animated ? color : Qt.alpha(row.palette.text, 0.5)
    }
}
