import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// One clip or mix of a player, over a bar that shows its weight.
T.ItemDelegate {
    id: row

    required property var activity
    readonly property real weight: activity.weight ?? 0

    text: [activity.role, activity.name].filter(part => part).join(": ")
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    padding: 4
    leftPadding: 8 + 14 * (activity.depth ?? 0)
    rightPadding: 12
    hoverEnabled: true

    contentItem: GridLayout {
        columns: 4
        rowSpacing: 2
        columnSpacing: 10

        EditorLabel {
            Layout.fillWidth: true
            text: row.text
            elide: Text.ElideRight
            font.underline: row.hovered && Boolean(row.activity.editable)
            opacity: row.activity.weight === 0 ? 0.6 : 1
        }
        EditorLabel {
            Layout.maximumWidth: row.width / 3
            // In a narrow list, only the line.
            text: row.activity.place?.replace(row.width < 500 ? /.*:/ : /^/, "") ?? ""
            elide: Text.ElideLeft
            opacity: 0.6
        }
        EditorLabel {
            Layout.preferredWidth: 3.2 * implicitHeight
            horizontalAlignment: Text.AlignRight
            text: row.activity.time === undefined ? "" : qsTr("%1 s").arg(row.activity.time.toFixed(2))
        }
        EditorLabel {
            Layout.preferredWidth: 2.6 * implicitHeight
            horizontalAlignment: Text.AlignRight
            text: row.activity.weight === undefined ? "" : `${Math.round(100 * row.weight)}%`
        }
        EditorLabel {
            Layout.columnSpan: 4
            Layout.fillWidth: true
            visible: text !== ""
            text: row.activity.remark ?? ""
            color: Qt.tint(palette.windowText, "#c0e08a1e")
            wrapMode: Text.Wrap
        }
    }

    background: Rectangle {
        color: Qt.alpha(row.palette.text, row.hovered && row.activity.editable ? 0.07 : 0)
        border.color: row.palette.highlight
        border.width: row.activity.tuned ? 1 : 0

        Rectangle {
            y: 1
            width: parent.width * Math.min(1, Math.abs(row.weight))
            height: parent.height - 2
            color: Qt.alpha(row.palette.highlight, 0.22)
        }
    }
}
