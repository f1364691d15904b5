pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import Qt3D.Extras
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    // The gallery's window has a clock of the CPU time that all threads have used.
    readonly property var host: Window.window
    property real cpuAtMark
    property int framesSinceMark

    summary: "One clip on 1,000 cubes, each with its own animator or player. "
             + "Switch, and watch the cost. It includes drawing unless you turn that off."

    footer: Row {
        padding: 8
        spacing: 8

        RadioButton { id: ours; text: "ClipPlayer"; checked: true }
        RadioButton { id: stock; text: "ClipAnimator" }
        CheckBox { id: draw; text: "Draw"; checked: true }
        Label { id: cost; anchors.verticalCenter: parent.verticalCenter }
    }

    FrameAnimation {
        running: true
        onTriggered: {
            page.framesSinceMark++
            if (elapsedTime < 0.5)
                return
            const cpu = page.host.cpuClock.seconds()
            const each = 1000 * (cpu - page.cpuAtMark) / page.framesSinceMark
            const rate = page.framesSinceMark / elapsedTime
            if (page.cpuAtMark > 0)
                cost.text = `${each.toFixed(1)} ms of CPU a frame, ${rate.toFixed(0)} frames/s`
            page.cpuAtMark = cpu
            page.framesSinceMark = 0
            reset()
        }
    }

    View3D {
        anchors.fill: parent

        World {
            CuboidMesh { id: cube; xExtent: 0.14; yExtent: 0.14; zExtent: 0.14 }
            PhongMaterial { id: paint; ambient: "#1e3455"; diffuse: "#5b9dff" }

            AnimationClip {
                id: wave
                Vector3DChannel {
                    name: "Location"
                    times: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5]
                    values: [[0, 0.2, 0], [0.2, 2, 0], [0, 0.6, 0.2], [-0.2, 1.4, 0],
                             [0, 0.2, -0.2], [0.2, 2.6, 0], [0, 1, 0], [0, 0.2, 0]]
                }
            }

            NodeInstantiator {
                model: 1000

                Entity {
                    id: cell

                    required property int index
                    readonly property real across: index % 40 / 5 - 3.9
                    readonly property real deep: Math.floor(index / 40) / 4 - 3
                    readonly property real pace: 1 - Math.hypot(across, deep) / 16

                    components: Transform { translation: Qt.vector3d(cell.across, 0, cell.deep) }

                    Transform { id: body }
                    Entity { components: draw.checked ? [cube, paint, body] : [body] }

                    ClipPlayer {
                        clip: wave
                        target: body
                        loops: ClipPlayer.Infinite
                        playbackRate: cell.pace
                        running: ours.checked
                    }
                    ClipAnimator {
                        clip: wave
                        target: body
                        loops: ClipAnimator.Infinite
                        clock: Clock { playbackRate: cell.pace }
                        running: stock.checked
                    }
                }
            }
        }
    }
}
