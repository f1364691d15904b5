import QtQuick
import QtQuick.Controls.Basic

// QML source to read and copy.
Rectangle {
    id: view

    property string source

    function highlighted(code: string): string {
        const escaped = code.replace(/&/g, "&amp;").replace(/</g, "&lt;")
        const tokens = /(\/\/.*)|("[^"\n]*")|\b([A-Z]\w*)(?= \{| on )|\b(\d[\d.]*)\b/g
        return "<pre>" + escaped.replace(tokens, (text, comment, quoted, type) => {
            const color = comment ? "#7d8799" : quoted ? "#9ad07f" : type ? "#6cb2ff" : "#f0b56b"
            return `<font color="${color}">${text}</font>`
        }) + "</pre>"
    }

    color: "#14161b"

    ScrollView {
        anchors.fill: parent

        TextArea {
            padding: 14
            readOnly: true
            selectByMouse: true
            textFormat: TextEdit.RichText
            font.pixelSize: 11
            text: view.highlighted(view.source)
        }
    }
}
