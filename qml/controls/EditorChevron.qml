import QtQuick

Item {
    id: chevron

    property bool pointsDown: true
    readonly property color color: palette.active.windowText

    width: 6
    height: 6
    anchors.verticalCenterOffset: pointsDown ? -1 : 0
    rotation: pointsDown ? 45 : -45
    opacity: enabled ? 0.7 : 0.3

    Rectangle { y: 4.5; width: 6; height: 1.5; color: chevron.color; antialiasing: true }
    Rectangle { x: 4.5; width: 1.5; height: 6; color: chevron.color; antialiasing: true }
}
