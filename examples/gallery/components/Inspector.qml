import ClipKit.Editor

ClipInspector {}
