pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl
import ClipKit.Editor.App

T.Pane {
    id: bar

    required property AppCommands commands
    readonly property Transport transport: commands.transport
    readonly property Document document: commands.document

    signal finished

    implicitHeight: contentHeight + topPadding
    padding: 6
    bottomPadding: 0

    RowLayout {
        anchors.fill: parent
        spacing: 2

        GlyphButton { command: bar.commands.toStart; glyph: "|<" }
        GlyphButton { command: bar.commands.previousKey; glyph: "*<" }
        GlyphButton { command: bar.commands.previousFrame; glyph: "<|" }
        GlyphButton {
            implicitWidth: 52
            command: bar.commands.play
            glyph: active ? "||" : ">"
            active: bar.transport.playing
        }
        GlyphButton { command: bar.commands.nextFrame; glyph: "|>" }
        GlyphButton { command: bar.commands.nextKey; glyph: ">*" }
        GlyphButton { command: bar.commands.toEnd; glyph: ">|" }
        EditorButton {
            Layout.leftMargin: 8
            command: bar.commands.loop
            active: bar.transport.loops
        }
        EditorButton {
            objectName: "speed"
            text: `×${bar.transport.speed}`
            tip: qsTr("Speed")
            opensMenu: true
            onClicked: speeds.popup(0, height)

            EditorMenu {
                id: speeds

                owner: bar
                onClosed: bar.finished()

                Repeater {
                    model: [0.1, 0.25, 0.5, 1, 2, 4]

                    EditorMenuItem {
                        required property real modelData

                        text: `×${modelData}`
                        active: modelData === bar.transport.speed
                        onTriggered: bar.transport.speed = modelData
                    }
                }
            }
        }
        T.Slider {
            id: scrubber

            objectName: "scrubber"
            Layout.fillWidth: true
            Layout.fillHeight: true
            horizontalPadding: 10
            focusPolicy: Qt.NoFocus
            enabled: bar.document.length > 0
            value: enabled ? bar.document.currentTime / bar.document.length : 0
            Accessible.name: qsTr("Playhead")
            onPressedChanged: KeyBindings.finishTyping()
            onMoved: bar.transport.scrub(value)

            background: Rectangle {
                x: scrubber.leftPadding
                y: (scrubber.height - height) / 2
                width: scrubber.availableWidth
                height: 4
                radius: 2
                color: scrubber.palette.base
            }
            handle: Rectangle {
                x: scrubber.leftPadding + scrubber.visualPosition * (scrubber.availableWidth - width)
                y: (scrubber.height - height) / 2
                width: 14
                height: 14
                radius: 7
                visible: scrubber.enabled
                color: scrubber.palette.highlight
            }
        }
        EditorLabel {
            Layout.preferredWidth: 7 * implicitHeight
            horizontalAlignment: Text.AlignRight
            text: qsTr("%1 / %2 s").arg(bar.document.currentTime.toFixed(2)).arg(bar.document.length.toFixed(2))
        }
    }
}
