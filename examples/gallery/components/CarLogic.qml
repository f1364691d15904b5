import QtQuick
import ClipKit

// All that the configurator does. It stands inside the car, on either scene graph.
QtObject {
    id: logic

    required property QtObject car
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

        clip: target ? target["clip"](name) : null
        progress: open ? 1 : 0
        Behavior on progress { NumberAnimation { duration: 600; easing.type: Easing.InOutQuad } }
    }

    readonly property list<Lid> lids: [
        Lid { name: "DoorL"; target: logic.car },
        Lid { name: "DoorR"; target: logic.car },
        Lid { name: "Hood"; target: logic.car }
    ]
    readonly property ClipPlayer exploder: ClipPlayer {
        target: logic.car
        clip: logic.car["clip"]("Explode")
        progress: logic.explosion
    }
    readonly property ModelMaterial material: ModelMaterial { name: "Paint"; baseColor: logic.paint }
    readonly property ModelPart part: ModelPart { node: logic.chosen }
}
