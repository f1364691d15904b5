import QtQuick
import QtQuick.Controls.Basic
import Qt3D.Core
import ClipKit.Qt3D
import "../components"

GalleryPage {
    id: page

    property url model: Qt.resolvedUrl("../models/pip.glb")

    summary: entity.errorString || "Drop a .glb or .gltf file on this window."

    footer: ComboBox { id: animations; model: entity.animationNames }

    View3D {
        anchors.fill: parent

        World {
            ModelEntity {
                id: entity

                source: page.model
                asynchronous: true
                animation: animations.currentIndex >= 0 ? animations.currentIndex : ""
                components: Transform { id: fit }

                // Whatever its size, it stands in the middle of the floor.
                onNodeNamesChanged: {
                    const size = boundsMax.minus(boundsMin)
                    const foot = boundsMin.plus(size.times(Qt.vector3d(0.5, 0, 0.5)))
                    fit.scale = 5 / (Math.max(size.x, size.y, size.z) || 1)
                    fit.translation = foot.times(-fit.scale)
                }
            }
        }
    }
}
