import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl
import ClipKit.Editor.App

T.Page {
    id: pane

    required property Session session
    required property AppCommands commands
    required property string graphicsFault
    readonly property Viewport viewport: view
    readonly property var meshViews: Array.from(Qt.application.arguments).includes("--quick3d")
        ? ["Quick3DView.qml"] : ["Qt3DView.qml", "Quick3DView.qml"]
    property bool lacksModules

    clip: true
    Component.onCompleted: {
        const usable = graphicsFault !== "" ? undefined : meshViews.find(
            file => Qt.createComponent(file).status === Component.Ready)
        if (usable)
            mesh.setSource(usable, { viewport: view })
        lacksModules = graphicsFault === "" && !usable
        view.forceActiveFocus()
    }

    header: Flow {
        padding: 6
        spacing: 8

        Row {
            spacing: 2

            EditorButton { command: pane.commands.move; active: view.tool === Viewport.Move }
            EditorButton { command: pane.commands.rotate; active: view.tool === Viewport.Rotate }
            EditorButton { command: pane.commands.resize; active: view.tool === Viewport.Scale }
            EditorButton {
                command: pane.commands.reach
                tip: qsTr("Drag a hand or a foot, and its limb follows (%1)").arg(command.keyText)
                active: view.tool === Viewport.Reach
            }
            EditorButton {
                command: pane.commands.pinFeet
                visible: view.hasFeet
                tip: qsTr("The feet stay while the hips are moved or turned (%1)").arg(command.keyText)
                active: view.pinsFeet
            }
        }
        EditorButton {
            command: pane.commands.axes
            width: Math.round(2.2 * height)
            text: view.localAxes ? qsTr("Local") : qsTr("World")
        }
        Row {
            spacing: 2

            EditorButton { command: pane.commands.snap; active: view.snaps }
            EditorField {
                objectName: "step"
                width: Math.round(0.7 * implicitWidth)
                value: view.stepText
                Accessible.name: qsTr("Step to snap to")
                onEntered: input => view.stepText = input
                onFinished: view.forceActiveFocus()
            }
        }
        Row {
            spacing: 2

            EditorButton { command: pane.commands.bones; active: view.showsBones }
            EditorButton { command: pane.commands.path; active: view.showsPath }
            EditorButton { command: pane.commands.frameSelection; text: qsTr("Focus") }
        }
    }

    Rectangle { anchors.fill: parent; color: "#2b2f37" }
    Loader { id: mesh; anchors.fill: parent }
    Viewport {
        id: view

        anchors.fill: parent
        rig: pane.session.rig
        Accessible.name: qsTr("Viewport")
        onAboutToKey: pane.session.transport.pause()
    }

    ColumnLayout {
        x: 8
        y: 8
        width: parent.width - 16

        Banner {
            objectName: "graphicsFault"
            readonly property string fault: pane.lacksModules
                ? qsTr("neither ClipKit.Qt3D nor ClipKit.Quick3D could be imported") : pane.graphicsFault

            text: fault && qsTr("The mesh cannot be drawn: %1. Bones, gizmos and curves still work.").arg(fault)
        }
        Banner {
            objectName: "warnings"
            text: pane.session.files.warnings
            dismissible: true
            onDismissed: pane.session.files.warnings = ""
        }
        Banner {
            property bool wanted: true

            objectName: "splitMotion"
            text: wanted && pane.session.splitMotion.suspected
                ? qsTr("Each animation here moves other nodes. If they are one motion, Edit > Merge Animations (%1) plays them together.")
                      .arg(pane.commands.merge.keyText)
                : ""
            dismissible: true
            onDismissed: wanted = false
        }
    }
    EditorLabel {
        id: status

        property string notice

        objectName: "status"
        anchors { right: parent.right; bottom: parent.bottom; margins: 8 }
        padding: 5
        visible: text !== ""
        text: view.hint || notice
        background: Rectangle { radius: 3; color: Qt.alpha(pane.palette.base, 0.8) }

        Timer { id: fading; interval: 4000; onTriggered: status.notice = "" }
        Connections {
            target: pane.session.files

            function onDone(message: string) {
                status.notice = message
                fading.restart()
            }
        }
    }
}
