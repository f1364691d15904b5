import QtQuick
import QtQuick.Templates as T

// The editor's controls are built on the templates, so they bring no style into the application.
T.Label {
    color: palette.active.windowText
    opacity: enabled ? 1 : 0.45
    textFormat: Text.PlainText
    verticalAlignment: Text.AlignVCenter
}
