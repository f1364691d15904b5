import QtQuick
import QtQuick3D
import ClipKit.Quick3D

// Draws a model in a pose. It is a target for players and constraints.
Node {
    enum Status { Null, Ready, Loading, Error }

    property alias source: impl.source
    property alias asynchronous: impl.asynchronous
    property alias animation: impl.animation
    property alias constraints: impl.constraints
    property alias gaze: impl.gaze
    property alias springs: impl.springs
    property alias castsShadows: impl.castsShadows
    property alias receivesShadows: impl.receivesShadows
    property alias receivesReflections: impl.receivesReflections
    property alias pickable: impl.pickable
    readonly property alias status: impl.status
    readonly property alias errorString: impl.errorString
    readonly property alias animationNames: impl.animationNames
    readonly property alias nodeNames: impl.nodeNames
    readonly property alias materialNames: impl.materialNames
    readonly property alias expressionNames: impl.expressionNames
    readonly property alias boundsMin: impl.boundsMin
    readonly property alias boundsMax: impl.boundsMax

    signal poseChanged()

    function clip(nameOrIndex: var): Clip { return impl.clip(nameOrIndex) }
    function positionOf(node: var): vector3d { return impl.positionOf(node) }
    function rotationOf(node: var): quaternion { return impl.rotationOf(node) }
    function animatedPositionOf(node: var): vector3d { return impl.animatedPositionOf(node) }
    function nodeAt(pick: var): string { return impl.nodeDrawnBy(pick.objectHit) }

    AnimatedModelImpl { id: impl }
}
