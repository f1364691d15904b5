#pragma once

#include <ClipKit/ClipFile>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace ClipKit::Cli {

/// While it lives, keeps a line on standard error up to date, if that is a terminal and the work
/// takes over half a second. It has its own thread, because a parser reports nothing as it works.
class Progress
{
public:
    explicit Progress(const QString &task, bool wanted = true);
    ~Progress();
    Q_DISABLE_COPY_MOVE(Progress)

    void set(double fraction) { m_fraction = fraction; }
    ProgressFunction function()
    {
        return [this](double fraction) { set(fraction); };
    }

private:
    void run(const QByteArray &task);

    std::atomic<double> m_fraction = -1;
    std::mutex m_mutex;
    std::condition_variable m_wake;
    bool m_isDone = false;
    std::thread m_thread;
};

} // namespace ClipKit::Cli
