import QtQuick
import ClipKit.Editor.Impl
import ClipKit.Editor.App

// What the menus, the buttons and the keys do. The curves take their own keys while they have the focus.
QtObject {
    id: commands

    required property Session session
    required property Document document
    required property Viewport viewport
    // Whether a sheet lies over the window.
    property bool covered
    property bool isolatesCurves: true
    readonly property Files files: session.files
    readonly property Transport transport: session.transport
    readonly property bool reachable: !covered && !session.prompt.open && !session.task.busy
                                      && !session.motionImport.open
    // Anything done during a drag would become part of its step.
    readonly property bool idle: reachable && !document.editing
    readonly property bool hasNode: session.rig.selected >= 0

    signal searchRequested
    signal renameRequested
    signal helpRequested

    readonly property Command createNew: Command {
        text: qsTr("New"); keys: ["Standard.New"]; enabled: commands.idle
        onTriggered: commands.files.createNew()
    }
    readonly property Command open: Command {
        text: qsTr("Open…"); keys: ["Standard.Open"]; enabled: commands.idle
        onTriggered: commands.files.chooseAndOpen()
    }
    readonly property Command save: Command {
        text: qsTr("Save"); keys: ["Standard.Save"]; enabled: commands.idle
        onTriggered: commands.files.save()
    }
    readonly property Command saveAs: Command {
        text: qsTr("Save As…"); keys: ["Ctrl+Shift+S"]; enabled: commands.idle
        onTriggered: commands.files.saveAs()
    }
    readonly property Command importMotion: Command {
        text: qsTr("Import Motion…"); keys: ["Ctrl+I"]; enabled: commands.idle
        onTriggered: commands.session.motionImport.choose()
    }
    readonly property Command exportGlb: Command {
        text: qsTr("Export GLB…"); keys: ["Ctrl+E"]; enabled: commands.idle
        onTriggered: commands.files.chooseAndExport(Files.Glb)
    }
    readonly property Command copyQml: Command {
        text: qsTr("Copy as QML"); keys: ["Ctrl+Shift+C"]; enabled: commands.idle
        onTriggered: commands.session.qml.copy(true)
    }
    readonly property Command quit: Command {
        text: qsTr("Quit"); keys: ["Ctrl+Q"]; enabled: commands.idle
        onTriggered: commands.files.requestClose()
    }

    readonly property Command undo: Command {
        text: qsTr("Undo"); keys: ["Standard.Undo"]
        enabled: commands.reachable && (commands.document.canUndo || commands.document.editing)
        onTriggered: commands.document.undo()
    }
    readonly property Command redo: Command {
        text: qsTr("Redo"); keys: ["Standard.Redo", "Ctrl+Shift+Z"]
        enabled: commands.idle && commands.document.canRedo
        onTriggered: commands.document.redo()
    }
    readonly property Command cancel: Command {
        text: qsTr("Cancel Drag, or Select None"); keys: ["Esc"]; enabled: commands.reachable
        onTriggered: commands.viewport.cancel()
    }
    readonly property Command search: Command {
        text: qsTr("Find Node"); keys: ["Standard.Find"]; enabled: commands.idle
        onTriggered: commands.searchRequested()
    }
    readonly property Command keyPose: Command {
        text: qsTr("Key Pose"); keys: ["K"]; enabled: commands.idle && commands.hasNode
        onTriggered: {
            commands.transport.pause()
            commands.session.posing.keyPose()
        }
    }
    readonly property Command keyRestPose: Command {
        text: qsTr("Key Rest Pose"); keys: ["Shift+K"]; enabled: commands.keyPose.enabled
        onTriggered: {
            commands.transport.pause()
            commands.session.posing.keyRestPose()
        }
    }
    readonly property Command selectAll: Command {
        text: qsTr("Select All Bones"); keys: ["Standard.SelectAll"]; enabled: commands.idle
        onTriggered: commands.session.posing.selectAll()
    }
    readonly property Command copyPose: Command {
        text: qsTr("Copy Pose"); keys: ["Standard.Copy"]; enabled: commands.idle
        onTriggered: commands.session.posing.copyPose()
    }
    readonly property Command paste: Command {
        text: qsTr("Paste Pose, Keys or QML"); keys: ["Standard.Paste"]; enabled: commands.idle
        onTriggered: commands.document.paste()
    }
    readonly property Command pasteMirrored: Command {
        text: qsTr("Paste Mirrored"); keys: ["Ctrl+Shift+V"]; enabled: commands.idle
        onTriggered: {
            commands.transport.pause()
            commands.session.posing.pastePose(true)
        }
    }
    readonly property Command rename: Command {
        text: qsTr("Rename Animation"); keys: ["F2"]; enabled: commands.idle
        onTriggered: commands.renameRequested()
    }
    readonly property Command merge: Command {
        text: qsTr("Merge Animations"); keys: ["Ctrl+M"]
        enabled: commands.idle && commands.document.clipNames.length > 1
        onTriggered: commands.session.splitMotion.merge()
    }

    readonly property Command move: Command {
        text: qsTr("Move"); keys: ["W"]; enabled: commands.idle
        onTriggered: commands.viewport.tool = Viewport.Move
    }
    readonly property Command rotate: Command {
        text: qsTr("Rotate"); keys: ["E"]; enabled: commands.idle
        onTriggered: commands.viewport.tool = Viewport.Rotate
    }
    readonly property Command resize: Command {
        text: qsTr("Scale"); keys: ["R"]; enabled: commands.idle
        onTriggered: commands.viewport.tool = Viewport.Scale
    }
    readonly property Command reach: Command {
        text: qsTr("IK"); keys: ["T"]; enabled: commands.idle
        onTriggered: commands.viewport.tool = Viewport.Reach
    }
    readonly property Command pinFeet: Command {
        text: qsTr("Pin Feet"); keys: ["Shift+T"]; enabled: commands.idle
        onTriggered: commands.viewport.pinsFeet = !commands.viewport.pinsFeet
    }
    readonly property Command axes: Command {
        text: qsTr("Local or World Axes"); keys: ["X"]; enabled: commands.idle
        onTriggered: commands.viewport.localAxes = !commands.viewport.localAxes
    }
    readonly property Command snap: Command {
        text: qsTr("In Steps"); keys: ["S"]; enabled: commands.reachable
        onTriggered: commands.viewport.snaps = !commands.viewport.snaps
    }
    readonly property Command bones: Command {
        text: qsTr("Bones"); keys: ["B"]; enabled: commands.reachable
        onTriggered: commands.viewport.showsBones = !commands.viewport.showsBones
    }
    readonly property Command path: Command {
        text: qsTr("Motion Path"); keys: ["P"]; enabled: commands.reachable
        onTriggered: commands.viewport.showsPath = !commands.viewport.showsPath
    }
    readonly property Command frameSelection: Command {
        text: qsTr("Focus on the Selection"); keys: ["F"]; enabled: commands.idle
        onTriggered: commands.viewport.frameSelection()
    }
    readonly property Command frameAll: Command {
        text: qsTr("View All"); keys: ["A", "Home"]; enabled: commands.idle
        onTriggered: commands.viewport.frameAll()
    }
    readonly property Command front: Command {
        text: qsTr("View from the Front"); keys: ["1"]; enabled: commands.idle
        onTriggered: commands.viewport.lookFrom(0, 0)
    }
    readonly property Command side: Command {
        text: qsTr("View from the Side"); keys: ["3"]; enabled: commands.idle
        onTriggered: commands.viewport.lookFrom(90, 0)
    }
    readonly property Command above: Command {
        text: qsTr("View from Above"); keys: ["7"]; enabled: commands.idle
        onTriggered: commands.viewport.lookFrom(0, -90)
    }

    readonly property Command play: Command {
        text: qsTr("Play or Pause"); keys: ["Space"]
        enabled: commands.idle && commands.document.length > 0
        onTriggered: commands.transport.playing ? commands.transport.pause() : commands.transport.play()
    }
    readonly property Command loop: Command {
        text: qsTr("Loop"); keys: ["L"]; enabled: commands.idle
        onTriggered: commands.transport.loops = !commands.transport.loops
    }
    readonly property Command toStart: Command {
        text: qsTr("Go to Start"); keys: ["Ctrl+Left"]; enabled: commands.idle
        onTriggered: commands.transport.scrub(0)
    }
    readonly property Command toEnd: Command {
        text: qsTr("Go to End"); keys: ["Ctrl+Right"]; enabled: commands.idle
        onTriggered: commands.transport.scrub(1)
    }
    readonly property Command previousFrame: Command {
        text: qsTr("Previous Frame"); keys: ["Left"]; enabled: commands.idle
        onTriggered: commands.transport.stepFrames(-1)
    }
    readonly property Command nextFrame: Command {
        text: qsTr("Next Frame"); keys: ["Right"]; enabled: commands.idle
        onTriggered: commands.transport.stepFrames(1)
    }
    readonly property Command previousKey: Command {
        text: qsTr("Previous Key"); keys: ["Down", ","]; enabled: commands.idle
        onTriggered: commands.transport.stepToKey(-1)
    }
    readonly property Command nextKey: Command {
        text: qsTr("Next Key"); keys: ["Up", "."]; enabled: commands.idle
        onTriggered: commands.transport.stepToKey(1)
    }
    readonly property Command help: Command {
        text: qsTr("Shortcuts"); keys: ["F1", "?"]; enabled: commands.idle
        onTriggered: commands.helpRequested()
    }

    readonly property var all: [createNew, open, importMotion, save, saveAs, exportGlb, copyQml, quit,
        undo, redo, cancel, search, selectAll, keyPose, keyRestPose, copyPose, paste, pasteMirrored,
        rename, merge, move, rotate, resize, reach, pinFeet,
        axes, snap, bones, path, frameSelection, frameAll,
        front, side, above, play, loop, toStart, toEnd, previousFrame, nextFrame, previousKey, nextKey,
        help]
    readonly property var gestures: [
        [qsTr("Select a bone or a mesh"), qsTr("Click")],
        [qsTr("Select several"), qsTr("Ctrl+click")],
        [qsTr("Set a key"), qsTr("Drag a handle")],
        [qsTr("Reverse snapping"), qsTr("Ctrl+drag")],
        [qsTr("Orbit"), qsTr("Drag, or right-drag")],
        [qsTr("Pan"), qsTr("Middle-drag or Shift+drag")],
        [qsTr("Zoom"), qsTr("Wheel")],
        [qsTr("Shortcuts of the curves"), qsTr("Their ? button")]
    ]
}
