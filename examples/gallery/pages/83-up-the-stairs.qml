pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Controls.Basic
import ClipKit.Quick3D
import "../components"
import QtQuick3D

GalleryPage {
    id: page

    readonly property real tread: 0.45

    // Four steps up, and four down.
    function heightAt(x: real): real {
        return 0.11 * Math.max(0, 4 - Math.floor(Math.abs(x) / tread))
    }

    summary: "Root motion moves Pip, whose feet find the steps. The clip is a level walk. "
             + "The bobble is a spring, and Pip is glad to reach the top."

    footer: CheckBox { id: reacts; text: "Plant the feet"; checked: true }

    Studio {
        anchors.fill: parent
        camera: eye

        PerspectiveCamera {
            id: eye

            position: Qt.vector3d(0.7 * pip.x + 0.8, 1.6, 3.8)
            eulerRotation: Qt.vector3d(-10, 12, 0)
            fieldOfView: 45
            clipNear: 1
            clipFar: 30
        }
        Repeater3D {
            model: 4

            Solid {
                required property int index

                y: 0.11 * (index + 0.5)
                size: Qt.vector3d(2 * page.tread * (4 - index), 0.11, 1.2)
                color: index % 2 ? "#d9c7a8" : "#c4ad86"
            }
        }
        AnimatedModel {
            id: pip

            source: "../models/pip.glb"
            x: -2.3
            eulerRotation.y: 90
            constraints: [
                FootPlacement { ground: at => page.heightAt(at.x); weight: reacts.checked ? 1 : 0 },
                LookAt {
                    node: "head"
                    goal: pip.sceneTransform.inverted().times(eye.position)
                    maximumAngle: 55
                }
            ]

            ClipPlayer {
                target: pip
                clip: pip.clip("WalkForward")
                loops: ClipPlayer.Infinite
                running: true
                rootMotion: RootMotion {
                    node: "root"
                    target: pip
                    onMoved: if (pip.x > 2.7) pip.x -= 5.4
                }
            }
            ModelExpression { name: "Smile"; weight: Math.max(0, 1 - Math.abs(pip.x) / 2) }
            ModelSocket {
                id: hat

                node: "head"

                Node {
                    id: stalk

                    position: Qt.vector3d(0, 0.3, -0.04)
                    eulerRotation.x: -20

                    Stem {}
                    Node {
                        y: 0.13

                        Stem {}
                        Solid { source: "#Sphere"; y: 0.13; size: Qt.vector3d(0.1, 0.1, 0.1); color: "#d23a2a" }
                    }
                }
            }
            SpringChain { target: hat; node: stalk; stiffness: 0.9; drag: 0.15 }
        }
    }

    component Stem: Solid { y: 0.065; size: Qt.vector3d(0.018, 0.13, 0.018); color: "#40444c" }
}
