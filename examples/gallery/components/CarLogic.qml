pragma ComponentBehavior: Bound
import QtQuick
import ClipKit

// All that the configurator does. It stands inside the car, on either scene graph.
QtObject {
    id: logic

    required property var car // an AnimatedModel or a ModelEntity
    required property color paint
    required property real explosion
    property string chosen: "HandleL"
    readonly property vector3d labelPosition: part.scenePosition

    function click(node: string) {
        if (node === "")
            return
        chosen = node
        for (const lid of lids)
            lid.toggle(node.replace("Handle", "Door"))
    }

    component Lid: ClipPlayer {
        required property string name
        property bool open

        function toggle(node: string) { open = open !== (node === name) }

        target: logic.car
        clip: logic.car.clip(name)
        progress: open ? 1 : 0
        Behavior on progress { NumberAnimation { duration: 600; easing.type: Easing.InOutQuad } }
    }

    readonly property list<Lid> lids: [
        Lid { name: "DoorL" },
        Lid { name: "DoorR" },
        Lid { name: "Hood" }
    ]
    readonly property ClipPlayer exploder: ClipPlayer {
        target: logic.car
        clip: logic.car.clip("Explode")
        progress: logic.explosion
    }
    readonly property ModelMaterial material: ModelMaterial { name: "Paint"; baseColor: logic.paint }
    readonly property ModelPart part: ModelPart { node: logic.chosen }
}
