#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipData>
#include <ClipKit/Motion>

#include <Qt3DAnimation/QAnimationClip>

class SameClipDataTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyWayOfWritingAMotionGivesTheSameData_data()
    {
        QTest::addColumn<int>("easing");
        QTest::newRow("linear") << int(QEasingCurve::Linear);
        QTest::newRow("eased") << int(QEasingCurve::OutBounce);
    }

    void everyWayOfWritingAMotionGivesTheSameData()
    {
        QFETCH(int, easing);
        const QString shape = easing ? "easing.type: Easing.OutBounce" : "";
        Testing::QmlScene scene(QStringLiteral(R"(
            import QtQuick; import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                component Part: ChannelComponent { id: part; property real to
                    KeyFrame { coords: Qt.vector2d(0, 1); %1 }
                    KeyFrame { coords: Qt.vector2d(0.7, part.to) } }
                Transform { id: body }
                AnimationClip { id: thin; Channel { name: "Location"; interpolation: KeyFrame.Linear
                    Part { name: "X"; to: 4 } Part { name: "Y"; to: 1 } Part { name: "Z"; to: -2 } } }
                AnimationClip { id: typed
                    Vector3DChannel { name: "Location"; interpolation: KeyFrame.Linear
                        Vector3DKeyFrame { time: 0; value: Qt.vector3d(1, 1, 1); %1 }
                        Vector3DKeyFrame { time: 0.7; value: Qt.vector3d(4, 1, -2) } } }
                AnimationClip { id: quick; QuickChannels { Vector3dAnimation { duration: 700
                    target: body; property: "translation"; from: "1,1,1"; to: "4,1,-2"; %1 } } }
            })")
                                    .arg(shape));

        const QVector3D from(1, 1, 1);
        const QVector3D to(4, 1, -2);
        const QEasingCurve curve{QEasingCurve::Type(easing)};
        ClipKit::Vector3DChannel built("Location");
        built.interpolation(ClipKit::Interpolation::Linear);
        (easing ? built.key(0, from, curve) : built.key(0, from)).key(0.7, to);
        const auto expected = ClipKit::toClipData({built.build()});
        VERIFY_OK(expected);

        const auto motion = ClipKit::Motion::tween("Location", to, 0.7, curve).from(from).toClip();
        QVERIFY(*ClipKit::toClipData(*motion) == *expected);
        for (const char *id : {"thin", "typed", "quick"}) {
            const auto *node = scene.object<Qt3DAnimation::QAnimationClip>(id);
            QVERIFY2(node
                         && node->property("clipData").value<Qt3DAnimation::QAnimationClipData>()
                             == *expected,
                     id);
        }
    }
};

CLIPKIT_TEST(SameClipDataTest)
#include "sameclipdata_test.moc"
