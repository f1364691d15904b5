
#include "editorfixtures.h"
#include "formats/files.h"
#include "support/seed.h"

#include <QtCore/QRegularExpression>

/// Random edits to the clips in every QML file of the gallery and the docs, saved and opened again.
class RandomSavesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QRandomGenerator m_random{freshSeed()};
    int m_saves = 0;
    int m_files = 0;

    static const QRegularExpression &keyObject()
    {
        static const QRegularExpression pattern(R"(\w*KeyFrame\s*\{(?:[^{}]|\{[^{}]*\})*\})");
        return pattern;
    }

    /// All that is not a key, to the byte, but for the space and the separators beside the keys.
    static QString withoutKeys(QString text)
    {
        static const QRegularExpression arrays(R"(\b(times|values):\s*\[(?:[^][]|\[[^][]*\])*\])");
        static const QRegularExpression runs(R"((?:(?:[\s;,]|//.*)*+§)++(?:[\s;,]|//.*)*+)");
        QString comments;
        for (const QRegularExpressionMatch &comment :
             QRegularExpression("//.*\n").globalMatch(text))
            comments += comment.captured();
        return comments + text.replace(keyObject(), "§").replace(arrays, "§").replace(runs, "§");
    }

    /// Returns how many keys that are there it may have to rewrite.
    int editAtRandom(ClipDocument &document)
    {
        const QList<CurveId> ids = document.curves().ids();
        const CurveId id = ids[m_random.bounded(ids.size())];
        const Curve curve = document.curves()[id];
        const qsizetype index = m_random.bounded(curve.keyCount());
        const bool isColour = curve.channel().type() == ChannelType::Color;
        const double value =
            isColour ? m_random.bounded(1.0) : curve.keyValue(index) + m_random.bounded(20.0) - 10;
        const double time = m_random.bounded(curve.track().lastTime());
        document.select({{id, {index}}});
        switch (curve.channel().isDiscrete() ? 0 : m_random.bounded(8)) {
        case 0:
            return document.moveKeys(time - curve.keyTime(index), 0);
        case 1:
            return document.moveKeys(0, value - curve.keyValue(index));
        case 2:
            return curve.keyCount() > 2 && document.deleteKeys() ? 2
                                                                 : 0; // a last key has no easing
        case 3:
            return document.addKey(id, time, value);
        case 4:
            return document.setEasing(QEasingCurve::Type(1 + m_random.bounded(28)));
        case 5:
            return document.setInterpolation(Interpolation(m_random.bounded(3)));
        case 6:
            return document.moveHandles(document.selection(),
                                        {Side(m_random.bounded(2)), m_random.bounded(2.0) - 1});
        default:
            return document.insertKeys({id}, time) ? 4 : 0; // its neighbours, and the ends
        }
    }

    static void comparePlaying(const AnimationClip &edit, const AnimationClip &saved)
    {
        QCOMPARE(saved.channels().size(), edit.channels().size());
        for (qsizetype i = 0; i < edit.channels().size(); ++i) {
            const Channel &wanted = edit.channels()[i];
            for (double time = 0; time < wanted.endTime() + 0.5; time += 0.0173) {
                const double distance = Internal::distanceBetween(
                    wanted.valueAt(time).numbers(), saved.channels()[i].valueAt(time).numbers(),
                    wanted.type() == ChannelType::Quaternion);
                QVERIFY2(wanted.isDiscrete()
                             ? wanted.choiceAt(time) == saved.channels()[i].choiceAt(time)
                             : distance < 1e-3,
                         qPrintable(QString("%1 is off by %2 at %3 s")
                                        .arg(wanted.name())
                                        .arg(distance)
                                        .arg(time)));
            }
        }
    }

private slots:
    void theFilePlaysAsTheEditAndNothingElseDiffers_data()
    {
        QTest::addColumn<QString>("path");
        const auto add = [](const QString &name, const QString &path) {
            if (readFile(path).contains("KeyFrame {") || readFile(path).contains("times:"))
                QTest::newRow(qPrintable(name)) << path;
        };
        for (QDirIterator files(copyOfGallery(m_folder.path()), {"*.qml"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            files.next();
            add(files.fileName(), files.filePath());
        }
        const QRegularExpression fence("```qml\n((?s:.*?))```");
        QFileInfoList pages = QDir(fixturePath("../docs")).entryInfoList({"*.md"});
        pages.append(QFileInfo(fixturePath("../README.md")));
        for (const QFileInfo &page : std::as_const(pages)) {
            int number = 0;
            for (const QRegularExpressionMatch &match :
                 fence.globalMatch(QString(readFile(page.filePath())))) {
                const QString name = QString("%1%2.qml").arg(page.baseName()).arg(++number);
                const QString code = match.captured(1);
                const QString whole = code.contains("import ")
                    ? code
                    : "import QtQuick\nimport ClipKit\nItem {\n" + code + "}\n";
                add(name, writeFile(m_folder.filePath(name), whole.toUtf8()));
            }
        }
    }

    void theFilePlaysAsTheEditAndNothingElseDiffers()
    {
        QFETCH(QString, path);
        const WarningLog ofRunningOutOfPlace;
        const QString original =
            QString(readFile(path)).replace("\n", m_random.bounded(2) ? "\n" : "\r\n");
        const QUrl url = QUrl::fromLocalFile(writeFile(path, original.toUtf8()));
        ClipDocument document;
        ClipDocument reopened;
        document.setImportPaths({CLIPKIT_QML_PATH});
        reopened.setImportPaths({CLIPKIT_QML_PATH});
        if (!document.open(url) && !original.contains(QRegularExpression(R"(Clip \{)")))
            QSKIP("Its keys are not in a clip.");
        QVERIFY2(document.isFromQml(), qPrintable(document.errorString()));
        ++m_files;

        for (int clip = 0; clip < document.clips().size(); ++clip) {
            document.setClipIndex(clip);
            if (document.curves().ids().isEmpty() || document.clip().name().endsWith("(as played)"))
                continue;
            const std::optional<double> length = document.clip().explicitLength();
            int rewritten = 0;
            QStringList done;
            for (int edit = 1 + m_random.bounded(4); edit > 0; --edit) {
                rewritten += editAtRandom(document);
                done.append(document.undoText());
            }
            if (!document.save()) {
                // Only what the file does not spell out, or cannot, may be refused.
                QVERIFY2(document.errorString().contains(QRegularExpression(
                             "generator|keys come from|written in|built by a script|from 0 to 1")),
                         qPrintable(document.errorString()
                                    + *writeClipData({{document.clip()}}, ClipFormat::Qml)));
                qInfo().noquote() << document.errorString();
                QCOMPARE(readFile(path), original.toUtf8());
            } else if (const QString saved = readFile(path); saved != original) {
                ++m_saves;
                if (document.clip().explicitLength() == length) // which grows with the keys
                    QCOMPARE(withoutKeys(saved).split('\n'), withoutKeys(original).split('\n'));
                QCOMPARE(saved.count("\r\n"), original.contains('\r') ? saved.count('\n') : 0);
                for (const QRegularExpressionMatch &key : keyObject().globalMatch(original))
                    rewritten -= saved.contains(key.captured()) ? 0 : 1;
                QVERIFY2(rewritten >= 0, qPrintable(done.join(", ") + saved));
                QVERIFY2(reopened.open(url), qPrintable(reopened.errorString()));
                comparePlaying(document.clip(), reopened.clips().value(clip));
            }
            document.undoStack()->setIndex(0);
            QVERIFY2(document.save(), qPrintable(document.errorString()));
            QCOMPARE(readFile(path), original.toUtf8());
        }
    }

    void aColourKeyBelowZeroIsRefusedWithItsCause()
    {
        const QByteArray text = R"(import ClipKit
            Clip { ColorChannel { name: "color"
                ColorKeyFrame { time: 0; value: "black"; outTangent: Qt.vector4d(-2, 0, 0, 0) }
                ColorKeyFrame { time: 1; value: "red" } } })";
        const QString path = writeFile(m_folder.filePath("Dip.qml"), text);
        ClipDocument document;
        document.setImportPaths({CLIPKIT_QML_PATH});
        QVERIFY2(document.open(QUrl::fromLocalFile(path)), qPrintable(document.errorString()));
        QVERIFY(document.insertKeys({document.curves().ids().first()}, 0.2));
        QVERIFY(!document.save());
        VERIFY_CONTAINS(document.errorString(), "from 0 to 1; move its key at 0.2 s");
        QCOMPARE(readFile(path), text);
    }

    void cleanupTestCase()
    {
        qInfo("%d edited clips were saved, in %d files", m_saves, m_files);
        QVERIFY(m_saves >= m_files / 2);
    }
};

CLIPKIT_TEST(RandomSavesTest)
#include "randomsaves_test.moc"
