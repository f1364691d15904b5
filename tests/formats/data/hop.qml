import ClipKit

Clip {
    Vector3DChannel {
        name: "Location"
        Vector3DKeyFrame { time: 0; value: Qt.vector3d(0, 0, 0) }
        Vector3DKeyFrame { time: 0.4; value: Qt.vector3d(1, 2, 0); easing.type: Easing.OutBounce }
        Vector3DKeyFrame { time: 1.2; value: Qt.vector3d(2, 0, 0) }
    }

    QuaternionChannel {
        name: "Rotation"
        interpolation: KeyFrame.Linear
        QuaternionKeyFrame { time: 0; eulerAngles: Qt.vector3d(0, 45, 0) }
    }

    ColorChannel {
        name: "color"
        ColorKeyFrame { time: 0; value: "#ffa500" }
    }
}
