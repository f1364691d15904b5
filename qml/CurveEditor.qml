import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor
import ClipKit.Editor.Impl as Impl

// A graph editor and dope sheet for a ClipDocument. See docs/curve-editor.md.
T.Pane {
    id: editor

    property ClipDocument document
    property bool dopeSheet: false
    property bool normalized: false
    property bool showFrames: false
    property bool snapToFrames: true
    property string filter
    property bool selectedNodeOnly: false
    property real channelListWidth: 190

    function frameAll() { graph.frameAll() }
    function frameSelection() { graph.frameSelection() }

    implicitWidth: 900
    implicitHeight: 420

    // Only keys that are ours, and only while the graph has the focus, are kept from the application.
    Keys.onShortcutOverride: event => {
        event.accepted = graph.activeFocus && Boolean(actions.find(event.key, event.modifiers)?.enabled)
    }
    Keys.onPressed: event => {
        const command = actions.find(event.key, event.modifiers)
        if (!command?.enabled || Window.activeFocusItem instanceof TextInput)
            return
        event.accepted = true
        // Anything else would become part of the drag's step.
        if (!actions.document.editing || command === actions.cancel || command === actions.undo)
            command.triggered()
    }

    background: Rectangle { color: editor.palette.window }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        Impl.EditorToolBar {
            Layout.fillWidth: true
            commands: actions
            inspector: keyInspector
            onSnapToggled: editor.snapToFrames = !editor.snapToFrames
            onFramesToggled: editor.showFrames = !editor.showFrames
            onFinished: graph.forceActiveFocus()
        }
        Rectangle {
            id: rule

            Layout.fillWidth: true
            implicitHeight: 1
            color: Qt.alpha(editor.palette.text, 0.25)
        }
        RowLayout {
            spacing: 0

            Impl.ChannelPane {
                id: list

                Layout.preferredWidth: Math.min(editor.channelListWidth, editor.width / 2)
                Layout.fillHeight: true
                visible: editor.channelListWidth > 0
                channels: channelList
                headerHeight: graph.plot.y
                onFilterTyped: text => editor.filter = text
                onFinished: graph.forceActiveFocus()
            }
            Rectangle {
                Layout.fillHeight: true
                implicitWidth: 1
                z: 1
                visible: list.visible
                color: rule.color

                MouseArea {
                    objectName: "divider"
                    x: -1
                    width: 5
                    height: parent.height
                    cursorShape: Qt.SplitHCursor
                    preventStealing: true
                    onPositionChanged: mouse => {
                        const wanted = Math.round(mapToItem(list, mouse.x, 0).x)
                        editor.channelListWidth = Math.max(80, wanted)
                    }
                }
            }
            Impl.GraphPane {
                id: graph

                Layout.fillWidth: true
                Layout.fillHeight: true
                focus: true
                owner: editor
                commands: actions
                inspector: keyInspector
                channels: channelList
                dopeSheet: editor.dopeSheet
                normalized: editor.normalized
                showFrames: editor.showFrames
                snapToFrames: editor.snapToFrames
                rowHeight: list.rowHeight
                rowOffset: list.rowOffset
                onRowsScrolled: pixels => list.scroll(pixels)

                Impl.EditorLabel {
                    objectName: "error"
                    x: graph.plot.x + 8
                    y: graph.plot.y + 8
                    width: Math.min(implicitWidth, graph.plot.width - 16)
                    padding: 6
                    visible: text !== ""
                    text: actions.document.errorString
                    wrapMode: Text.Wrap
                    maximumLineCount: 4
                    elide: Text.ElideRight
                    background: Rectangle {
                        radius: 3
                        color: Qt.tint(editor.palette.window, "#30e5484d")
                        border.color: "#e5484d"
                    }
                }
            }
        }
        Rectangle { Layout.fillWidth: true; implicitHeight: 1; color: rule.color }
        Impl.InspectorBar {
            Layout.fillWidth: true
            inspector: keyInspector
            onFinished: graph.forceActiveFocus()
        }
    }

    Impl.Commands {
        id: actions

        document: channelList.document
        view: graph
        onDopeSheetToggled: editor.dopeSheet = !editor.dopeSheet
        onNormalizedToggled: editor.normalized = !editor.normalized
        onHelpRequested: sheet.open()
    }
    Impl.ChannelList {
        id: channelList

        source: editor.document
        filter: editor.filter
        selectedNodeOnly: editor.selectedNodeOnly
        dopeSheet: editor.dopeSheet
        base: editor.palette.base
    }
    Impl.KeyInspector {
        id: keyInspector

        document: actions.document
        showFrames: editor.showFrames
        snapToFrames: editor.snapToFrames
    }
    Impl.ShortcutSheet {
        id: sheet

        owner: editor
        commands: actions.all
        gestures: actions.gestures
        onClosed: graph.forceActiveFocus()
    }
}
