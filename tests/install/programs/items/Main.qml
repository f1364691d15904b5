// A clip on a plain item, which needs no Qt 3D. It prints where the tile came to rest.
import QtQuick
import ClipKit

Window {
    width: 320; height: 100; visible: true

    Rectangle { id: tile; width: 60; height: 60; color: "tomato" }

    ClipPlayer {
        target: tile
        running: true
        onFinished: { console.log("ended at", tile.x); Qt.quit() }

        Clip {
            NumberChannel {
                name: "x"
                NumberKeyFrame { time: 0; value: 0; easing.type: Easing.OutBack }
                NumberKeyFrame { time: 0.3; value: 200 }
            }
        }
    }
}
