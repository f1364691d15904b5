#include "editorfixtures.h"
#include "support/qmlscene.h"

#include <ClipKit/ClipFile>

#include <QtCore/QTemporaryDir>

class DocumentTest : public QObject
{
    Q_OBJECT

private slots:
    void anOpenEditIsOneStepAndCanBeCancelled()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.setCurrentTime(0.5);
        for (const bool keeps : {false, true}) {
            document.beginEdit("Pose");
            for (const float x : {1.0F, 2.0F, 3.0F})
                QVERIFY(document.setKey("Location", ChannelValue(QVector3D(x, 0, 0)), "Arm"));
            QCOMPARE(document.clip().valueAt("Location", 0.5, "Arm")[0], 3);
            QVERIFY(!document.isModified());
            if (keeps)
                QVERIFY(document.commitEdit());
            else
                document.cancelEdit();
            QCOMPARE(document.undoStack()->count(), keeps ? 1 : 0);
            QCOMPARE(document.clip().channels().size(), keeps ? 2 : 1);
        }
        QCOMPARE(document.undoText(), "Pose");
        QCOMPARE(document.clip().channels()[0], hopClip().channels()[0]);
        QCOMPARE(timesOf(document, {1, 0}), QList<float>{0.5});
        document.undo();
        QCOMPARE(document.clip(), hopClip());
        QVERIFY(!document.isModified());
    }

    void setKeyReachesARotationOfEitherSign()
    {
        ClipDocument document;
        document.reset({{turnChannel({{0, 0, 0}, {0, 90, 0}})}});
        document.setCurrentTime(0.5);
        QVERIFY(
            document.setKey("Rotation", ChannelValue(-QQuaternion::fromEulerAngles(10, 20, 30))));
        VERIFY_NEAR(angleBetween(document.clip().valueAt("Rotation", 0.5), {10, 20, 30}), 0, 1e-4);
        QVERIFY(keysOf(document, {0, 0})[1].value() > 0);
    }

    void badEditsChangeNothingAndSayWhy()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.select({{X, {1}}});
        const auto refuses = [&](bool accepted, const char *cause) {
            QVERIFY(!accepted);
            VERIFY_CONTAINS(document.errorString(), cause);
            QCOMPARE(document.clip(), hopClip());
            QVERIFY(!document.canUndo());
        };
        refuses(document.setKey("Location", ChannelValue(1.0)), "takes a vector3d");
        refuses(document.setKey("Rotation", ChannelValue(QQuaternion(0, 0, 0, 0))),
                "zero quaternion");
        refuses(document.moveKeys(qQNaN(), 0), "as a time");
        refuses(document.moveKeys(0, qInf()), "as a value");
        refuses(document.moveKeys(1e12, 0), "too large");
        refuses(document.scaleKeys(-1, 0), "as a scale");
        refuses(document.addKey({7, 0}, 1, 1), "curve");
        refuses(document.addMarker("m", -1), "negative");
        refuses(document.removeMarker(0), "no marker");
        QVERIFY(document.moveKeys(0.1, 0));
        QCOMPARE(document.errorString(), QString());
    }

    void undoReturnsToTheClipAndSelectionOfItsStep()
    {
        ClipDocument document;
        document.reset({hopClip()});
        document.select({{Y, {2}}});
        document.deleteKeys();
        QVERIFY(document.duplicateClip());
        QVERIFY(document.renameClip("Run"));
        QVERIFY(document.addClip("Run"));
        QCOMPARE(document.clipNames(), QStringList({"", "Run", "Run 2"}));
        QVERIFY(!document.renameClip("Run"));
        for (int i = 0; i < 4; ++i)
            QVERIFY(document.removeClip());
        QCOMPARE(document.clips(), QList{AnimationClip()});
        document.undoStack()->setIndex(0);
        QCOMPARE(document.clips(), QList{hopClip()});
        QVERIFY(document.selection() == Selection({{Y, {2}}}));
    }

    void theSelectedNodeAndTheCurvesFollowEachOther()
    {
        ClipDocument document;
        document.setKey("opacity", ChannelValue(1.0), "Arm");
        document.setKey("opacity", ChannelValue(0.5), "Leg");
        QCOMPARE(document.nodes(), QStringList({"Arm", "Leg"}));
        document.select({{{0, 0}, {0}}});
        QCOMPARE(document.selectedNode(), "Arm");
        document.selectNode("Leg");
        QCOMPARE(document.currentCurve().channel, 1);
        QCOMPARE(document.selectedKeyCount(), 0);
    }

    void savesAndReopens()
    {
        const QTemporaryDir folder;
        const QUrl url = QUrl::fromLocalFile(folder.filePath("hop #1.clipkit"));
        ClipDocument document;
        document.reset({hopClip()});
        document.addMarker("Step", 1);
        QVERIFY(!document.save());
        QVERIFY(!document.saveAs(QUrl::fromLocalFile(folder.filePath("no/such.clipkit"))));
        QVERIFY(document.saveAs(QUrl::fromLocalFile(folder.filePath("export.json"))));
        QVERIFY(document.isModified());
        QVERIFY(document.saveAs(url));
        QVERIFY(!document.isModified());

        ClipDocument other;
        QVERIFY(other.open(url));
        QCOMPARE(other.clips(), document.clips());
        QVERIFY(!other.open(QUrl::fromLocalFile(folder.filePath("missing.clipkit"))));
        VERIFY_CONTAINS(other.errorString(), "missing.clipkit");
        QCOMPARE(other.clips(), document.clips());
        QCOMPARE(other.source(), url);
    }

    void savingAsDestroysNothingInAnotherFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("model.glb");
        QVERIFY(QFile::copy(fixturePath("formats/data/model.glb"), path));
        const ClipFile model = *readClipFile(path);
        ClipDocument document;
        document.reset({hopClip()});
        QVERIFY(!document.saveAs(QUrl::fromLocalFile(path)));
        VERIFY_CONTAINS(document.errorString(), "would lose its mesh");
        document.reset({model.clips[1]}, {}, path);
        QVERIFY(document.saveAs(QUrl::fromLocalFile(path)));
        QCOMPARE(readClipFile(path)->clips, model.clips);
    }

    void qmlLoadsASourceWhateverTheOrderOfItsBindings()
    {
        const QTemporaryDir folder;
        AnimationClip second = hopClip();
        second.setName("Second");
        QVERIFY(!hasErrors(writeClipFile(folder.filePath("two.clipkit"), {{hopClip(), second}})));
        QmlScene scene(QString("import ClipKit.Editor\nClipDocument { clipIndex: 1; source: '%1' }")
                           .arg(folder.filePath("two.clipkit")));
        QCOMPARE(scene.run("clipNames[clipIndex]").toString(), "Second");
    }

    void aClipInQmlFollowsTheEdits()
    {
        QmlScene scene(R"(import QtQuick; import ClipKit; import ClipKit.Editor
            Clip {
                property ClipDocument document: ClipDocument {
                    initialClip: Clip { NumberChannel { name: "x"; times: [0, 2]; values: [0, 10] } }
                }
                channels: document.channels
            })");
        QCOMPARE(scene.run("valueAt('x', 1)").toDouble(), 5);
        QCOMPARE(scene
                     .run("document.currentTime = 1; document.beginEdit('Drag');"
                          "document.setKey('x', 7); valueAt('x', 1)")
                     .toDouble(),
                 7);
        QCOMPARE(scene.run("document.cancelEdit(); valueAt('x', 1)").toDouble(), 5);
        QCOMPARE(scene
                     .run("document.setKey('Location', Qt.vector3d(1, 2, 3), 'Arm');"
                          "valueAt('Location', 1, 'Arm').z")
                     .toDouble(),
                 3);
    }

    void theModuleShowsOnlyItsOwnTypes()
    {
        for (const QString type : {"CurveView", "GraphPane", "Document"})
            VERIFY_CONTAINS(QmlScene("import ClipKit.Editor\n" + type + " {}").errors(),
                            "is not a type");
    }
};

CLIPKIT_TEST(DocumentTest)
#include "document_test.moc"
