import QtQuick.Layouts
import ClipKit.Qt3D
import ClipKit.Editor
import "../components"

GalleryPage {
    summary: "Drag a key or a handle: the playing box follows at once. Press ? for the shortcuts."

    ClipDocument {
        id: hop

        initialClip: Clip {
            markers: ClipMarker { name: "Top"; time: 0.8 }

            Vector3DChannel {
                name: "Location"
                times: [0, 0.8, 1.6, 2.4]
                values: [[-3, 0.5, 0], [0, 4, -2], [3, 0.5, 1], [-3, 0.5, 0]]
            }
            QuaternionChannel {
                name: "Rotation"
                QuaternionKeyFrame { time: 0 }
                QuaternionKeyFrame {
                    time: 1.2; eulerAngles: Qt.vector3d(0, 30, -90)
                }
                QuaternionKeyFrame { time: 2.4 }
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
                    channelMapper: AutoChannelMapper { target: box }
                    loops: ClipAnimator.Infinite
                    onNormalizedTimeChanged: hop.currentTime = normalizedTime * hop.length
                    Component.onCompleted: start()
                }
            }
        }

        CurveEditor {
            Layout.fillWidth: true
            Layout.fillHeight: true
            document: hop
            normalized: true
            channelListWidth: 130
            font.pixelSize: 12
        }
    }
}
