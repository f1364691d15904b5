import QtQuick.Scene3D
// Without it QML does not know the type of Scene3D's entity.
import Qt3D.Core // qmllint disable unused-imports
import ClipKit.Editor.App

Scene3D {
    id: view

    required property Viewport viewport

    cameraAspectRatioMode: Scene3D.UserAspectRatio
    multisample: true
    enabled: false

    ModelScene { viewport: view.viewport }
}
