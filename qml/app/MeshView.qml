import QtQuick.Scene3D
import Qt3D.Core
import ClipKit.Editor.App

Scene3D {
    id: view

    required property Viewport viewport

    cameraAspectRatioMode: Scene3D.UserAspectRatio
    multisample: true
    enabled: false

    ModelScene { viewport: view.viewport }
}
