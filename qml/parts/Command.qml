import QtQml
import ClipKit.Editor.Impl

// Something that a key, a button and a menu item all do.
QtObject {
    property string text
    // Such as "Shift+F", or "Standard.Undo" for the platform's own.
    property var keys: []
    property bool enabled: true
    readonly property string keyText: KeyBindings.text(keys)
    readonly property string tip: keyText ? `${text} (${keyText})` : text

    signal triggered
}
