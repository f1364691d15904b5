#include "formats/files.h"
#include "support/randomclips.h"

#include <ClipKit/ChannelBuilder>

using namespace ClipKit;
using namespace Testing;

class Qt3DJsonTest : public QObject
{
    Q_OBJECT

private slots:
    void componentsAreFoundInAnyOrder()
    {
        const auto file = readClipFile(dataPath("qt3d.json"));
        VERIFY_OK(file);
        QCOMPARE(file->clips.size(), 2);
        // y is a Bezier whose two handles are at 4, so its middle is at 3.
        VERIFY_VALUE(file->clipNamed(QString("Glisse\u0301"))->valueAt("Location", 1),
                     QVector3D(1, 3, 3));
    }

    void channelsOfOneNameAreToldApartByJointIndex()
    {
        const AnimationClip clip = *readClipFile(dataPath("qt3d.json"))->clipNamed("Bend");
        QCOMPARE(clip.channels().size(), 2);
        QCOMPARE(clip.channels()[1].jointIndex(), 1);
        VERIFY_VALUE(clip.channels()[1].valueAt(2), QQuaternion(0.6F, 0, 0, 0.8F));
    }

    void theOldSpellingIsRead()
    {
        const auto file = readClipFile(dataPath("qt3d-old.json"));
        VERIFY_OK(file);
        VERIFY_VALUE(file->clipNamed("Grow")->valueAt("Scale", 1), QVector3D(2, 3, 4));
    }

    void everyReferenceFileOpens()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QStringList paths = sharedFiles("qt3d", {"*.json"});
        QCOMPARE(paths.size(), 8);
        for (const QString &path : paths) {
            const auto file = readClipFile(path);
            VERIFY_OK(file);
            QVERIFY2(file->clipAt(0)->length() > 0, qPrintable(path));
        }
        QCOMPARE(readClipFile(sharedPath("data/qt3d/clip5.json"))->clips[0].channels().size(), 12);
    }

    void randomClipsComeBackWithinTolerance()
    {
        for (quint32 seed = 0; seed < 150; ++seed) {
            const AnimationClip clip = RandomClips(seed).clip();
            const auto back = roundTrip({{clip}}, ClipFormat::Qt3DJson);
            VERIFY_OK(back);
            QCOMPARE(back->clips[0].channels().value(0).type(), clip.channels()[0].type());
            const double error = worstErrorBetween(clip, back->clips[0]);
            QVERIFY2(error <= 1, qPrintable(QString("seed %1: %2").arg(seed).arg(error)));
        }
    }

    void nodesAndJointsComeBack()
    {
        const ClipFile file = *readClipFile(dataPath("model.gltf"));
        const auto back = roundTrip(file, ClipFormat::Qt3DJson);
        VERIFY_OK(back);
        QCOMPARE(back->clips[0].channels().size(), 5);
        for (qsizetype i = 0; i < 4; ++i) {
            QCOMPARE(back->clips[0].channels()[i].node(), file.clips[0].channels()[i].node());
            QCOMPARE(back->clips[0].channels()[i].jointIndex(),
                     file.clips[0].channels()[i].jointIndex());
        }
    }

    void writingSaysWhatItChanged()
    {
        const auto data =
            writeClipData(*readClipFile(dataPath("version1.clipkit")), ClipFormat::Qt3DJson);
        for (const char *part : {"dropped markers", "approximated easings", "wrote extrapolation"})
            VERIFY_CONTAINS(messagesOf(data.diagnostics()), part);
        const auto plain =
            writeClipData(*readClipFile(dataPath("qt3d-old.json")), ClipFormat::Qt3DJson);
        QCOMPARE(plain.diagnostics(), Diagnostics());
    }
};

CLIPKIT_TEST(Qt3DJsonTest)
#include "qt3djson_test.moc"
