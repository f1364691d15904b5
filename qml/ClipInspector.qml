pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor
import ClipKit.Editor.Impl as Impl

// Shows what the engine's players are doing, and tunes their clips. See docs/inspector.md.
T.Pane {
    id: inspector

    property url sourceFolder
    property alias paused: works.paused
    property alias speed: works.speed

    function step() { works.step() }

    component Rule: Rectangle {
        implicitWidth: 1
        implicitHeight: 1
        color: Qt.alpha(palette.text, 0.25)
    }

    component Entry: T.ItemDelegate {
        id: entry

        property string detail

        width: ListView.view.width
        implicitHeight: implicitContentHeight + 8
        leftPadding: 8
        rightPadding: 12
        hoverEnabled: true
        contentItem: RowLayout {
            Impl.EditorLabel { Layout.fillWidth: true; text: entry.text; elide: Text.ElideRight }
            Impl.EditorLabel {
                Layout.maximumWidth: 0.55 * entry.availableWidth
                text: entry.detail
                elide: Text.ElideLeft
                opacity: 0.6
            }
        }
        background: Rectangle {
            color: entry.highlighted ? Qt.alpha(entry.palette.highlight, 0.3)
                                     : Qt.alpha(entry.palette.text, entry.hovered ? 0.07 : 0)
        }
    }

    implicitWidth: 1100
    implicitHeight: 400
    background: Rectangle { color: inspector.palette.window }

    Keys.onPressed: event => {
        event.accepted = works.document !== null && event.matches(StandardKey.Save)
        if (event.accepted)
            save.clicked()
    }

    Impl.Inspection {
        id: works
        shown: inspector.visible
        sourceFolder: inspector.sourceFolder
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        Rule { Layout.fillWidth: true }

        RowLayout {
            Layout.margins: 6
            spacing: 2

            Impl.EditorButton {
                Layout.preferredWidth: 3 * implicitHeight
                text: works.paused ? qsTr("Resume") : qsTr("Pause")
                active: works.paused
                onClicked: works.paused = !works.paused
            }
            Impl.EditorButton { Layout.rightMargin: 8; text: qsTr("Step"); onClicked: works.step() }
            Repeater {
                model: [1, 0.5, 0.1]

                Impl.EditorButton {
                    required property real modelData

                    text: `${modelData}×`
                    active: works.speed === modelData
                    onClicked: works.speed = modelData
                }
            }
            Impl.RewindBar {
                objectName: "rewind"
                Layout.fillWidth: true
                Layout.leftMargin: 8
                inspection: works
            }
            Impl.EditorLabel {
                Layout.preferredWidth: 5 * implicitHeight
                horizontalAlignment: Text.AlignHCenter
                text: works.secondsBack > 0 ? qsTr("%1 s ago").arg(works.secondsBack.toFixed(2)) : qsTr("Now")
            }
        }

        Rule { Layout.fillWidth: true }

        RowLayout {
            spacing: 0

            ColumnLayout {
                Layout.fillWidth: false
                Layout.preferredWidth: Math.min(280, inspector.width / 4)
                visible: works.document === null
                spacing: 0

                Impl.EditorField {
                    objectName: "playerFilter"
                    Layout.fillWidth: true
                    Layout.margins: 6
                    live: true
                    value: works.filter
                    placeholderText: qsTr("Filter the players")
                    onEntered: input => works.filter = input
                }
                Impl.EditorList {
                    objectName: "players"
                    Layout.fillWidth: true
                    Layout.fillHeight: true
                    model: works.playerCount

                    delegate: Entry {
                        id: listed

                        required property int index
                        property var player: works.playerAt(index)

                        text: player.state ? `${player.name} (${player.state})` : player.name ?? ""
                        detail: player.place ?? ""
                        highlighted: index === works.current
                        onClicked: works.current = index

                        Connections {
                            target: works
                            function onListChanged() { listed.player = works.playerAt(listed.index) }
                        }
                    }
                }
            }

            Rule { Layout.fillHeight: true; visible: works.document === null }

            GridLayout {
                Layout.fillWidth: works.document === null
                Layout.preferredWidth: Math.min(400, 0.3 * inspector.width)
                columns: works.document === null ? 3 : 1
                rowSpacing: 0
                columnSpacing: 0

                Impl.EditorList {
                    id: tree
                    objectName: "activities"

                    // One copy for all the rows.
                    readonly property var rows: works.rows

                    Layout.fillWidth: true
                    Layout.fillHeight: true
                    model: rows.length
                    bottomMargin: faults.text ? faults.height : 0

                    delegate: Impl.ActivityRow {
                        required property int index

                        width: tree.width
                        activity: tree.rows[index] ?? {}
                        onClicked: if (activity.editable) works.tune(index)
                    }

                    Impl.EditorLabel {
                        id: faults
                        objectName: "faults"
                        parent: tree.contentItem
                        y: tree.originY + tree.contentHeight
                        width: tree.width
                        padding: 8
                        text: works.playerCount === 0 ? qsTr("There are no players.") : works.faults
                        color: Qt.tint(inspector.palette.windowText, "#c0e5484d")
                        wrapMode: Text.Wrap
                    }
                }

                Rule { Layout.fillHeight: works.document === null; Layout.fillWidth: works.document !== null }

                Impl.EditorList {
                    id: log
                    objectName: "events"

                    readonly property var events: works.events

                    Layout.fillWidth: works.document !== null
                    Layout.fillHeight: works.document === null
                    Layout.preferredWidth: Math.min(280, inspector.width / 4)
                    Layout.preferredHeight: 72
                    model: events.length

                    delegate: Entry {
                        required property int index
                        readonly property var event: log.events[index] ?? {}
                        readonly property real ago: works.now - event.time

                        text: event.text ?? ""
                        detail: qsTr("%1 s ago").arg(ago.toFixed(1))
                        highlighted: works.secondsBack > 0 && Math.abs(works.secondsBack - ago) < 1e-4
                        onClicked: works.secondsBack = works.now - event.time - 1e-9
                    }

                    Impl.EditorLabel {
                        width: log.width
                        padding: 8
                        visible: log.count === 0
                        opacity: 0.6
                        text: qsTr("Markers and changes of state appear here.")
                        wrapMode: Text.Wrap
                    }
                }
            }

            Rule { Layout.fillHeight: true; visible: works.document !== null }

            CurveEditor {
                Layout.fillWidth: true
                Layout.fillHeight: true
                visible: works.document !== null
                document: works.document as ClipDocument
                channelListWidth: 130
            }
        }

        Rule { Layout.fillWidth: true; visible: works.document !== null }

        RowLayout {
            Layout.margins: 6
            visible: works.document !== null

            Impl.EditorButton { text: qsTr("Back to Players"); onClicked: works.tune(-1) }
            Impl.EditorLabel {
                Layout.fillWidth: true
                horizontalAlignment: Text.AlignRight
                elide: Text.ElideLeft
                opacity: 0.7
                text: save.path.replace(/.*\//, "") + (save.enabled ? "*" : "")
            }
            Impl.EditorButton { text: qsTr("Copy as QML"); onClicked: works.copyAsQml() }
            Impl.EditorButton {
                id: save

                readonly property string path: decodeURIComponent(String(works.document?.source ?? "").replace("file://", ""))

                text: qsTr("Save")
                tip: qsTr("Writes the changed keys into %1").arg(path)
                enabled: works.document?.modified ?? false
                active: enabled
                onClicked: {
                    Impl.KeyBindings.finishTyping()
                    if (!works.document.save())
                        works.offerCopy()
                }
            }
        }
    }
}
