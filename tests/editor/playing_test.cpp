#include "editorwindow.h"
#include "support/stage.h"

class PlayingTest : public EditorWindowTest
{
    Q_OBJECT

private slots:
    void aRunningAnimatorFollowsADragBeforeItEnds()
    {
        m_document->reset(
            {{channelFromArrays("Location", ChannelType::Vector3D, {0, 3}, {0, 5, -4, 0, 5, -4})}});
        QmlScene world(R"(import Qt3D.Core; import ClipKit.Qt3D; import ClipKit.Editor
            Entity {
                property ClipDocument document
                components: [
                    Transform { id: body },
                    ClipAnimator {
                        id: animator
                        clip: AnimationClip { channels: document ? [document.channels] : [] }
                        channelMapper: AutoChannelMapper { target: body }
                        loops: ClipAnimator.Infinite
                    }
                ]
            })");
        QVERIFY2(world.root(), qPrintable(world.errors()));
        world.root()->setProperty("document", QVariant::fromValue<QObject *>(m_document));
        Stage stage(world.root());
        const auto playedHeight = [&] {
            QCoreApplication::processEvents();
            stage.step(3);
            return world.run("body.translation.y").toDouble();
        };
        playedHeight();
        world.run("animator.start()");
        VERIFY_NEAR(playedHeight(), 5, 1e-5);

        m_document->selectCurves({Y});
        startDrag(keyAt(Y, 1), at(3, 2));
        VERIFY_NEAR(playedHeight(), 2, valuePerPixel());
        press(Qt::Key_Escape);
        VERIFY_NEAR(playedHeight(), 5, 1e-5);
        QTest::mouseRelease(m_window, Qt::LeftButton);
        QVERIFY(world.run("animator.running").toBool());
    }
};

CLIPKIT_TEST(PlayingTest)
#include "playing_test.moc"
