import QtQuick
import ClipKit.Editor.Impl

// Every command with a key. The shortcut sheet lists `all`, so it cannot fall out of date.
QtObject {
    id: commands

    required property Document document
    required property CurveView view
    readonly property bool hasKeys: document.selectedKeyCount > 0

    signal dopeSheetToggled
    signal normalizedToggled
    signal helpRequested

    function find(key: int, modifiers: int): Command {
        return all.find(command => KeyBindings.matches(command.keys, key, modifiers)) ?? null
    }

    readonly property Command undo: Command {
        text: qsTr("Undo"); keys: ["Standard.Undo"]
        enabled: commands.document.canUndo || commands.document.editing
        onTriggered: commands.document.undo()
    }
    readonly property Command redo: Command {
        text: qsTr("Redo"); keys: ["Standard.Redo", "Ctrl+Shift+Z"]
        enabled: commands.document.canRedo
        onTriggered: commands.document.redo()
    }
    readonly property Command cut: Command {
        text: qsTr("Cut"); keys: ["Standard.Cut"]; enabled: commands.hasKeys
        onTriggered: commands.document.cut()
    }
    readonly property Command copy: Command {
        text: qsTr("Copy"); keys: ["Standard.Copy"]; enabled: commands.hasKeys
        onTriggered: commands.document.copy()
    }
    readonly property Command paste: Command {
        text: qsTr("Paste at Playhead"); keys: ["Standard.Paste"]
        onTriggered: commands.document.paste()
    }
    readonly property Command remove: Command {
        text: qsTr("Delete"); keys: ["Standard.Delete", "Backspace"]; enabled: commands.hasKeys
        onTriggered: commands.document.deleteKeys()
    }
    readonly property Command selectAll: Command {
        text: qsTr("Select All"); keys: ["Standard.SelectAll"]
        onTriggered: commands.view.selectAll()
    }
    readonly property Command cancel: Command {
        text: qsTr("Cancel Drag, or Select None"); keys: ["Esc"]
        enabled: commands.hasKeys || commands.document.editing
        onTriggered: commands.view.cancel()
    }
    readonly property Command insert: Command {
        text: qsTr("Insert Key at Playhead"); keys: ["I", "Ins"]
        onTriggered: commands.view.insertKeys()
    }
    readonly property Command snap: Command {
        text: qsTr("Snap Keys to Frames"); keys: ["Shift+S"]; enabled: commands.hasKeys
        onTriggered: commands.document.snapKeys()
    }
    readonly property Command reverse: Command {
        text: qsTr("Reverse Keys in Time"); keys: ["Shift+R"]; enabled: commands.hasKeys
        onTriggered: commands.document.reverseKeys()
    }
    readonly property Command flip: Command {
        text: qsTr("Flip Values"); keys: ["Shift+F"]; enabled: commands.hasKeys
        onTriggered: commands.document.scaleValues(-1)
    }
    readonly property Command marker: Command {
        text: qsTr("Add Marker at Playhead"); keys: ["M"]
        onTriggered: commands.view.addMarker(commands.document.currentTime)
    }
    readonly property Command frameAll: Command {
        text: qsTr("Fit All"); keys: ["A", "Home"]
        onTriggered: commands.view.frameAll()
    }
    readonly property Command frameSelection: Command {
        text: qsTr("Fit Selection"); keys: ["F"]
        onTriggered: commands.view.frameSelection()
    }
    readonly property Command dopeSheet: Command {
        text: qsTr("Curves or Dope Sheet"); keys: ["D"]
        onTriggered: commands.dopeSheetToggled()
    }
    readonly property Command normalize: Command {
        text: qsTr("Normalize"); keys: ["N"]
        onTriggered: commands.normalizedToggled()
    }
    readonly property Command help: Command {
        text: qsTr("Shortcuts"); keys: ["?", "Standard.HelpContents"]
        onTriggered: commands.helpRequested()
    }

    readonly property list<Command> movements: [
        Command {
            text: qsTr("Previous Frame"); keys: ["Left"]
            onTriggered: commands.document.stepFrames(-1)
        },
        Command {
            text: qsTr("Next Frame"); keys: ["Right"]
            onTriggered: commands.document.stepFrames(1)
        },
        Command {
            text: qsTr("Previous Key"); keys: ["Down", ","]
            onTriggered: commands.view.stepToKey(-1)
        },
        Command {
            text: qsTr("Next Key"); keys: ["Up", "."]
            onTriggered: commands.view.stepToKey(1)
        },
        Command {
            text: qsTr("Move Keys a Frame Earlier"); keys: ["Shift+Left"]; enabled: commands.hasKeys
            onTriggered: commands.view.nudge(-1, 0)
        },
        Command {
            text: qsTr("Move Keys a Frame Later"); keys: ["Shift+Right"]; enabled: commands.hasKeys
            onTriggered: commands.view.nudge(1, 0)
        },
        Command {
            text: qsTr("Move Keys Up"); keys: ["Shift+Up"]; enabled: commands.hasKeys
            onTriggered: commands.view.nudge(0, 2)
        },
        Command {
            text: qsTr("Move Keys Down"); keys: ["Shift+Down"]; enabled: commands.hasKeys
            onTriggered: commands.view.nudge(0, -2)
        },
        Command {
            text: qsTr("Zoom In"); keys: ["Standard.ZoomIn", "+", "="]
            onTriggered: commands.view.zoom(2)
        },
        Command {
            text: qsTr("Zoom Out"); keys: ["Standard.ZoomOut", "-"]
            onTriggered: commands.view.zoom(-2)
        }
    ]

    readonly property var gestures: [
        [qsTr("Select a key"), qsTr("Click")],
        [qsTr("Select several"), qsTr("Drag a box")],
        [qsTr("Add to the selection"), qsTr("Shift+click or box")],
        [qsTr("Take from the selection"), qsTr("Ctrl+click or box")],
        [qsTr("Select a channel's keys"), qsTr("Double-click its name")],
        [qsTr("Move along one axis"), qsTr("Shift+drag")],
        [qsTr("Reverse snapping"), qsTr("Ctrl+drag")],
        [qsTr("Scale in time or value"), qsTr("Drag an end of a bar")],
        [qsTr("Break the handles"), qsTr("Alt+drag a handle")],
        [qsTr("Keep a handle's weight"), qsTr("Shift+drag a handle")],
        [qsTr("Add a key at the pointer"), qsTr("Middle-click")],
        [qsTr("Insert a key on a curve"), qsTr("Double-click")],
        [qsTr("Scrub"), qsTr("Drag the ruler")],
        [qsTr("Add or name a marker"), qsTr("Double-click below the ruler")],
        [qsTr("Pan"), qsTr("Middle-drag or Alt+drag")],
        [qsTr("Zoom"), qsTr("Wheel")],
        [qsTr("Zoom time"), qsTr("Ctrl+wheel")],
        [qsTr("Zoom values"), qsTr("Shift+wheel")],
        [qsTr("Menu"), qsTr("Right-click")]
    ]

    readonly property var all: [undo, redo, cut, copy, paste, remove, selectAll, cancel, insert, snap,
        reverse, flip, marker, ...Array.from(movements), frameAll, frameSelection, dopeSheet, normalize, help]
}
