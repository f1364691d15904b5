pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import Qt3D.Extras
import ClipKit.Qt3D
import "../components"

GalleryPage {
    summary: "A skinned and morphed glTF model. Each animation fades into the next, "
             + "and a socket holds the ball."

    footer: Row {
        padding: 14
        spacing: 10

        Repeater {
            model: pip.animationNames

            Button {
                required property string modelData

                text: modelData
                highlighted: pip.animation === modelData
                onClicked: pip.animation = modelData
            }
        }
    }

    View3D {
        anchors.fill: parent

        World {
            ModelEntity {
                id: pip

                source: "../models/pip.glb"
                animation: "Wave"
                components: Transform { scale: 3.2; rotationY: 25 }

                ModelSocket {
                    node: "hand.l"

                    Entity {
                        components: [
                            SphereMesh { radius: 0.07 },
                            PhongMaterial { ambient: "#4a5a1c"; diffuse: "#d6f25c" },
                            Transform { translation: Qt.vector3d(0.1, 0, 0.07) }
                        ]
                    }
                }
            }
        }
    }
}
