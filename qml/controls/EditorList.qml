import QtQuick
import QtQuick.Templates as T

ListView {
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    currentIndex: -1
    cacheBuffer: 0 // Qt warns if the model changes while it is making spare rows in the background
    T.ScrollBar.vertical: EditorScrollBar {}
}
