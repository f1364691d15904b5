import QtQuick
import ClipKit
import "../components"
import QtQuick3D

GalleryPage {
    id: page

    property real turn
    readonly property vector3d goal: pointer.hovered
        ? underPointer(pointer.point.position)
        : Qt.vector3d(1.3 * Math.sin(turn), 0.55 + 0.35 * Math.sin(2 * turn), 1)

    // Where the pointer's ray meets an upright plane in front of the arm.
    function underPointer(at: point): vector3d {
        const ray = view.mapTo3DScene(Qt.vector3d(at.x, at.y, 1)).minus(eye.position)
        const met = eye.position.plus(ray.times((1 - eye.z) / ray.z))
        return Qt.vector3d(met.x, Math.max(met.y, 0.05), met.z)
    }

    summary: "The gripper follows the pointer and stays upright, as far as four hinges allow. "
             + "The arm is a plain tree of Qt Quick 3D nodes."

    NumberAnimation on turn { from: 0; to: 2 * Math.PI; duration: 8000; loops: Animation.Infinite }

    ChainIK {
        target: cell
        node: gripper
        goal: page.goal
        goalRotation: Quaternion.fromEulerAngles(180, Math.atan2(goal.x, goal.z) * 180 / Math.PI, 0)

        JointLimit { node: turret; axis: Qt.vector3d(0, 1, 0); minimum: -170; maximum: 170 }
        JointLimit { node: shoulder; axis: Qt.vector3d(1, 0, 0); minimum: -40; maximum: 85 }
        JointLimit { node: elbow; axis: Qt.vector3d(1, 0, 0); minimum: 5; maximum: 150 }
        JointLimit { node: wrist; axis: Qt.vector3d(1, 0, 0); minimum: -30; maximum: 120 }
    }

    Studio {
        id: view

        anchors.fill: parent
        camera: eye

        HoverHandler { id: pointer }
        PerspectiveCamera {
            id: eye

            position: Qt.vector3d(0, 2, 5.2)
            eulerRotation.x: -12
            fieldOfView: 45
            clipNear: 1
            clipFar: 30
        }
        Solid {
            position: page.goal
            eulerRotation.y: 360 * page.turn / Math.PI
            size: Qt.vector3d(0.09, 0.09, 0.09)
            color: "#2060c0"
        }
        Node {
            id: cell

            Solid { source: "#Cylinder"; y: 0.08; size: Qt.vector3d(0.8, 0.16, 0.8); color: "#40444c" }
            Node {
                id: turret

                Solid { y: 0.3; size: Qt.vector3d(0.4, 0.3, 0.4) }
                Node {
                    id: shoulder

                    y: 0.45

                    Hub {}
                    Solid { y: 0.55; size: Qt.vector3d(0.2, 1.1, 0.2) }
                    Node {
                        id: elbow

                        y: 1.1

                        Hub {}
                        Solid { y: 0.5; size: Qt.vector3d(0.15, 1, 0.15) }
                        Node {
                            id: wrist

                            y: 1

                            Hub {}
                            Solid { y: 0.15; size: Qt.vector3d(0.2, 0.1, 0.1) }
                            Solid { x: 0.08; y: 0.3; size: Qt.vector3d(0.03, 0.22, 0.08); color: "#40444c" }
                            Solid { x: -0.08; y: 0.3; size: Qt.vector3d(0.03, 0.22, 0.08); color: "#40444c" }
                            Node { id: gripper; y: 0.35 }
                        }
                    }
                }
            }
        }
    }

    component Hub: Solid {
        source: "#Cylinder"
        eulerRotation.z: 90
        size: Qt.vector3d(0.24, 0.26, 0.24)
        color: "#40444c"
    }
}
