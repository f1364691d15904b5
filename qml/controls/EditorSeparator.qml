import QtQuick
import QtQuick.Templates as T

T.MenuSeparator {
    id: separator

    implicitHeight: 9
    verticalPadding: 4
    contentItem: Rectangle { color: Qt.alpha(separator.palette.windowText, 0.18) }
}
