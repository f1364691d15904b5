import QtQuick
import QtQuick3D
import ClipKit.Quick3D

// Draws many instances of one model, whose clips the graphics card plays.
Node {
    enum Status { Null, Ready, Loading, Error }

    property alias source: impl.source
    property alias asynchronous: impl.asynchronous
    property alias clips: impl.clips
    property alias count: impl.count
    property alias model: impl.model
    property alias paused: impl.paused
    property alias castsShadows: impl.castsShadows
    property alias receivesShadows: impl.receivesShadows
    property alias receivesReflections: impl.receivesReflections
    readonly property alias status: impl.status
    readonly property alias errorString: impl.errorString
    readonly property alias animationNames: impl.animationNames

    function clip(nameOrIndex: var): Clip { return impl.clip(nameOrIndex) }
    function place(index: real, position: var, rotation: var, scale: var): bool {
        return impl.place(index, position, rotation, scale)
    }
    function play(index: real, clipIndex: real, time: var, rate: var, fade: var): bool {
        return impl.play(index, clipIndex, time ?? 0, rate ?? 1, fade ?? 0)
    }
    function tint(index: real, color: var): bool { return impl.tint(index, color) }
    function positionOf(index: real, node: var): vector3d { return impl.positionOf(index, node) }
    function advance(seconds: real) { impl.advance(seconds) }

    CrowdImpl { id: impl; pickable: false }
}
