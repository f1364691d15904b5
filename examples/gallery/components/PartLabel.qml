import QtQuick
import QtQuick.Controls.Basic

// A name on a stalk, whose foot is at this item's position.
Item {
    property alias text: label.text

    Rectangle { x: -1; y: -40; width: 2; height: 40; color: "#1b1e24" }
    Label {
        id: label

        x: -width / 2
        y: -40 - height
        padding: 5
        background: Rectangle { radius: 4; color: "#1b1e24" }
    }
}
