import QtQuick
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    property real speed: 0.9
    property real steering: 1
    property bool waving: false

    summary: "Up and Down set the pace, Left and Right steer, and Space waves. "
             + "The gaits keep step as they blend, and the head follows the pointer."

    Behavior on speed { SmoothedAnimation { velocity: 2.5 } }

    focus: true
    Keys.onUpPressed: speed = Math.min(2.5, speed + 0.6)
    Keys.onDownPressed: speed = Math.max(0, speed - 0.6)
    Keys.onLeftPressed: steering = Math.min(3, steering + 1)
    Keys.onRightPressed: steering = Math.max(-3, steering - 1)
    Keys.onSpacePressed: waving = !waving
    Component.onCompleted: forceActiveFocus()

    FrameAnimation {
        property real heading: 0

        running: true
        onTriggered: {
            heading += page.steering * frameTime
            const ahead = Qt.vector3d(Math.sin(heading), 0, Math.cos(heading))
            const to = body.translation.plus(ahead.times(page.speed * body.scale * frameTime))
            body.translation = to.length() > 4 ? to.normalized().times(4) : to
            body.rotationY = heading * 180 / Math.PI
        }
    }

    HoverHandler { id: pointer }

    View3D {
        anchors.fill: parent

        World {
            ModelEntity {
                id: pip

                source: "../models/pip.glb"
                components: Transform { id: body; scale: 2.4; translation: Qt.vector3d(-2.1, 0, 0) }
                constraints: LookAt {
                    readonly property point at: pointer.point.position

                    node: "head"
                    maximumAngle: 70
                    weight: pointer.hovered ? 1 : 0
                    // qmllint disable type
                    goal: body.matrix.inverted().times(
                              Qt.vector3d(at.x / 60 - 5, 9 - at.y / 70, 7))

                    Behavior on weight { NumberAnimation { duration: 300 } }
                }

                ClipPlayer {
                    target: pip
                    running: true
                    layers: ClipLayer {
                        clip: pip.clip("Wave")
                        mask: ["shoulder.r", "face"]
                        weight: page.waving ? 1 : 0

                        Behavior on weight { NumberAnimation { duration: 300 } }
                    }

                    BlendSpace {
                        x: page.speed

                        BlendPoint { x: 0; clip: pip.clip("Idle"); synchronize: false }
                        BlendPoint { x: 0.9; clip: pip.clip("Walk") }
                        BlendPoint { x: 2.5; clip: pip.clip("Run") }
                    }
                }
            }
        }
    }
}
