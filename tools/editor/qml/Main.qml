pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor
import ClipKit.Editor.Impl
import ClipKit.Editor.App

Window {
    id: window

    required property Session session
    required property ClipDocument document
    required property string graphicsFault
    readonly property Preferences preferences: session.preferences
    readonly property size firstSize: Qt.size(preferences.size("width", 1360), preferences.size("height", 900))
    property bool mayClose

    // Until its splitter is dragged, a pane shrinks with the window.
    function paneSize(name: string, usual: int, room: real): real {
        const across = name === "hierarchy" || name === "side"
        return preferences.size(name, usual) * Math.min(1, room / (across ? firstSize.width : firstSize.height))
    }

    function rememberSizes() {
        const sizes = { width: width, height: height, hierarchy: hierarchy.width, side: side.width,
                        curves: timeline.height }
        for (const name in sizes)
            preferences.setSize(name, sizes[name])
    }

    width: Math.min(firstSize.width, Screen.desktopAvailableWidth)
    height: Math.min(firstSize.height, Screen.desktopAvailableHeight - 40) // for the title bar
    minimumWidth: 840
    minimumHeight: 600
    visible: true
    title: `${session.files.name}${document.modified ? "*" : ""} - ClipKit Editor`
    color: root.palette.window
    onClosing: close => {
        close.accepted = mayClose
        if (!mayClose)
            session.files.requestClose()
    }

    Connections {
        target: window.session.files

        function onAboutToUseDocument() {
            KeyBindings.finishTyping()
        }
        function onCloseApproved() {
            window.rememberSizes()
            window.mayClose = true
            Qt.quit()
        }
    }
    Connections {
        target: window.session.rig

        function onModelChanged() {
            curves.dopeSheet = window.session.rig.character
        }
        // Copy is then still about the pose, and not about the keys that it has left selected.
        function onKeyed() {
            if (curves.activeFocus)
                stage.viewport.forceActiveFocus()
        }
        function onSelectedChanged() {
            if (curves.framesNode !== curves.shownNode())
                framing.restart()
        }
    }

    Connections {
        target: window.session.motionImport

        // A capture may be anywhere in its studio.
        function onImported() {
            stage.viewport.frameAll()
        }
    }

    // Frames the selected node's curves, once the list of them has caught up.
    Timer {
        id: framing

        interval: 0
        onTriggered: {
            curves.framesNode = curves.shownNode()
            curves.frameAll()
        }
    }

    T.Pane {
        id: root

        anchors.fill: parent
        focus: true
        palette {
            window: "#33373f"; windowText: "#dfe3ea"; base: "#22252b"; text: "#dfe3ea"
            highlight: "#4f9cf0"; highlightedText: "white"
        }

        ColumnLayout {
            anchors.fill: parent
            spacing: 0

            AppMenuBar {
                Layout.fillWidth: true
                commands: actions
            }
            Splitter {
                Layout.fillWidth: true
                Layout.fillHeight: true
                orientation: Qt.Vertical

                Splitter {
                    T.SplitView.fillHeight: true
                    T.SplitView.minimumHeight: 180

                    HierarchyPane {
                        id: hierarchy

                        T.SplitView.preferredWidth: window.paneSize("hierarchy", 250, window.width)
                        T.SplitView.minimumWidth: 120
                        session: window.session
                        onFinished: stage.viewport.forceActiveFocus()
                    }
                    ViewportPane {
                        id: stage

                        T.SplitView.fillWidth: true
                        T.SplitView.minimumWidth: 240
                        session: window.session
                        commands: actions
                        graphicsFault: window.graphicsFault
                    }
                    Splitter {
                        id: side

                        T.SplitView.preferredWidth: window.paneSize("side", 270, window.width)
                        T.SplitView.minimumWidth: 250
                        orientation: Qt.Vertical

                        AnimationPane {
                            id: animations

                            T.SplitView.fillHeight: true
                            T.SplitView.minimumHeight: 110
                            commands: actions
                            onFinished: stage.viewport.forceActiveFocus()
                        }
                        PosePane {
                            // The list has the room until there are numbers to show.
                            T.SplitView.preferredHeight: actions.hasNode ? Math.min(wantedHeight, 0.6 * side.height) : 80
                            T.SplitView.minimumHeight: 60
                            commands: actions
                            onFinished: stage.viewport.forceActiveFocus()
                        }
                    }
                }
                ColumnLayout {
                    id: timeline

                    T.SplitView.preferredHeight: window.paneSize("curves", 350, window.height)
                    T.SplitView.minimumHeight: 280
                    spacing: 0

                    TransportBar {
                        Layout.fillWidth: true
                        commands: actions
                        onFinished: stage.viewport.forceActiveFocus()
                    }
                    CurveEditor {
                        id: curves

                        property string framesNode

                        function shownNode(): string {
                            return selectedNodeOnly ? Array.from(window.session.rig.selection).sort().join() : ""
                        }

                        Layout.fillWidth: true
                        Layout.fillHeight: true
                        document: window.document
                        channelListWidth: 250
                        // A click among all the curves must not make the others vanish.
                        selectedNodeOnly: actions.isolatesCurves && window.session.rig.chosenByHand && !dopeSheet
                        onSelectedNodeOnlyChanged: framing.restart()
                    }
                }
            }
        }

        DropArea {
            anchors.fill: parent
            enabled: actions.idle
            keys: ["text/uri-list"]
            onDropped: drop => {
                drop.accept(Qt.CopyAction)
                window.session.files.openDropped(drop.urls[0])
            }

            Rectangle {
                anchors.fill: parent
                visible: (parent as DropArea).containsDrag
                color: Qt.alpha(root.palette.highlight, 0.15)
                border { color: root.palette.highlight; width: 2 }
            }
        }
        ImportDialog {
            owner: root
            motion: window.session.motionImport
            onClosed: stage.viewport.forceActiveFocus()
        }
        PromptDialog { owner: root; prompt: window.session.prompt }
        ProgressDialog { owner: root; task: window.session.task }
        ShortcutSheet {
            id: sheet

            owner: root
            commands: actions.all.filter(command => command.keyText)
            gestures: actions.gestures
            onClosed: stage.viewport.forceActiveFocus()
        }
    }

    AppCommands {
        id: actions

        session: window.session
        document: window.document
        viewport: stage.viewport
        covered: sheet.visible
        onSearchRequested: hierarchy.focusSearch()
        onRenameRequested: animations.rename()
        onHelpRequested: sheet.open()
    }
    Repeater {
        model: actions.all

        Item {
            id: binding

            required property Command modelData

            Shortcut {
                sequences: KeyBindings.sequences(binding.modelData.keys)
                enabled: binding.modelData.enabled
                onActivated: {
                    KeyBindings.finishTyping()
                    binding.modelData.triggered()
                }
            }
        }
    }
}
