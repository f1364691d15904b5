#include "formats/files.h"
#include "formats/sharedfile.h"

#include <QtCore/QTemporaryDir>

#include <thread>

using namespace ClipKit;
using namespace Testing;
using Internal::SharedFile;

class SharedFileTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString modelWith(const QByteArray &before, const QByteArray &after) const
    {
        return writeFile(m_folder.filePath("model.gltf"), edited("model.gltf", before, after));
    }

private slots:
    void allUsersShareOneLoadWhichGoesWithTheLast()
    {
        const QString link = m_folder.filePath("link");
        QVERIFY(QFile::link(dataPath(""), link));
        SharedFile::Handle file = *SharedFile::open(dataPath("model.glb"));
        QCOMPARE(*SharedFile::open(link + "/model.glb"), file);
        QCOMPARE(file->animationNames(), QStringList({"All", "Slide"}));
        QCOMPARE(*file->indexOf("Slide"), 1);
        VERIFY_CONTAINS(file->indexOf("Walk").errorString(), "has 0 \"All\", 1 \"Slide\"");
        VERIFY_CONTAINS(file->clip(2).errorString(), "model.glb: there is no animation 2");
        QCOMPARE(*file->clip(1), readClipFile(dataPath("model.glb"))->clips[1]);
        QVERIFY(file->clip(1)->rig().isSharedWith(file->rig()));
        QVERIFY(!file->compiledClip(1)->isNull());
        QVERIFY(*file->compiledClip(1) == *file->compiledClip(1));

        const QList<QVector3D> points = file->model()->parts().meshes[0][0].positions;
        QVERIFY(!points.isDetached());
        file.reset();
        QVERIFY(points.isDetached());
    }

    void threadsThatAskAtOnceGetTheSameParts()
    {
        struct Parts
        {
            SharedFile::Handle file;
            CompiledClip clip;
            const void *model = nullptr;
        };
        std::array<Parts, 6> all;
        {
            std::vector<std::jthread> threads;
            threads.reserve(all.size());
            for (Parts &parts : all) {
                threads.emplace_back([&parts] {
                    parts.file = *SharedFile::open(dataPath("model.gltf"));
                    parts.model = parts.file->model()->parts().meshes.constData();
                    parts.clip = *parts.file->compiledClip(0);
                });
            }
        }
        for (const Parts &parts : all) {
            QVERIFY(parts.model && !parts.clip.isNull());
            QVERIFY(parts.model == all[0].model && parts.clip == all[0].clip);
        }
    }

    void aChangeIsNoticedHoweverSoonItComes()
    {
        SharedFile::Handle before;
        for (int i = 10; i < 60; ++i) {
            const QString path = modelWith("Slide", QByteArray::number(i));
            QVERIFY(!before || !before->isCurrent());
            before = *SharedFile::open(path);
            QCOMPARE(before->animationNames()[1], QString::number(i));
            QVERIFY(before->isCurrent());
        }
    }

    void oneSpoiltAnimationLeavesTheOthers()
    {
        const QString path = modelWith("\"sampler\": 1", "\"sampler\": 9");
        const SharedFile::Handle shared = *SharedFile::open(path);
        VERIFY_CONTAINS(shared->clip(0).errorString(), "animation \"All\": animations[0]");
        VERIFY_VALUE(shared->clip(1)->valueAt("Location", 1), QVector3D(2.5, 3.5, 4.5));

        const auto file = readClipFile(path);
        VERIFY_OK(file);
        VERIFY_CONTAINS(messagesOf(file.diagnostics()), "animation \"All\"");
        VERIFY_CONTAINS(file->clipNamed("All").errorString(), "sampler: it is 9");
        QCOMPARE(*file->clipAt(1), *shared->clip(1));
    }

    void theRigHasWhatTheFileSays()
    {
        const auto file = SharedFile::open(modelWith(
            R"("primitives")",
            R"("weights": [0.25, 1], "extras": {"targetNames": ["Smile"]}, "primitives")"));
        VERIFY_OK(file);
        const Rig::Parts expected{
            .nodes = {{"Arm", {1}}, {"Arm"}, {""}, {"Face", {}, {}, {{"Smile", 0.25}, {"", 1}}}},
            .skins = {{{1, 0}, {{}, {}}}},
            .roots = {0, 2, 3}};
        QCOMPARE((*file)->rig().parts(), expected);
    }
};

CLIPKIT_TEST(SharedFileTest)
#include "sharedfile_test.moc"
