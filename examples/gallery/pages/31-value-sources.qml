import QtQuick
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "QuickClipAnimator on a property starts by itself. Each loop keeps its own period."

    View3D {
        anchors.fill: parent

        World {
            Entity {
                components: Transform {
                    translation: Qt.vector3d(0, 1.5, 0)

                    QuickClipAnimator on rotationY {
                        NumberAnimation {
                            from: 0; to: 360; duration: 5000
                            loops: Animation.Infinite
                        }
                    }
                }

                Box {
                    transform.translation: Qt.vector3d(3, 0, 0)

                    QuickClipAnimator on color {
                        SequentialAnimation {
                            loops: Animation.Infinite
                            ColorAnimation { to: "#ff6b6b"; duration: 700 }
                            ColorAnimation { to: "#5b9dff"; duration: 1100 }
                        }
                    }
                }
            }
        }
    }
}
