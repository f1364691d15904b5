pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T

T.SplitView {
    id: view

    handle: Rectangle {
        objectName: "splitter"
        implicitWidth: 5
        implicitHeight: 5
        color: T.SplitHandle.hovered || T.SplitHandle.pressed ? view.palette.highlight : "#191b20"
    }
}
