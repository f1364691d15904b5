import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    property int side: 1
    // The rows that the wave's two edges have reached.
    property real front: Infinity
    property real back: Infinity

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

    function tell(fromRow: real, toRow: real, clipIndex: int) {
        const end = Math.min(Math.floor(toRow) * side, crowd.count)
        for (let i = Math.max(0, Math.floor(fromRow)) * side; i < end; ++i)
            crowd.play(i, clipIndex, Math.random(), 1, 0.4)
    }

    summary: `${crowd.count} characters, posed by the graphics card. `
             + "Click to send a wave through them."
    Component.onCompleted: arrange()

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

    MouseArea {
        anchors.fill: parent
        onClicked: {
            page.tell(page.back, page.front, 0)
            page.front = 0
            page.back = -page.side / 2
        }
    }

    Timer {
        interval: 60
        repeat: true
        running: page.back < page.side
        onTriggered: {
            const step = page.side / 40
            page.tell(page.front, page.front + step, 1)
            page.tell(page.back, page.back + step, 0)
            page.front += step
            page.back += step
        }
    }
}
