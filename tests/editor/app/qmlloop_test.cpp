#include "ClipKit/Editor/Impl/curveview.h"
#include "editor/app/appwindow.h"
#include "formats/files.h"
#include "support/qmlscene.h"

#include <QtGui/QClipboard>

/// From QML into the editor, and back into a running application.
class QmlLoopTest : public AppWindowTest
{
    Q_OBJECT

    QString warnings() { return m_session->files()->property("warnings").toString(); }

    void paste(const QString &text)
    {
        QGuiApplication::clipboard()->setText(text);
        press(QKeySequence::Paste);
        waitUntilIdle();
    }

    void clickKey(CurveId id, qsizetype index)
    {
        const auto *view = m_window->findChild<Qml::CurveView *>();
        click(view->mapToScene(view->scene().keyPoint(id, index)).toPoint());
    }

public:
    QmlLoopTest() : AppWindowTest(false) { useRealInput(); }

private slots:
    void theReadmesExampleIsEditedCopiedAndPlayed()
    {
        const QString readme = readFile(fixturePath("../README.md"));
        open(writeFile(path("Example.qml"),
                       readme.section("```qml\n", 1).section("```", 0, 0).toUtf8()));
        QVERIFY2(!prompt().isOpen(), qPrintable(prompt().text()));
        if (CanDrawMesh)
            QCOMPARE(warnings(), "");
        clickKey(X, 1);
        enter("field1", "5");
        takePicture("readme");
        chooseFromMenuBar({"Edit", "Copy as QML for Qt Quick"});
        waitUntilIdle();

        QmlScene scene(
            "import QtQuick; import ClipKit; Item { id: box\n"
            "property ClipPlayer player: ClipPlayer { target: box; running: true; clip:\n"
            + QGuiApplication::clipboard()->text() + "}}");
        QTRY_COMPARE(scene.run("box.x").toDouble(), 5);
        VERIFY_NEAR(scene.run("player.clip.valueAt('Location', 0.5).x").toDouble(), 2.5, 1e-5);
    }

    void clipsAreFoundWhereverTheyAreDeclared()
    {
        QByteArray source = R"(import QtQuick
            import ClipKit
            Window {
                required property string user
                visible: true
                component Spare: Clip { name: "Spare"; X }
                component Used: Clip { X }
                property Clip first: Clip { id: fade; X }
                Item { ClipPlayer { clip: Clip { id: ignored; name: "Named"; X } } }
                Used { id: used }
                Repeater { model: 2; Item { Clip { name: "Row"; length: index + 1; X } } }
                Component { Item { Clip { id: later; X } } }
                // Clip { name: "Comment" }
            })";
        source.replace("X }", "NumberChannel { name: 'x'; times: [0, 1]; values: [0, 1] } }");
        open(writeFile(path("Main.qml"), source));
        QCOMPARE(document().clipNames(),
                 QStringList({"Spare", "fade", "Named", "used", "Row", "Row 2", "later"}));
        QCOMPARE(warnings(), "");

        // An application's own modules are not there for the editor.
        open(writeFile(path("App.qml"), "import MyApplication\n" + source));
        QVERIFY(document().clipNames().contains("fade")
                && document().clipNames().contains("Named"));
        VERIFY_CONTAINS(warnings(), "MyApplication");
    }

    void pastedQmlBecomesAnAnimationAndItsBindingsAreReported()
    {
        paste(R"(clip: AnimationClip {
                id: hop
                property real high: 3
                Vector3DChannel {
                    name: "Location"; node: "Elbow"
                    Vector3DKeyFrame { time: 0; value: Qt.vector3d(0, -1e-1, .5); easing.type: Easing.InQuad }
                    Vector3DKeyFrame { time: 1; value: Qt.vector3d(0, 2 * hop.high, 0) }
                }
            })");
        QCOMPARE(document().clipNames(), QStringList({"Lift", "Swell", "hop"}));
        QCOMPARE(document().clip().valueAt("Location", 1, "Elbow")[1], 6);
        const AnimationClip first = document().clip();

        QVERIFY(document().renameClip("Hop"));
        press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        waitUntilIdle();
        QCOMPARE(warnings().section('\n', 1), "line 7: value: Qt.vector3d(0, 2 * hop.high, 0)");

        // Our own QML comes back too, also while the curves have the keyboard.
        clickKey(X, 1);
        paste(QGuiApplication::clipboard()->text());
        QCOMPARE(document().clip().name(), "Hop 2");
        QCOMPARE(document().clip().channels(), first.channels());

        paste("\nClip { NumberChanel {} }");
        VERIFY_CONTAINS(prompt().text(), "Pasted.qml:2");
        answer("The QML cannot be pasted", "OK");
        QCOMPARE(document().clips().size(), 4);

        paste("Clip { NumberChannel { node: 'Elbw'; name: 'x'; times: [0]; values: [1] } }");
        VERIFY_CONTAINS(warnings(), "no node \"Elbw\"");
    }

    void saveShowsInARunningApplication()
    {
        const QString file = path("slide.clipkit");
        QVERIFY(writeClipFile(file,
                              {{{channelFromArrays("x", ChannelType::Number, {0, 1000}, {1, 1})}}})
                    .isEmpty());
        QmlScene scene(QString(R"(import QtQuick; import ClipKit
            Item {
                id: box
                ClipPlayer { id: player; target: box; running: true; clip: Clip { source: "%1"; watch: true } }
            })")
                           .arg(QUrl::fromLocalFile(file).toString()));
        scene.run("player.seek(500)");
        QCOMPARE(scene.run("box.x").toDouble(), 1);

        open(file);
        clickKey(X, 0);
        press(QKeySequence::SelectAll);
        enter("field1", "7");
        press(QKeySequence::Save);
        QTRY_COMPARE(scene.run("box.x").toDouble(), 7);
        QVERIFY(scene.run("player.running && player.time > 500").toBool());

        WarningLog expected;
        writeFile(file, readFile(file).left(60));
        QTRY_VERIFY(scene.run("player.clip.status === Clip.Error").toBool());
        QTRY_COMPARE(scene.run("player.clip.valueAt('x', 500)").toDouble(), 7);
        QVERIFY(scene.run("player.running").toBool());
        VERIFY_CONTAINS(expected.take().join(u' '), "ends too early");
    }
};

CLIPKIT_TEST(QmlLoopTest)
#include "qmlloop_test.moc"
