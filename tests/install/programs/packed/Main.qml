// A clip that was packed into the resources, which plays even without the formats.
import QtQuick
import ClipKit

Window {
    width: 320; height: 100; visible: true

    Rectangle { id: tile; width: 60; height: 60; color: "tomato" }

    ClipPlayer {
        target: tile
        running: true
        onFinished: { console.log("ended at", Math.round(tile.width)); Qt.quit() }

        Clip { source: "qrc:/clips/slide.clippack"; animationName: "slide" }
    }
}
