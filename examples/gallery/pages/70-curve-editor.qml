import QtQuick.Layouts
import ClipKit.Qt3D
import ClipKit.Editor
import "../components"

GalleryPage {
    summary: "Drag a key or a handle: the playing box follows at once. "
             + "The ? button lists the shortcuts."

    ClipDocument {
        id: hop

        initialClip: Clip {
            markers: ClipMarker { name: "Top"; time: 0.8 }

            Vector3DChannel {
                name: "Location"
                times: [0, 0.8, 1.6, 2.4]
                values: [[-3, 0.8, 0], [0, 4, -2],
                         [3, 1, -1], [-3, 0.8, 0]]
            }
            NumberChannel {
                name: "scale"
                times: [0, 1.2, 2.4]
                values: [1.5, 2.2, 1.5]
            }
        }
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        View3D {
            Layout.fillWidth: true
            Layout.preferredHeight: 240

            World {
                Box { id: box }

                ClipAnimator {
                    clip: AnimationClip { channels: [hop.channels] }
                    target: box
                    loops: ClipAnimator.Infinite
                    onNormalizedTimeChanged: {
                        hop.currentTime = normalizedTime * hop.length
                    }
                    running: true
                }
            }
        }

        CurveEditor {
            Layout.fillWidth: true
            Layout.fillHeight: true
            document: hop
            channelListWidth: 130
            font.pixelSize: 12
        }
    }
}
