import QtQuick
import QtQuick.Templates as T

T.ScrollBar {
    id: bar

    implicitWidth: 8
    padding: 2
    minimumSize: 0.08
    visible: size < 1
    contentItem: Rectangle {
        radius: 2
        color: Qt.alpha(bar.palette.text, bar.pressed ? 0.6 : 0.3)
    }
}
