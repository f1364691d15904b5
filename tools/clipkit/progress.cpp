#include "tools/clipkit/progress.h"

#include "tools/clipkit/console.h"

#include <QtCore/QElapsedTimer>

namespace ClipKit::Cli {

Progress::Progress(const QString &task, bool wanted)
{
    if (wanted && isTerminal(stderr))
        m_thread = std::thread(&Progress::run, this, printable(task).left(60).toUtf8());
}

Progress::~Progress()
{
    if (!m_thread.joinable())
        return;
    {
        const std::lock_guard lock(m_mutex);
        m_isDone = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

void Progress::run(const QByteArray &task)
{
    using namespace std::chrono_literals;
    QElapsedTimer timer;
    timer.start();
    int width = 0;
    std::unique_lock lock(m_mutex);
    while (!m_wake.wait_for(lock, width == 0 ? 500ms : 200ms, [this] { return m_isDone; })) {
        const double fraction = m_fraction;
        const QByteArray line = task
            + (fraction < 0 ? QByteArray() : ' ' + QByteArray::number(int(100 * fraction)) + '%')
            + " (" + QByteArray::number(timer.elapsed() / 1000) + " s)";
        width = std::max(width, int(line.size()));
        std::fprintf(stderr, "\r%-*s", width, line.constData());
    }
    if (width > 0)
        std::fprintf(stderr, "\r%*s\r", width, "");
}

} // namespace ClipKit::Cli
