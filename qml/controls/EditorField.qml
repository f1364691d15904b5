import QtQuick
import QtQuick.Templates as T

// Shows `value`. What is typed is offered on Enter or on leaving, and Escape takes it back.
T.TextField {
    id: field

    property string value
    property bool typed
    // Whether typing counts at once, as in a filter.
    property bool live

    signal entered(string input)
    // Enter or Escape: the keyboard should go back to the graph.
    signal finished

    function revert() {
        typed = false
        text = value
    }

    function offer() {
        if (live || !typed)
            return
        const input = text
        typed = false
        entered(input)
        revert()
    }

    function finish() {
        if (live)
            return
        offer()
        finished()
    }

    autoScroll: activeFocus // otherwise a long number shows its start
    implicitWidth: Math.ceil(4.6 * metrics.height) + leftPadding + rightPadding
    implicitHeight: Math.ceil(metrics.height) + topPadding + bottomPadding
    padding: 5
    topPadding: 5
    bottomPadding: 5
    leftPadding: 6
    rightPadding: 6
    color: palette.text
    selectionColor: palette.highlight
    selectedTextColor: palette.highlightedText
    selectByMouse: true
    opacity: enabled ? 1 : 0.45
    verticalAlignment: TextInput.AlignVCenter
    onValueChanged: if (live || !typed) text = value
    Component.onCompleted: text = value
    onTextEdited: {
        typed = true
        if (live)
            entered(text)
    }
    onActiveFocusChanged: activeFocus ? selectAll() : offer()
    Keys.onShortcutOverride: event => event.accepted = event.key === Qt.Key_Escape
    Keys.onPressed: event => {
        if (event.key === Qt.Key_Escape) {
            if (live)
                entered("")
            revert()
        } else if (event.key === Qt.Key_Return || event.key === Qt.Key_Enter) {
            offer()
        } else {
            return
        }
        event.accepted = true
        field.finished()
    }

    background: Rectangle {
        radius: 3
        color: field.palette.base
        border.color: field.activeFocus ? field.palette.highlight
                                        : Qt.alpha(field.palette.text, 0.22)
    }

    FontMetrics { id: metrics; font: field.font }

    Text {
        x: field.leftPadding
        anchors.verticalCenter: parent.verticalCenter
        width: field.width - field.leftPadding - field.rightPadding
        elide: Text.ElideRight
        visible: field.length === 0
        text: field.placeholderText
        font: field.font
        color: Qt.alpha(field.palette.text, 0.5)
    }
}
