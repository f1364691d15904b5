#pragma once

#include <QtCore/QTimer>
#include <QtGui/QWindow>

namespace ClipKit::EditorApp {

/// Scene3D asks for a new frame after every frame, whether or not anything has changed. This lets
/// only a few a second through while its window is left alone.
class IdleThrottle : public QObject
{
public:
    explicit IdleThrottle(QWindow *window);

    /// For a change that no event of the window's announces.
    void wake();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void allowFrames(int count);

    QWindow *m_window;
    QTimer m_nextFrame;
    int m_framesLeft = 0;
};

} // namespace ClipKit::EditorApp
