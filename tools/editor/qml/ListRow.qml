import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

T.ItemDelegate {
    id: row

    property real strength: 1

    width: ListView.view.width
    height: Math.ceil(implicitContentHeight) + 8
    horizontalPadding: 10
    hoverEnabled: true
    focusPolicy: Qt.NoFocus
    contentItem: EditorLabel { text: row.text; opacity: row.strength; elide: Text.ElideRight }
    background: Rectangle {
        color: row.highlighted ? Qt.alpha(row.palette.highlight, 0.4)
                               : Qt.alpha(row.palette.text, row.hovered ? 0.07 : 0)
    }
}
