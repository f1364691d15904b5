pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import ClipKit
import "../components"

GalleryPage {
    id: page

    property real speed: 0
    readonly property int gear: 1 + Math.floor(speed / 45)

    summary: "Readings come twice a second, and springs carry the needles "
             + "and the colours from one to the next."

    footer: RowLayout {
        Label { Layout.margins: 14; text: "Bounce" }
        Slider { id: bounce; Layout.fillWidth: true; to: 0.8; value: 0.4 }
    }

    component Gauge: Rectangle {
        id: gauge

        required property string unit
        required property real reading
        required property real maximum
        required property real bounce

        width: 220; height: 220; radius: 110
        color: "#1b1f27"
        border.width: 4

        SpringFollow on border.color {
            goal: gauge.reading > 0.7 * gauge.maximum ? "#ff6b57" : "#5b9dff"
        }
        Repeater {
            model: 9

            Label {
                required property int index
                readonly property real angle: (index * 30 - 120) * Math.PI / 180

                x: 110 + 86 * Math.sin(angle) - width / 2
                y: 110 - 86 * Math.cos(angle) - height / 2
                text: index * gauge.maximum / 8
            }
        }
        Rectangle {
            x: 108; y: 40; width: 4; height: 70; radius: 2
            color: "#ffc857"
            antialiasing: true
            transformOrigin: Item.Bottom

            SpringFollow on rotation {
                goal: 240 * gauge.reading / gauge.maximum - 120
                duration: 0.7
                bounce: gauge.bounce
            }
        }
        Label { x: 110 - width / 2; y: 170; text: gauge.unit }
    }

    Row {
        anchors.centerIn: parent
        spacing: 20

        Gauge { unit: "km/h"; reading: page.speed; maximum: 240; bounce: bounce.value }
        Gauge {
            unit: `× 1000 rpm, gear ${page.gear}`
            reading: 2 + page.speed % 45 / 9
            maximum: 8
            bounce: bounce.value
        }
    }

    Timer {
        interval: 500; running: true; repeat: true; triggeredOnStart: true
        onTriggered: page.speed = page.speed > 190 ? 0 : page.speed + 13
    }
}
