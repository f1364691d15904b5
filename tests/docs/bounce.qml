import QtQuick
import ClipKit

Clip {
    property Item ball: Item { id: ball }

    QuickChannels {
        NumberAnimation { target: ball; property: "y"; from: 3; to: 0; duration: 1000; easing.type: Easing.OutBounce }
    }
}
