pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import "../components"

GalleryPage {
    id: page

    property color paint: "#d23a2a"
    property real turn

    summary: "Click a door or the hood to open it, and any part to label it. Qt 3D draws above and "
             + "Qt Quick 3D below, and components/CarLogic.qml runs both."

    NumberAnimation on turn { from: -50; to: 310; duration: 40000; loops: Animation.Infinite }

    footer: Row {
        padding: 14
        spacing: 10

        Label { text: "Explode"; height: explosion.height; verticalAlignment: Text.AlignVCenter }
        Slider { id: explosion }
        Repeater {
            model: ["#d23a2a", "#2060c0", "#f0b429", "#2f8f5b", "#e8e8e8"]

            RoundButton {
                required property color modelData

                palette.button: modelData
                Accessible.name: "Paint " + modelData
                onClicked: page.paint = modelData
            }
        }
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 2

        Repeater {
            // Qt Quick 3D is optional.
            model: Array.from(["CarOnQt3D.qml", "CarOnQuick3D.qml"],
                              file => Qt.createComponent("../components/" + file))
                .filter(view => view.status === Component.Ready)

            Loader {
                id: view

                required property var modelData

                Layout.fillWidth: true
                Layout.fillHeight: true
                Layout.preferredHeight: 1
                sourceComponent: modelData

                Binding { target: view.item; property: "paint"; value: page.paint }
                Binding { target: view.item; property: "explosion"; value: explosion.value }
                Binding { target: view.item; property: "turn"; value: page.turn }
            }
        }
    }
}
