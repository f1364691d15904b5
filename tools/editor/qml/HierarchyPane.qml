pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import ClipKit.Editor.Impl
import ClipKit.Editor.App

Panel {
    id: pane

    required property Session session
    readonly property NodeTree tree: session.tree
    readonly property var selection: Array.from(session.rig.selection)

    function focusSearch() { search.forceActiveFocus() }

    tools: EditorField {
        id: search

        objectName: "search"
        Layout.fillWidth: true
        live: true
        value: pane.tree.search
        placeholderText: qsTr("Find a bone or node")
        onEntered: input => pane.tree.search = input
        onFinished: {
            if (pane.tree.search !== "")
                pane.tree.selectFirstMatch()
            pane.finished()
        }
    }

    // Up and Down walk the tree, from the list and from the search alike.
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Up || event.key === Qt.Key_Down
    Keys.onUpPressed: tree.step(-1)
    Keys.onDownPressed: tree.step(1)

    EditorList {
        id: list

        objectName: "hierarchy"
        anchors.fill: parent
        keyNavigationEnabled: false
        activeFocusOnTab: true
        model: pane.tree

        delegate: NodeRow {
            tree: pane.tree
            highlighted: pane.selection.includes(node)
            onClicked: {
                list.forceActiveFocus()
                tree.click(node)
            }
            onDoubleClicked: tree.setExpanded(node, !expanded)
        }
    }
    Connections {
        target: pane.session.rig

        function onSelectedChanged() {
            if (pane.tree.selectedRow >= 0)
                list.positionViewAtIndex(pane.tree.selectedRow, ListView.Contain)
        }
    }
}
