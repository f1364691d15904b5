import QtQuick

// Not an inline component, which would make the large scenes very slow to compile.
QtObject {
    property real a: 10
    property real b: -20
    property vector3d v: Qt.vector3d(1, 2, 3)
    property quaternion q: Qt.quaternion(1, 0, 0, 0)
    property color c: "#4080c0"
    property int n: 5
    property bool f: false
    property int k: 1
}
