pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl
import ClipKit.Editor.App

T.MenuBar {
    id: bar

    required property AppCommands commands
    readonly property Files files: commands.files
    readonly property Viewport viewport: commands.viewport
    readonly property Preferences preferences: commands.session.preferences

    component AppMenu: EditorMenu {
        owner: bar
        // A menu does not hand the focus back by itself.
        onClosed: if (bar.activeFocus) bar.viewport.forceActiveFocus()
    }
    component ExportItem: EditorMenuItem {
        required property int kind

        onTriggered: bar.files.chooseAndExport(kind)
    }

    implicitHeight: contentHeight
    contentItem: Row {
        Repeater { model: bar.contentModel }
    }
    background: Rectangle { color: bar.palette.base }
    delegate: T.MenuBarItem {
        id: item

        property bool clickedShut

        objectName: text.replace("&", "")
        implicitWidth: implicitContentWidth + 22
        implicitHeight: implicitContentHeight + 12
        hoverEnabled: true
        onPressed: clickedShut = menu.visible
        contentItem: EditorLabel { text: item.objectName; horizontalAlignment: Text.AlignHCenter }
        background: Rectangle {
            color: Qt.alpha(item.palette.highlight, item.hovered || item.menu.visible ? 0.32 : 0)
        }

        // If a menu closes while the pointer rests on its title, the bar goes on opening menus on
        // hover, and the next click shuts one. Only another trigger ends that.
        Connections {
            target: item.menu

            function onClosed() { settling.start() }
        }
        Timer {
            id: settling

            interval: 0
            onTriggered: {
                const mayBeStuck = item.highlighted && !item.menu.visible && !item.clickedShut
                if (mayBeStuck)
                    item.triggered()
                // A newer Qt is not, so that has opened the menu.
                item.clickedShut = mayBeStuck && item.menu.visible
                if (item.clickedShut)
                    item.triggered()
            }
        }
    }

    AppMenu {
        title: qsTr("&File")

        EditorMenuItem { command: bar.commands.createNew }
        EditorMenuItem { command: bar.commands.open }
        AppMenu {
            id: recent

            title: qsTr("Open Recent")
            enabled: bar.preferences.recentFiles.length > 0

            Repeater {
                model: bar.preferences.recentFiles

                EditorMenuItem {
                    required property string modelData

                    text: modelData
                    onTriggered: bar.files.open(modelData)
                }
            }
            EditorSeparator {}
            EditorMenuItem { text: qsTr("Clear This List"); onTriggered: bar.preferences.clearRecentFiles() }
        }
        EditorMenuItem { text: qsTr("Choose Model…"); onTriggered: bar.files.chooseModel() }
        EditorMenuItem { command: bar.commands.importMotion }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.save }
        EditorMenuItem { command: bar.commands.saveAs }
        ExportItem { kind: Files.OneClip; text: qsTr("Save This Animation Alone…") }
        AppMenu {
            title: qsTr("Export")

            EditorMenuItem { command: bar.commands.exportGlb; text: qsTr("GLB…") }
            ExportItem { kind: Files.OneClipGlb; text: qsTr("GLB with This Animation Alone…") }
            ExportItem { kind: Files.CubicGlb; text: qsTr("GLB with Cubic Splines…") }
            ExportItem { kind: Files.Gltf; text: qsTr("glTF…") }
            ExportItem { kind: Files.Packed; text: qsTr("Packed Clips…") }
            ExportItem { kind: Files.Qt3DJson; text: qsTr("Qt 3D JSON…") }
            ExportItem { kind: Files.QmlAnimationClip; text: qsTr("QML for Qt 3D…") }
            ExportItem { kind: Files.QmlClip; text: qsTr("QML for Qt Quick…") }
        }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.quit }
    }
    AppMenu {
        title: qsTr("&Edit")

        EditorMenuItem { command: bar.commands.undo; text: `${command.text} ${bar.commands.document.undoText}` }
        EditorMenuItem { command: bar.commands.redo; text: `${command.text} ${bar.commands.document.redoText}` }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.keyPose }
        EditorMenuItem { command: bar.commands.keyRestPose }
        EditorMenuItem { command: bar.commands.copyPose }
        EditorMenuItem { command: bar.commands.paste }
        EditorMenuItem { command: bar.commands.pasteMirrored }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.selectAll }
        EditorMenuItem { command: bar.commands.search }
        EditorMenuItem { command: bar.commands.merge }
        EditorMenuItem {
            text: qsTr("Mirror Animation")
            onTriggered: bar.commands.session.motionImport.mirrorAnimation()
        }
        EditorMenuItem {
            text: qsTr("Make Loop")
            onTriggered: bar.commands.session.motionImport.makeLoop(false)
        }
        EditorMenuItem {
            text: qsTr("Make Loop in Place")
            onTriggered: bar.commands.session.motionImport.makeLoop(true)
        }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.copyQml }
        EditorMenuItem {
            text: qsTr("Copy as QML for Qt Quick")
            onTriggered: bar.commands.session.qml.copy(false)
        }
    }
    AppMenu {
        title: qsTr("&View")

        EditorMenuItem { command: bar.commands.frameAll }
        EditorMenuItem { command: bar.commands.frameSelection }
        EditorMenuItem { command: bar.commands.front }
        EditorMenuItem { command: bar.commands.side }
        EditorMenuItem { command: bar.commands.above }
        EditorSeparator {}
        EditorMenuItem { command: bar.commands.bones; active: bar.viewport.showsBones }
        EditorMenuItem { command: bar.commands.path; active: bar.viewport.showsPath }
        EditorMenuItem {
            text: qsTr("Only the Selected Nodes' Curves")
            active: bar.commands.isolatesCurves
            onTriggered: bar.commands.isolatesCurves = !active
        }
    }
    AppMenu {
        title: qsTr("&Help")

        EditorMenuItem { command: bar.commands.help }
    }
}
