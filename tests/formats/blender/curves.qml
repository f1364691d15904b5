import QtQuick
import ClipKit

Clip {
    Vector3DChannel {
        name: "Location"; node: "Bounce"
        Vector3DKeyFrame { time: 0; value: Qt.vector3d(0, 2, 0); easing.type: Easing.OutBounce }
        Vector3DKeyFrame { time: 2; value: Qt.vector3d(1, 0, 0) }
    }
    QuaternionChannel {
        name: "Rotation"; node: "Slerp"; interpolation: KeyFrame.Linear
        QuaternionKeyFrame { time: 0; eulerAngles: Qt.vector3d(0, 0, 0) }
        QuaternionKeyFrame { time: 2; eulerAngles: Qt.vector3d(20, 160, 0) }
    }
    Vector3DChannel {
        name: "Location"; node: "Bezier"
        times: [0, 0.3, 1.4, 2]; values: [0, 0, 0, 1, 3, 0, 2, -1, 1, 4, 0, 0]
    }
    QuaternionChannel {
        name: "Rotation"; node: "Bezier"; interpolation: KeyFrame.Bezier
        QuaternionKeyFrame { time: 0; eulerAngles: Qt.vector3d(0, 0, 0) }
        QuaternionKeyFrame { time: 0.5; eulerAngles: Qt.vector3d(60, 90, 0) }
        QuaternionKeyFrame { time: 2; eulerAngles: Qt.vector3d(0, 120, 45) }
    }
    Vector3DChannel {
        name: "Location"; node: "Step"; interpolation: KeyFrame.Constant
        times: [0, 0.75, 2]; values: [0, 0, 0, 1, 2, 3, 0, 1, 0]
    }
    Vector3DChannel {
        name: "Location"; node: "StepAndLine"
        Vector3DKeyFrame { time: 0; value: Qt.vector3d(0, 0, 0); interpolation: KeyFrame.Constant }
        Vector3DKeyFrame { time: 0.75; value: Qt.vector3d(1, 0, 0); interpolation: KeyFrame.Linear }
        Vector3DKeyFrame { time: 2; value: Qt.vector3d(2, 1, 0) }
    }
}
