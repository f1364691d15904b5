import QtQuick
import QtQuick.Templates as T

T.ToolTip {
    id: tip

    required property T.Control owner

    y: parent ? parent.height + 4 : 0
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 4
    padding: 5
    delay: 600
    closePolicy: T.Popup.NoAutoClose
    enabled: false // so that it never takes the pointer from what it describes

    contentItem: Text {
        text: tip.text
        textFormat: Text.PlainText
        font: tip.owner.font
        color: tip.owner.palette.text
    }
    background: Rectangle {
        color: tip.owner.palette.base
        border.color: Qt.alpha(tip.owner.palette.text, 0.4)
        radius: 3
    }
}
