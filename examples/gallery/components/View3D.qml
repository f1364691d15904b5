import QtQuick.Scene3D

Scene3D {
    aspects: ["animation", "logic"]
    multisample: true
}
