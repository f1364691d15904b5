import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    property int side: 1
    // The wave's front, in rows, and the rows that wave now.
    property real front
    property int firstWaving
    property int pastWaving

    function arrange() {
        crowd.count = Math.round(10 ** amount.value)
        side = Math.ceil(Math.sqrt(crowd.count))
        for (let i = 0; i < crowd.count; ++i) {
            const row = Math.floor(i / side)
            crowd.place(i, Qt.vector3d(i % side - (side - 1) / 2, 0, side / 2 - row))
            crowd.play(i, 0, 3 * Math.random(), 0.8 + 0.4 * Math.random())
            crowd.tint(i, Qt.hsla(Math.random(), 1, 0.88, 1))
        }
    }

    function tell(fromRow: int, toRow: int, clipIndex: int) {
        for (let i = fromRow * side; i < Math.min(toRow * side, crowd.count); ++i)
            crowd.play(i, clipIndex, Math.random(), 1, 0.4)
    }

    summary: `${crowd.count} characters, posed by the graphics card. `
             + "Click to send a wave through them."
    Component.onCompleted: arrange()
    onFrontChanged: {
        const first = Math.max(0, Math.floor(front - side / 2))
        const past = Math.floor(front)
        tell(firstWaving, Math.min(first, pastWaving), 0)
        tell(Math.max(past, firstWaving), pastWaving, 0)
        tell(Math.max(first, pastWaving), past, 1)
        firstWaving = first
        pastWaving = past
    }

    NumberAnimation on front {
        id: wave

        running: false
        from: 0; to: 1.5 * page.side + 1; duration: 5000
    }

    footer: Slider {
        id: amount

        padding: 14
        from: 1; to: 5; value: 2
        live: false
        onValueChanged: if (crowd.status === Crowd.Ready) page.arrange()
    }

    View3D {
        anchors.fill: parent

        World {
            Crowd {
                id: crowd

                source: "../models/pip.glb"
                clips: [crowd.clip("Idle"), crowd.clip("Wave")]
                components: Transform { scale: 8 / page.side }
            }
        }
    }

    MouseArea { anchors.fill: parent; onClicked: wave.restart() }
}
