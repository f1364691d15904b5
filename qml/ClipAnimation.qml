import QtQuick
import ClipKit

// Qt Quick's animation classes are private, so only QML can make one.
SequentialAnimation {
    id: root

    default property QtObject clip
    property QtObject target
    property real playbackRate: 1

    signal markerReached(name: string, value: var)

    readonly property ClipAnimationImpl _impl: ClipAnimationImpl {
        animation: root
        clip: root.clip
        target: root.target
        playbackRate: root.playbackRate
        onMarkerReached: (name, value) => root.markerReached(name, value)
    }

    // A reversed Transition runs these from the last to the first, and nothing else shows that.
    animations: [
        ScriptAction { script: root._impl.passEnd(false) },
        NumberAnimation {
            target: root._impl
            property: "progress"
            from: 0
            to: 1
            duration: root._impl.duration
        },
        ScriptAction { script: root._impl.passEnd(true) }
    ]
}
