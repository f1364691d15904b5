#include "editorfixtures.h"
#include "formats/files.h"

/// What ClipDocument::save() does to hand-written QML.
class WriteBackTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_path = m_folder.filePath("Scene.qml");
    ClipDocument m_document;
    QByteArray m_source;

    void open(const QByteArray &clip, const QByteArray &lineEnd = "\n")
    {
        m_source =
            QByteArray("import QtQuick\nimport ClipKit\nItem { id: root; property real high: 8\n"
                       + clip + "\n}\n")
                .replace("\n", lineEnd);
        m_document.setImportPaths({CLIPKIT_QML_PATH});
        QVERIFY2(m_document.open(QUrl::fromLocalFile(writeFile(m_path, m_source))),
                 qPrintable(m_document.errorString()));
    }

    /// The file is as it was opened, but for this.
    void savesAs(const QByteArray &before, const QByteArray &after)
    {
        QVERIFY2(m_document.isModified(), qPrintable(m_document.errorString()));
        QVERIFY2(m_document.save(), qPrintable(m_document.errorString()));
        QCOMPARE(m_source.count(before), 1);
        const QByteArray written = readFile(m_path);
        QVERIFY2(written == QByteArray(m_source).replace(before, after), written);
        QVERIFY(!m_document.isModified());
        m_document.undoStack()->setIndex(0);
        QVERIFY(m_document.save());
        QCOMPARE(readFile(m_path), m_source);
    }

    void isRefused(const QString &why)
    {
        const QByteArray before = readFile(m_path);
        QVERIFY(!m_document.save());
        VERIFY_CONTAINS(m_document.errorString(), why);
        QVERIFY(m_document.isModified());
        QCOMPARE(readFile(m_path), before);
    }

    ClipDocument &key(qsizetype index, CurveId id = X)
    {
        m_document.select({{id, {index}}});
        return m_document;
    }

private slots:
    void keysAreChangedAddedAndRemovedInTheirOwnStyle()
    {
        open("Clip { NumberChannel { name: 'x' // größe\n"
             "\tNumberKeyFrame{time:0;value:1.50} /* start */\n"
             "\tNumberKeyFrame{time:2;value:3}\n"
             "\tNumberKeyFrame {\n\t\ttime: 4 // late\n\t\tvalue: 5\n\t\teasing { type: "
             "Easing.InQuad }\n\t}\n"
             "\tNumberKeyFrame {\n\t\ttime: 6\n\t\tvalue: 0\n\t}\n} }",
             "\r\n");
        key(1).moveKeys(0.5, 1);
        savesAs("{time:2;value:3}", "{time:2.5;value:4}");
        key(1).moveKeys(3, 0);
        savesAs("{time:2;", "{time:5;");
        m_document.addKey(X, 1, 7);
        savesAs("/* start */", "/* start */\r\n\tNumberKeyFrame{time:1;value:7}");
        m_document.addKey(X, 7, 2);
        savesAs("value: 0\r\n\t}",
                "value: 0\r\n\t}\r\n\tNumberKeyFrame {\r\n\t\ttime: 7\r\n\t\tvalue: 2\r\n\t}");
        key(1).deleteKeys();
        savesAs("\tNumberKeyFrame{time:2;value:3}\r\n", "");
        key(2).setEasing(QEasingCurve::OutCubic);
        savesAs("InQuad", "OutCubic");
        key(3).setInterpolation(Interpolation::Linear);
        savesAs("value: 0\r\n", "value: 0\r\n\t\tinterpolation: KeyFrame.Linear\r\n");
    }

    void arraysKeepTheirLayout()
    {
        open("Clip {\n  Vector2DChannel { name: 'p'; times: [0, 1, 2]; values: [\n    0, 0, // "
             "rest\n    1, 5,\n    2, 0\n  ] }\n"
             "  DiscreteChannel { name: 'text'; times: [0, 1]; values: ['Ready', 'Go'] }\n"
             "  NumberChannel { name: 'y'; times: [0, 1]; values: [2, 3] }\n}");
        key(1, Y).moveKeys(0, 1);
        savesAs("1, 5,", "1, 6,");
        key(1, Y).moveKeys(0.25, 0); // X goes along
        savesAs("[0, 1, 2]", "[0, 1.25, 2]");
        key(2, X).deleteKeys();
        savesAs("1, 2]; values: [\n    0, 0, // rest\n    1, 5,\n    2, 0\n",
                "1]; values: [\n    0, 0, // rest\n    1, 5\n");
        key(1, {1, 0}).moveKeys(1, 0);
        savesAs("[0, 1]; values: ['", "[0, 2]; values: ['");
        key(0, {2, 0}).setEasing(QEasingCurve::InSine);
        savesAs("'y'; times: [0, 1]; values: [2, 3] }",
                "'y'\n      NumberKeyFrame { time: 0; value: 2; easing.type: Easing.InSine }\n     "
                " NumberKeyFrame { time: 1; value: 3 }\n  }");
        key(0, X).setEasing(QEasingCurve::InSine);
        isRefused("would lose the comment");
    }

    void aBindingIsLockedAndTheRestOfItsKeyIsNot()
    {
        open("Clip { Vector3DChannel { name: 'Location'\n"
             "  Vector3DKeyFrame { time: 0; value: Qt.vector3d(1, root.high / 2, 0) }\n"
             "  Vector3DKeyFrame { time: root.high; value: Qt.vector3d(2, 0, 0) } } }");
        QCOMPARE(m_document.locks()[Y][0].value, "root.high / 2");
        QCOMPARE(m_document.locks()[X][1].time, "root.high");
        QVERIFY(!m_document.locks()[X].contains(0));
        QVERIFY(!key(0, Y).moveKeys(0, 1));
        VERIFY_CONTAINS(m_document.errorString(), "locked");
        QVERIFY(!key(0, Y).setKeyValues(3) && !key(1).deleteKeys() && !key(1).moveKeys(1, 0));
        QVERIFY(!m_document.isModified());
        key(0, Y).moveKeys(1, 1);
        savesAs("time: 0;", "time: 1;");
        key(0, X).moveKeys(0, 1);
        savesAs("(1, root", "(2, root");
        key(1, X).moveKeys(1, 1);
        savesAs("(2, 0, 0)", "(3, 0, 0)");
    }

    void anglesColoursAndComponentsKeepTheirSpelling()
    {
        open("Clip { channels: [\n"
             "  QuaternionChannel { name: 'Rotation'; keyFrames: [QuaternionKeyFrame { time: 0 }, "
             "QuaternionKeyFrame { time: 1; eulerAngles: Qt.vector3d(10, 100, 0) }] },\n"
             "  ColorChannel { name: 'color'; ColorKeyFrame { time: 0; value: 'red' } },\n"
             "  Channel { name: 'p'; ChannelComponent { name: 'Y'; KeyFrame { coords: "
             "Qt.vector2d(0, 7) } }\n"
             "    ChannelComponent { name: 'X'; KeyFrame { coords: Qt.vector2d(0, 8) } } }\n] }");
        key(1, Y).moveKeys(0, 12.25);
        savesAs("(10, 100, 0)", "(10, 112.25, 0)");
        key(0, {1, 2}).setKeyValues(1);
        savesAs("'red'", "'#ff00ff'");
        key(0, {2, 0}).moveKeys(1, 1);
        savesAs("(0, 8)", "(1, 9)");
        m_document.selectCurves(m_document.curves().idsOf(1));
        m_document.deleteKeys();
        savesAs("  ColorChannel { name: 'color'; ColorKeyFrame { time: 0; value: 'red' } },\n", "");
    }

    void markersLengthsAndNewChannelsAreWritten()
    {
        open("Clip {\n    name: 'hop'\n    markers: ClipMarker { name: 'up'; time: 1; value: ({ a: "
             "1 }) }\n    NumberChannel { name: 'x'; times: [0, 2]; values: [0, 1] }\n}");
        m_document.moveMarker(0, 1.5);
        savesAs("time: 1;", "time: 1.5;");
        m_document.addMarker("down", 2);
        savesAs("ClipMarker { name: 'up'; time: 1; value: ({ a: 1 }) }",
                "[ClipMarker { name: 'up'; time: 1; value: ({ a: 1 }) }, ClipMarker { name: "
                "\"down\"; time: 2 }]");
        m_document.setLength(3);
        savesAs("'hop'\n", "'hop'\n    length: 3\n");
        m_document.setExtrapolation({X}, Side::Right, Extrapolation::Repeat);
        savesAs("[0, 1] }", "[0, 1]; postExtrapolation: Channel.Repeat }");
        m_document.setKey("y", ChannelValue(4.0));
        savesAs("[0, 1] }\n",
                "[0, 1] }\n    NumberChannel {\n        name: \"y\"\n        NumberKeyFrame { "
                "time: 0; value: 4 }\n    }\n");
    }

    void nestedClipsAreBarsThatMoveAndTrim()
    {
        open("Clip { id: show\n NestedClip { id: first; clip: pop; playbackRate: 2 }\n NestedClip "
             "{ clip: pop; at: first.end } }\n"
             "Clip { id: pop; NumberChannel { name: 'x'; times: [0, 4]; values: [0, 1] } }");
        QCOMPARE(m_document.clipNames(), QStringList({"show", "show (as played)", "pop"}));
        QCOMPARE(m_document.bars().size(), 2);
        QCOMPARE(m_document.bars()[1].start(), 2);
        QCOMPARE(m_document.bars()[1].end(), 6);
        m_document.moveBar(0, {}, 0.5);
        savesAs("playbackRate: 2", "playbackRate: 2; at: 0.5");
        m_document.moveBar(0, Side::Left, 0.5);
        savesAs("playbackRate: 2", "playbackRate: 2; at: 0.5; from: 1");
        m_document.moveBar(1, Side::Right, 5);
        savesAs("first.end", "first.end; to: 3");
        QVERIFY(!m_document.moveBar(1, {}, 3));
        VERIFY_CONTAINS(m_document.errorString(), "at: first.end");
        m_document.setClipIndex(1);
        key(0).moveKeys(0, 1);
        isRefused("nested clips or modifiers");
    }

    void nothingIsWrittenOverOtherChangesOrScripts()
    {
        const QByteArray clip = "Clip { id: c; NumberChannel { id: x; name: 'x'; NumberKeyFrame { "
                                "id: k; time: 0 } NumberKeyFrame { time: 1 } } }";
        open(clip);
        key(1).moveKeys(0, 1);
        writeFile(m_path, m_source + "// theirs\n");
        isRefused("has changed since");

        open(clip);
        QVERIFY(!key(0).deleteKeys()); // something may be using its id
        m_document.renameClip("other");
        isRefused("renamed");

        for (const char *script :
             {"k.value = 5",
              "x.keyFrames.push(Qt.createQmlObject('import ClipKit; NumberKeyFrame { time: 2 }', "
              "x))",
              "c.channels = [Qt.createQmlObject('import ClipKit; NumberChannel { name: \"x\"; "
              "times: [0, 1]; values: [0, 1] }', c)]"}) {
            open(clip + "\nComponent.onCompleted: " + script);
            key(1).moveKeys(0, 1);
            isRefused("script");
        }
    }

    void aByteOrderMarkStaysAndOtherEncodingsAreRefused()
    {
        const QByteArray clip = "import ClipKit; Clip { NumberChannel { name: 'x'; times: [0, 1]; "
                                "values: [0, 5] } } // ";
        m_source = "\xEF\xBB\xBF" + clip;
        QVERIFY(m_document.open(QUrl::fromLocalFile(writeFile(m_path, m_source))));
        key(1).moveKeys(0, 1);
        savesAs("5]", "6]");
        QVERIFY(m_document.open(QUrl::fromLocalFile(writeFile(m_path, clip + "\xE4"))));
        key(1).moveKeys(0, 1);
        isRefused("not UTF-8");
    }
};

CLIPKIT_TEST(WriteBackTest)
#include "writeback_test.moc"
