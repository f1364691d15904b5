#include "formats/files.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/Pose>

#include <QtCore/QRandomGenerator>

using namespace ClipKit;
using namespace Testing;

class BvhTest : public QObject
{
    Q_OBJECT

    static Result<ClipFile> armWith(const QByteArray &before, const QByteArray &after)
    {
        return readClipData(edited("arm.bvh", before, after), ClipFormat::Bvh);
    }

    static AnimationClip arm() { return armWith("", "")->clips.value(0); }

    static QVector3D positionOf(const AnimationClip &clip, const QString &node, double time)
    {
        return worldOf(*poseAt(clip, clip.rig(), time), clip.rig().indexOf(node)).translation();
    }

    /// Of the rig's nodes, found by name in the other clip.
    static double worstDistance(const AnimationClip &clip, const AnimationClip &other, double time)
    {
        double worst = 0;
        const Pose ours = *poseAt(clip, clip.rig(), time);
        const Pose theirs = *poseAt(other, other.rig(), time);
        for (int node = 0; node < clip.rig().nodeCount(); ++node) {
            const int same = other.rig().indexOf(clip.rig().channelNode(node));
            if (same < 0)
                return qInf();
            const QVector3D gap =
                worldOf(ours, node).translation() - worldOf(theirs, same).translation();
            worst = std::max<double>(worst, gap.length());
        }
        return worst;
    }

private slots:
    void theRigAndTheMotionAreRead()
    {
        const AnimationClip clip = readClipFile(dataPath("arm.bvh"))->clips.value(0);
        QCOMPARE(clip.name(), "arm");
        QCOMPARE(float(clip.length()), 0.08F);
        QCOMPARE(clip.rig().nodeCount(), 4);
        QCOMPARE(clip.rig().nodes()[3].endSites, QList<QVector3D>({{0.5, 0, 0}}));
        VERIFY_VALUE(positionOf(clip, "rig:Hips", 0), QVector3D(0, 1, 0));
        VERIFY_VALUE(positionOf(clip, "Upper Arm", 0.04), QVector3D(0, 3, 0));
        // Rx·Rz takes x to y, and that to z.
        VERIFY_VALUE(positionOf(clip, "Hand", 0.08), QVector3D(2, 2, 5));
        QCOMPARE(clip.rig().skins()[0].inverseBindMatrices[3].map(QVector3D(3, 1, 0)), QVector3D());
    }

    void positionsThatStayAtZeroAreAddedToTheOffset()
    {
        const auto withHandAt = [](const QByteArray &x) {
            QByteArray text = edited("arm.bvh", "1 Yrotation", "1 Xposition");
            text.replace(" 0\n0 2", ' ' + x + "\n0 2")
                .replace(" 10\n", ' ' + x + '\n')
                .replace("20.25", x);
            return readClipData(text, ClipFormat::Bvh)->clips.value(0);
        };
        VERIFY_VALUE(positionOf(withHandAt("0"), "Hand", 0), QVector3D(3, 2, 0));
        VERIFY_VALUE(positionOf(withHandAt("5"), "Hand", 0), QVector3D(6, 1, 0));
    }

    void whiteSpaceMakesNoDifference()
    {
        const QByteArray clean = readFile(dataPath("arm.bvh"));
        for (const QByteArray &form :
             {clean.simplified(), QByteArray(clean).replace(' ', " \t"),
              QByteArray(clean).replace(' ', '\n'), QByteArray(clean).replace("\n", "\r\n\r\n"),
              QByteArray(clean).replace(": ", ":"),
              QByteArray(clean).replace("Hips\n{", "Hips{")}) {
            const auto file = readClipData(form, ClipFormat::Bvh);
            VERIFY_OK(file);
            QCOMPARE(file.diagnostics(), Diagnostics());
            QCOMPARE(file->clips[0], arm());
        }
    }

    void aFileCutShortKeepsItsWholeFrames()
    {
        const QByteArray whole = edited("arm.bvh", "Frames: 3", "Frames: 4");
        for (qsizetype size = whole.indexOf("1 2 3"); size < whole.size(); ++size) {
            const auto file = readClipData(whole.first(size), ClipFormat::Bvh);
            VERIFY_CONTAINS(messagesOf(file.diagnostics()), "ends too early; 2 whole frames");
            QCOMPARE(float(file->clips.value(0).length()), 0.04F);
        }
    }

    void aFaultIsNamedWithItsLine()
    {
        VERIFY_CONTAINS(armWith(" 10\n", "\n").errorString(), "line 31: a frame needs 10 numbers");
        VERIFY_CONTAINS(armWith("20.25", "20,25").errorString(),
                        "line 31: a number such as 0.5 is needed, but there is \"20,25\"");
        VERIFY_CONTAINS(armWith("1 Yrotation", "1 Wrotation").errorString(), "line 17: a channel");
        VERIFY_CONTAINS(armWith("}\nMOTION", "MOTION").errorString(), "but there is \"MOTION\"");
        VERIFY_CONTAINS(armWith(".04", "0").errorString(), "line 28: the Frame Time");
        VERIFY_CONTAINS(messagesOf(armWith("Frames: 3", "Frames: 2000000000").diagnostics()),
                        "3 whole frames");
    }

    void theHierarchySurvivesEveryFormatThatHoldsOne()
    {
        for (const auto format : {ClipFormat::Bvh, ClipFormat::Glb, ClipFormat::Native}) {
            const auto back = roundTrip({{arm()}}, format);
            VERIFY_OK(back);
            QVERIFY(format == ClipFormat::Glb || back->clips[0].rig() == arm().rig());
            QCOMPARE(back->clips[0].rig().skins(), arm().rig().skins());
            for (const double time : {0.0, 0.04, 0.08})
                VERIFY_NEAR(worstDistance(arm(), back->clips[0], time), 0, 1e-5);
        }
    }

    void randomRigsAreWrittenWithTheirJointsInPlace()
    {
        for (quint32 seed = 0; seed < 30; ++seed) {
            QRandomGenerator random(seed);
            const auto vector = [&] {
                return QVector3D(float(random.bounded(2.0) - 1), float(random.bounded(2.0) - 1),
                                 float(random.bounded(2.0) - 1));
            };
            const auto turn = [&] {
                // Half of them in gimbal lock.
                const QVector3D angles = 180 * vector();
                return QQuaternion::fromAxisAndAngle(0, 0, 1, angles.z())
                    * QQuaternion::fromAxisAndAngle(1, 0, 0, random.bounded(2) ? 90 : angles.x())
                    * QQuaternion::fromAxisAndAngle(0, 1, 0, angles.y());
            };
            Rig::Parts parts;
            AnimationClip clip;
            for (int node = 0; node < 6; ++node) {
                if (const int parent = random.bounded(node + 1) - 1; parent >= 0)
                    parts.nodes[parent].children.append(node);
                parts.nodes.append({QString::number(node), {}, {vector(), turn(), 2 * vector()}});
                clip.appendChannel(QuaternionChannel("Rotation")
                                       .node(QString::number(node))
                                       .key(0, turn())
                                       .key(0.5, turn()));
            }
            clip.setRig(*Rig::create(parts));
            const auto back = roundTrip({{clip}}, ClipFormat::Bvh);
            VERIFY_OK(back);
            for (const double time : {0.0, 0.25, 0.5})
                VERIFY_NEAR(worstDistance(clip, back->clips[0], time), 0, 1e-4);
        }
    }
};

CLIPKIT_TEST(BvhTest)
#include "bvh_test.moc"
