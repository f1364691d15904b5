import QtQuick.Scene3D

// Without the "animation" aspect, no animator runs.
Scene3D {
    aspects: ["animation", "logic"]
    multisample: true
}
