import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    readonly property int side: Math.ceil(Math.sqrt(crowd.count))
    // The wave's two edges, as rows.
    property real front: Infinity
    property real back: Infinity

    function arrange() {
        for (let i = 0; i < crowd.count; ++i) {
            crowd.place(i, Qt.vector3d(i % side - side / 2, 0, side / 2 - Math.floor(i / side)))
            crowd.play(i, 0, 3 * Math.random(), 0.8 + 0.4 * Math.random())
            crowd.tint(i, Qt.hsla(Math.random(), 1, 0.88, 1))
        }
    }

    function tell(from: real, to: real, clip: int) {
        for (let i = Math.max(0, Math.floor(from)) * side; i < Math.min(Math.floor(to) * side, crowd.count); ++i)
            crowd.play(i, clip, Math.random(), 1, 0.4)
    }

    summary: `${crowd.count} characters, posed by the graphics card. Click to send a wave through them.`
    Component.onCompleted: arrange()

    footer: Slider { id: amount; padding: 14; from: 1; to: 5; value: 2; live: false; onValueChanged: Qt.callLater(page.arrange) }

    Timer {
        interval: 60
        repeat: true
        running: page.back < page.side
        onTriggered: {
            const step = page.side / 40
            page.tell(page.front, page.front += step, 1)
            page.tell(page.back, page.back += step, 0)
        }
    }

    View3D {
        anchors.fill: parent

        World {
            Crowd {
                id: crowd

                source: "../models/pip.glb"
                clips: [crowd.clip("Idle"), crowd.clip("Wave")]
                count: Math.round(10 ** amount.value)
                components: Transform { scale: 10 / page.side }
            }
        }

        TapHandler {
            onTapped: {
                page.tell(page.back, page.front, 0)
                page.front = 0
                page.back = -page.side / 2
            }
        }
    }
}
