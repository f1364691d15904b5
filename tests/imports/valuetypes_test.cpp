#include "support/qmlscene.h"
#include "support/testing.h"

using namespace Testing;

/// It has one case, because QtQuick stays loaded for the rest of a process.
class ValueTypesTest : public QObject
{
    Q_OBJECT

private slots:
    void importingClipKitIsEnough()
    {
        QmlScene scene(R"(import ClipKit
            Clip {
                Vector3DChannel { name: "part"; Vector3DKeyFrame { value.y: 2 } }
                Vector3DChannel { name: "whole"; Vector3DKeyFrame { value: Qt.vector3d(1, 2, 3) } }
                ColorChannel { name: "tint"; ColorKeyFrame { value: "red" } }
            })");
        QCOMPARE(scene.run("valueAt('part', 0).y"), 2);
        QCOMPARE(scene.run("valueAt('whole', 0).z"), 3);
        QCOMPARE(scene.run("valueAt('tint', 0).toString()"), "#ff0000");
        // QtQuick's names stay out, or its Transform would hide Qt 3D's.
        QCOMPARE(scene.run("typeof Item"), "undefined");
    }
};

CLIPKIT_TEST(ValueTypesTest)
#include "valuetypes_test.moc"
