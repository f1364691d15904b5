import QtQuick
import QtQuick.Templates as T

T.Menu {
    id: menu

    // A popup takes after its window, so the editor's own palette and font are handed over.
    required property T.Control owner
    readonly property Timer timer: Timer { id: typing; property string letters; interval: 1000 }

    function widestItem(): real {
        let widest = 0
        for (let i = 0; i < count; ++i)
            widest = Math.max(widest, itemAt(i).implicitWidth)
        return widest
    }

    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 0
    padding: 1
    verticalPadding: 4
    overlap: 2
    font: owner.font
    palette.windowText: owner.palette.windowText
    palette.highlight: owner.palette.highlight
    onAboutToShow: implicitWidth = Math.ceil(widestItem()) + leftPadding + rightPadding

    delegate: EditorMenuItem {}
    contentItem: ListView {
        implicitHeight: contentHeight
        model: menu.contentModel
        currentIndex: menu.currentIndex
        interactive: contentHeight > height
        focus: true
        keyNavigationEnabled: false // the menu does that
        clip: true

        // Typing goes to the first item that has those letters.
        Keys.onPressed: event => {
            if (!/^[!-\uffff]$/.test(event.text) || event.text === "\x7f")
                return
            typing.letters = (typing.running ? typing.letters : "") + event.text.toLowerCase()
            typing.restart()
            const texts = Array.from({ length: menu.count }, (_, i) => (menu.itemAt(i) as T.MenuItem)?.text.toLowerCase() ?? "")
            const first = texts.findIndex(text => text.startsWith(typing.letters))
            const found = first >= 0 ? first : texts.findIndex(text => text.includes(typing.letters))
            if (found >= 0) {
                menu.currentIndex = found
                menu.itemAt(found).forceActiveFocus()
            }
            event.accepted = true
        }
    }
    background: Rectangle {
        color: menu.owner.palette.window
        border.color: Qt.tint(color, Qt.alpha(menu.owner.palette.windowText, 0.35))
        radius: 3
    }
}
