import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "Raw keys: each component has its own times, handles and interpolation. "
             + "X swings, Y arcs on explicit handles, and Z steps."

    View3D {
        anchors.fill: parent

        World {
            Box { id: box; color: "#7bd88f" }

            ClipAnimator {
                clip: AnimationClip {
                    length: 4

                    Channel {
                        name: "Location"
                        postExtrapolation: Channel.PingPong

                        ChannelComponent {
                            name: "X"
                            KeyFrame { coords: Qt.vector2d(0, -3) }
                            KeyFrame { coords: Qt.vector2d(2, 3) }
                        }
                        ChannelComponent {
                            name: "Y"
                            KeyFrame {
                                coords: Qt.vector2d(0, 0.5)
                                rightHandle: Qt.vector2d(0.15, 4)
                            }
                            KeyFrame {
                                coords: Qt.vector2d(1, 0.5)
                                leftHandle: Qt.vector2d(0.85, 4)
                            }
                        }
                        ChannelComponent {
                            name: "Z"
                            KeyFrame {
                                coords: Qt.vector2d(0, 0)
                                interpolation: KeyFrame.Constant
                            }
                            KeyFrame { coords: Qt.vector2d(2, 2) }
                            KeyFrame { coords: Qt.vector2d(4, 0) }
                        }
                    }
                }
                target: box
                loops: ClipAnimator.Infinite
                running: true
            }
        }
    }
}
