pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Templates as T
import ClipKit.Editor.Impl

// The channel list. Its rows line up with the dope sheet's.
T.Control {
    id: pane

    required property ChannelList channels
    required property real headerHeight
    readonly property real rowHeight: Math.ceil(metrics.height) + 8
    readonly property real rowOffset: list.contentY - list.originY

    signal filterTyped(string filter)
    signal finished

    function scroll(pixels: real) {
        const most = Math.max(0, list.contentHeight + list.bottomMargin - list.height)
        list.contentY = list.originY + Math.max(0, Math.min(rowOffset + pixels, most))
    }

    background: Rectangle {
        y: pane.headerHeight
        height: pane.height - y
        color: pane.palette.base

        Rectangle { y: -1; width: parent.width; height: 1; color: Qt.alpha(pane.palette.text, 0.25) }
    }

    FontMetrics { id: metrics; font: pane.font }

    EditorField {
        objectName: "filter"
        x: 6
        y: Math.round((pane.headerHeight - height) / 2)
        width: pane.width - 12
        live: true
        value: pane.channels.filter
        placeholderText: qsTr("Filter")
        onEntered: input => pane.filterTyped(input)
        onFinished: pane.finished()
    }

    EditorList {
        id: list

        anchors.fill: parent
        anchors.topMargin: pane.headerHeight
        model: pane.channels
        // So that the last row can be scrolled clear of the range bar.
        bottomMargin: pane.channels.dopeSheet ? pane.rowHeight : 0

        delegate: ChannelRow {
            channels: pane.channels
            width: list.width
            height: pane.rowHeight
            onPressed: pane.finished()
        }
    }

    // The dope sheet's summary row, which stays while the others scroll.
    Rectangle {
        y: pane.headerHeight
        width: pane.width
        height: pane.rowHeight
        visible: pane.channels.dopeSheet && pane.rowOffset > 0
        color: pane.palette.base

        EditorList {
            anchors.fill: parent
            interactive: false
            model: parent.visible ? pane.channels : null
            delegate: list.delegate
            T.ScrollBar.vertical: null
        }
    }
}
