import ClipKit

Clip {
    name: "Looks"
    NumberChannel { name: "Visible"; node: "head"; times: [0, 1, 2]; values: [0, 1, 0] }
    NumberChannel {
        name: "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength"
        times: [0, 1]
        values: [1, 5]
    }
    NumberChannel { name: "/materials/0/normalTexture/scale"; times: [0, 1]; values: [1, 2] }
}
