import QtQuick
import QtTest
import ClipKit

TestCase {
    id: test
    name: "Clip"

    property real peak: 4

    Clip {
        id: everyType
        markers: [ClipMarker { name: "half"; time: 0.5 }]
        NumberChannel { name: "number"; times: [0, 1]; values: [0, 8] }
        Vector2DChannel { name: "flat"; times: [0, 1]; values: [0, 0, 2, 4] }
        Vector3DChannel { name: "nested"; times: [0, 1]; values: [[0, 0, 0], Qt.vector3d(2, 4, 6)] }
        Vector4DChannel {
            name: "vector4d"
            keyFrames: [
                Vector4DKeyFrame { time: 0; interpolation: KeyFrame.Constant },
                Vector4DKeyFrame { time: 1; value: Qt.vector4d(1, 2, 3, 4) }
            ]
        }
        QuaternionChannel {
            name: "turn"
            interpolation: KeyFrame.Linear
            QuaternionKeyFrame { time: 0 }
            QuaternionKeyFrame { time: 1; eulerAngles.y: 120 }
        }
        ColorChannel {
            name: "color"
            ColorKeyFrame { time: 0; value: "#00ff0000" }
            ColorKeyFrame { time: 1; value: "red" }
        }
        Channel {
            name: "weights"
            type: Channel.List
            ChannelComponent { KeyFrame { coords: Qt.vector2d(0, 1) } }
            ChannelComponent { KeyFrame { coords: Qt.vector2d(0, 2) } }
        }
    }

    Component {
        id: shaped
        Clip {
            property alias channel: channel
            property alias first: first
            property alias last: last
            NumberChannel {
                id: channel
                name: "a"
                NumberKeyFrame { id: first; time: 0 }
                NumberKeyFrame { id: last; time: 2; value: test.peak }
            }
        }
    }

    Component { id: key; NumberKeyFrame {} }

    function init() {
        failOnWarning(/.*/)
        peak = 4
    }

    function test_everyChannelTypeGivesItsOwnKindOfValue() {
        compare(everyType.status, Clip.Ready)
        compare(everyType.length, 1)
        compare(everyType.valueAt("number", 0.5), 4)
        compare(everyType.valueAt("flat", 0.5), Qt.vector2d(1, 2))
        compare(everyType.valueAt("nested", 0.5), Qt.vector3d(1, 2, 3))
        compare(everyType.valueAt("vector4d", 0.9), Qt.vector4d(0, 0, 0, 0))
        fuzzyCompare(everyType.valueAt("turn", 0.5).y, 0.5, 1e-6)
        fuzzyCompare(everyType.valueAt("color", 0.5).a, 0.5, 1e-4)
        compare(everyType.valueAt("weights", 0), [1, 2])
    }

    function test_eachShapingPropertyCanBeSetAndUnset() {
        const clip = createTemporaryObject(shaped, test)
        clip.first.easing.type = Easing.InQuad
        compare(clip.valueAt("a", 1), 1)
        clip.first.easing = undefined
        compare(clip.valueAt("a", 1), 2)
        clip.first.outTangent = 4
        compare(clip.valueAt("a", 1), 3)
        clip.first.outTangent = undefined
        clip.last.leftHandleValue = -4
        fuzzyCompare(clip.valueAt("a", 1), -1, 1e-6)
        clip.last.leftHandleValue = undefined
        clip.first.outWeight = 1
        verify(clip.valueAt("a", 1) < 1)
        clip.first.outWeight = undefined
        clip.first.handleMode = KeyFrame.Vector
        compare(clip.valueAt("a", 1), 2.5)
    }

    function test_manyEditsInOneTurnRebuildOnce() {
        const clip = createTemporaryObject(shaped, test)
        const before = clip.revision
        peak = 5
        peak = 6
        for (let i = 3; i < 20; ++i)
            clip.channel.keyFrames.push(key.createObject(null, { time: i, value: i }))
        compare(clip.revision, before)
        gc()
        wait(0)
        compare(clip.revision, before + 1)
        compare(clip.length, 19)
        compare(clip.valueAt("a", 2), 6)
    }
}
