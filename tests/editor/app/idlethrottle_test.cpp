#include "support/testing.h"
#include "tools/editor/idlethrottle.h"

class IdleThrottleTest : public QObject
{
    Q_OBJECT

    struct CountingWindow : QWindow
    {
        bool event(QEvent *event) override
        {
            frames += event->type() == QEvent::UpdateRequest ? 1 : 0;
            return true;
        }

        int framesOf(int requests)
        {
            frames = 0;
            for (int i = 0; i < requests; ++i) {
                QEvent request(QEvent::UpdateRequest);
                QCoreApplication::sendEvent(this, &request);
            }
            return frames;
        }

        int frames = 0;
    };

private slots:
    void framesAreHeldBackUntilInputOrATimerLetsThemThrough()
    {
        CountingWindow window;
        const ClipKit::EditorApp::IdleThrottle throttle(&window);
        QVERIFY(window.framesOf(1000) < 100);
        QCOMPARE(window.framesOf(10), 0);
        QVERIFY(QTest::qWaitFor([&window] { return window.framesOf(10) == 1; }));

        QKeyEvent key(QEvent::KeyPress, Qt::Key_A, {});
        QCoreApplication::sendEvent(&window, &key);
        QCOMPARE(window.framesOf(10), 10);
    }
};

CLIPKIT_TEST(IdleThrottleTest)
#include "idlethrottle_test.moc"
