import QtQuick
import ClipKit.Editor.Impl

// A button with a picture made of simple shapes, which needs no font or image plugin.
EditorButton {
    id: button

    // From left to right: < and > are triangles, | is a bar and * is a key.
    property string glyph

    implicitWidth: 34
    implicitHeight: 26
    Accessible.name: text

    contentItem: Canvas {
        readonly property string glyph: button.glyph
        readonly property var corners: ({
            "<": [[8, -5], [0, 0], [8, 5]], ">": [[0, -5], [8, 0], [0, 5]],
            "|": [[0, -5], [3, -5], [3, 5], [0, 5]], "*": [[0, 0], [4, -4], [8, 0], [4, 4]]
        })

        opacity: enabled ? 1 : 0.4
        onGlyphChanged: requestPaint()
        onPaint: {
            const shapes = glyph.split("").map(letter => corners[letter])
            const advances = shapes.map(shape => 2 + Math.max(...shape.map(corner => corner[0])))
            let x = Math.round((width + 2 - advances.reduce((a, b) => a + b, 0)) / 2)
            const pen = getContext("2d")
            pen.reset()
            pen.fillStyle = button.palette.active.windowText
            shapes.forEach((shape, i) => {
                pen.beginPath()
                shape.forEach(corner => pen.lineTo(x + corner[0], Math.round(height / 2) + corner[1]))
                pen.fill()
                x += advances[i]
            })
        }
    }
}
