#include "ClipKit/clip/clip.h"
#include "formats/files.h"
#include "formats/sharedfile.h"
#include "support/qmlscene.h"

#include <ClipKit/ChannelBuilder>

#include <QtCore/QTemporaryDir>
#include <QtCore/QThreadPool>

using namespace ClipKit;
using namespace Testing;
using Qml::Clip;

/// Where a Clip gets its value from, other than channels.
class QmlSourceTest : public QObject
{
    Q_OBJECT

    static AnimationClip ramp(double to)
    {
        return {NumberChannel("x").key(0, 0, Interpolation::Linear).key(1, to)};
    }

    static QUrl urlOf(const QString &path) { return QUrl::fromLocalFile(path); }

private slots:
    void clipsShareTheirFileAndItsCompilation()
    {
        auto clips = std::make_unique<std::array<Clip, 3>>();
        for (Clip &clip : *clips)
            clip.setSource(urlOf(dataPath("model.glb")));
        (*clips)[2].setLength(9);
        for (Clip &clip : *clips)
            clip.flush();
        QCOMPARE((*clips)[0].animationNames(), QStringList({"All", "Slide"}));
        QVERIFY(*(*clips)[0].compile() == *(*clips)[1].compile());
        QCOMPARE((*clips)[2].compile()->length(), 9);

        const std::weak_ptr file = *Internal::SharedFile::open(dataPath("model.glb"));
        QVERIFY(!file.expired());
        clips.reset();
        QVERIFY(file.expired());
    }

    void anAsynchronousClipIsLoadingUntilTheLatestRequestIsRead()
    {
        QmlScene scene(R"(import ClipKit
            Clip { source: "qrc:/fixtures/model.glb"; asynchronous: true; property int count: animationNames.length })");
        QCOMPARE(scene.run("[status === Clip.Loading, count].join()"), "true,0");
        scene.run("animationName = 'Slide'");
        QTRY_COMPARE(scene.run("[status === Clip.Ready, count, name, revision].join()"),
                     "true,2,Slide,1");

        WarningLog log;
        scene.run("source = 'none.glb'");
        QTRY_COMPARE(scene.run("status === Clip.Error"), true);
        QCOMPARE(scene.run("[count, name].join()"), "0,Slide");
        QCOMPARE(log.take().size(), 1);
    }

    void anAsynchronousClipsModifiersRunOnAnotherThread()
    {
        struct Witness : Qml::ClipModifier
        {
            Work work() const override
            {
                return [seen = seen](const AnimationClip &clip) {
                    *seen = QThread::currentThread();
                    return clip;
                };
            }
            std::shared_ptr<std::atomic<QThread *>> seen =
                std::make_shared<std::atomic<QThread *>>();
        };
        Clip clip;
        auto &witness = *new Witness;
        clip.setAsynchronous(true);
        clip.setSource(urlOf(dataPath("model.gltf")));
        auto modifiers = clip.modifiers();
        modifiers.append(&modifiers, &witness);
        QTRY_COMPARE(clip.status(), Clip::Ready);
        QVERIFY(*witness.seen && *witness.seen != QThread::currentThread());
    }

    void aClipMayDieWhileItLoads()
    {
        for (int i = 0; i < 50; ++i) {
            Clip clip;
            clip.setAsynchronous(true);
            clip.setSource(urlOf(dataPath("model.gltf")));
            clip.flush();
            QCOMPARE(clip.status(), Clip::Loading);
        }
        QThreadPool::globalInstance()->waitForDone();
        const std::weak_ptr file = *Internal::SharedFile::open(dataPath("model.gltf"));
        QVERIFY(file.expired());
    }

    void anotherAnimationIsAReplacementAndAnEditIsNot()
    {
        Clip clip;
        const auto replacementsAfter = [&clip](const auto &change) {
            const int before = clip.replacements();
            change();
            clip.flush();
            return clip.replacements() - before;
        };
        WarningLog log;
        QCOMPARE(replacementsAfter([&] { clip.setSource(urlOf(dataPath("model.glb"))); }), 1);
        QCOMPARE(replacementsAfter([&] { clip.setAnimationName("All"); }), 0);
        QCOMPARE(replacementsAfter([&] { clip.setLength(7); }), 0);
        QCOMPARE(replacementsAfter([&] { clip.setAnimationName("None"); }), 0);
        QCOMPARE(replacementsAfter([&] { clip.setAnimationName("Slide"); }), 1);
        QCOMPARE(replacementsAfter([&] { clip.setAnimationIndex(0); }), 1);
        QCOMPARE(replacementsAfter([&] { clip.setSource(urlOf(dataPath("model.gltf"))); }), 1);
        QCOMPARE(log.take().size(), 1);
    }

    void aPlayerStartsAnotherAnimationAtZero()
    {
        const QTemporaryDir folder;
        QVERIFY(!hasErrors(writeClipFile(folder.filePath("a.clipkit"), {{ramp(1), ramp(2)}})));
        QmlScene scene(QString(R"(import QtQml; import ClipKit
            ClipPlayer { running: true; paused: true; target: QtObject { property real x }
                clip: Clip { source: "%1" } })")
                           .arg(urlOf(folder.filePath("a.clipkit")).toString()));
        scene.run("time = 0.5; clip.length = 2; clip.valueAt('x', 0)");
        QCOMPARE(scene.run("time"), 0.5);
        scene.run("clip.animationIndex = 1; clip.valueAt('x', 0)");
        QCOMPARE(scene.run("time"), 0);
        QCOMPARE(scene.run("time = 0.5; target.x"), 1);
    }

    void aWatchedFileIsReadAgainAndABrokenOneKeepsTheClip_data()
    {
        QTest::addColumn<bool>("asynchronous");
        QTest::newRow("at once") << false;
        QTest::newRow("in the background") << true;
    }
    void aWatchedFileIsReadAgainAndABrokenOneKeepsTheClip()
    {
        QFETCH(bool, asynchronous);
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.clipkit");
        const auto textOf = [](double to) {
            return *writeClipData({{ramp(to)}}, ClipFormat::Native);
        };
        WarningLog log;
        Clip clip;
        clip.setWatch(true);
        clip.setAsynchronous(asynchronous);
        clip.setSource(urlOf(path));
        QTRY_COMPARE(clip.status(), Clip::Error);

        writeFile(path, textOf(1));
        QTRY_COMPARE(clip.value(), ramp(1));
        QVERIFY(!hasErrors(writeClipFile(path, {{ramp(2)}}))); // by a rename
        QTRY_COMPARE(clip.value(), ramp(2));
        writeFile(path, textOf(3).first(100));
        QTRY_COMPARE(clip.status(), Clip::Error);
        QCOMPARE(clip.value(), ramp(2));
        writeFile(path, textOf(3));
        QTRY_COMPARE(clip.value(), ramp(3));
        QCOMPARE(clip.status(), Clip::Ready);
        QCOMPARE(clip.replacements(), 1);

        clip.setWatch(false);
        writeFile(path, textOf(4));
        QTest::qWait(300);
        QCOMPARE(clip.value(), ramp(3));
        log.take();
    }

    void halfOfAWatchedMotionIsNotTakenForAllOfIt()
    {
        const QTemporaryDir folder;
        const QByteArray whole = readFile(dataPath("arm.bvh"));
        WarningLog log;
        Clip clip;
        clip.setWatch(true);
        clip.setSource(urlOf(writeFile(folder.filePath("arm.bvh"), whole)));
        clip.flush();
        writeFile(folder.filePath("arm.bvh"), whole.chopped(12));
        QTRY_COMPARE(clip.status(), Clip::Error);
        QCOMPARE(float(clip.length()), 0.08F);
        log.take();
    }

    void halfOfAWatchedTableIsNotTakenForAllOfIt()
    {
        const QTemporaryDir folder;
        const QString path =
            writeFile(folder.filePath("log.csv"), "time,x,y\n0,0,0\n1,1,10\n2,2,20\n");
        const QByteArray next = "time,x,y\n0,0,0\n1,1,50\n2,2,90\n";
        WarningLog log;
        Clip clip;
        clip.setWatch(true);
        clip.setSource(urlOf(path));
        clip.flush();
        const AnimationClip before = clip.value();
        writeFile(path, next.first(next.indexOf("2,2")));
        QTest::qWait(250);
        QCOMPARE(clip.value(), before);
        writeFile(path, next.chopped(2));
        QTRY_COMPARE(clip.status(), Clip::Error);
        QCOMPARE(clip.value(), before);
        writeFile(path, next);
        QTRY_COMPARE(clip.value().valueAt("y", 2), 90.0);
        log.take();
    }

    void aWatchOutlivesItsFolders()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("build/clips/a.clipkit");
        const auto write = [&path](double to) {
            writeFile(path, *writeClipData({{ramp(to)}}, ClipFormat::Native));
        };
        write(1);
        WarningLog log;
        Clip clip;
        clip.setWatch(true);
        clip.setSource(urlOf(path));
        clip.flush();
        QVERIFY(QDir(folder.filePath("build")).removeRecursively());
        QTRY_COMPARE(clip.status(), Clip::Error);
        QVERIFY(QDir(folder.path()).mkdir("build"));
        QTest::qWait(150);
        write(2);
        QTRY_COMPARE(clip.value(), ramp(2));
        QVERIFY(QDir(folder.path()).rename("build", "old"));
        write(3);
        QTRY_COMPARE(clip.value(), ramp(3));
        write(4);
        QTRY_COMPARE(clip.value(), ramp(4));
        log.take();
    }

    void aUrlSaysWhichColumnIsTheTime()
    {
        const QTemporaryDir folder;
        QUrl url = urlOf(writeFile(folder.filePath("log.csv"), "x,at boot\n0,0\n1,500\n"));
        Clip clip;
        for (const auto &[unit, length] : {std::pair{"ms", 0.5}, {"250Hz", 2.0}}) {
            url.setQuery(QString("timeColumn=at boot&timeUnit=") + unit);
            clip.setSource(url);
            clip.flush();
            QCOMPARE(clip.length(), length);
        }
    }

    void valueTakesAndGivesAClipOfCpp()
    {
        QmlScene scene(R"(import ClipKit
            Clip {
                id: outer
                property var given
                property Clip copy: Clip { value: outer.value }
                value: given
                markers: ClipMarker { name: "own" }
            })");
        scene.root()->setProperty("given", QVariant::fromValue(ramp(4)));
        QCOMPARE(scene.run("copy.valueAt('x', 0.5)"), 2);
        const auto back = scene.root()->property("value").value<AnimationClip>();
        QCOMPARE(back.channels(), ramp(4).channels());
        QCOMPARE(back.markers().size(), 1);

        WarningLog log;
        scene.run("given = 5");
        VERIFY_CONTAINS(scene.run("errorString").toString(), "value must be an AnimationClip");
        scene.root()->setProperty(
            "given", QVariant::fromValue(AnimationClip{NumberChannel("x").key(-1, 0)}));
        VERIFY_CONTAINS(scene.run("errorString").toString(), "is negative");
        QCOMPARE(scene.run("valueAt('x', 1)"), 4);
        QCOMPARE(log.take().size(), 2);
        scene.run("given = undefined");
        QCOMPARE(scene.run("[status === Clip.Ready, length].join()"), "true,0");
    }
};

CLIPKIT_TEST(QmlSourceTest)
#include "qmlsource_test.moc"
