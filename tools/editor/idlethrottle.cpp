#include "tools/editor/idlethrottle.h"

namespace ClipKit::EditorApp {

IdleThrottle::IdleThrottle(QWindow *window) : QObject(window), m_window(window)
{
    m_nextFrame.setSingleShot(true);
    m_nextFrame.setInterval(400);
    connect(&m_nextFrame, &QTimer::timeout, this, [this] { allowFrames(1); });
    window->installEventFilter(this);
    wake();
}

void IdleThrottle::wake()
{
    allowFrames(40); // enough for Qt 3D to show a change, and for a tooltip to come up
}

void IdleThrottle::allowFrames(int count)
{
    m_nextFrame.stop();
    if (std::exchange(m_framesLeft, count) == 0)
        m_window->requestUpdate();
}

bool IdleThrottle::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::UpdateRequest) {
        if (event->spontaneous() || event->isInputEvent())
            wake();
        return false;
    }
    if (m_framesLeft > 0) {
        --m_framesLeft;
        return false;
    }
    if (!m_nextFrame.isActive())
        m_nextFrame.start();
    return true;
}

} // namespace ClipKit::EditorApp
