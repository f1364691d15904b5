#include "support/testing.h"

#include <QtCore/QDir>
#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>
#include <QtGui/QImage>

class GalleryTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPageMovesAndSaysNothing_data()
    {
        QTest::addColumn<QString>("number");
        for (const QString &page :
             QDir(CLIPKIT_SOURCE_DIR "/examples/gallery/pages").entryList({"[0-9]*.qml"}))
            QTest::newRow(qPrintable(page)) << page.section('-', 0, 0);
    }
    void everyPageMovesAndSaysNothing()
    {
        QFETCH(QString, number);
        const QTemporaryDir folder;
        const QStringList paths{folder.filePath("a.png"), folder.filePath("b.png"),
                                folder.filePath("c.png")};
        QProcess gallery;
        gallery.start(GALLERY,
                      {"--page", number, "--screenshot", paths[0], "--screenshot", paths[1],
                       "--screenshot", paths[2]});
        QVERIFY(gallery.waitForFinished(120'000));
        const QString complaints = gallery.readAllStandardError();
        if (complaints.startsWith("There is no page"))
            QSKIP("This page needs a part that was not built.");
        QCOMPARE(complaints, "");
        QCOMPARE(gallery.exitStatus(), QProcess::NormalExit);
        QCOMPARE(gallery.exitCode(), 0);
        const QImage first(paths[0]);
        QVERIFY(!first.isNull());
        QVERIFY(first != QImage(paths[1]) || first != QImage(paths[2]));
    }
};

CLIPKIT_TEST(GalleryTest)
#include "gallery_test.moc"
