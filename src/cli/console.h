#pragma once

#include <ClipKit/ClipFile>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace ClipKit::Cli {

enum class ExitStatus : quint8 { Done, BadInput, BadUsage };

/// Thrown by a command, and printed by main().
struct Failure
{
    QString message;
    ExitStatus status = ExitStatus::BadInput;
};

/// To standard output.
void print(const QByteArray &text);
/// Fails if anything that was printed could not be written.
void finishPrinting();
/// To standard error, behind the program's name.
void complain(const QString &message);

/// Prints the warnings, and fails with the errors.
void report(const Diagnostics &diagnostics, const QString &prefix = {});

template<typename T>
T reported(Result<T> result, const QString &prefix = {})
{
    report(result.diagnostics(), prefix);
    return std::move(result).value();
}

/// With control characters replaced, so that a name can neither steer a terminal nor break XML.
QString printable(QString text);

/// Pads the columns of these rows to line up.
QByteArray table(const QList<QStringList> &rows);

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

bool isTerminal(FILE *stream);

} // namespace ClipKit::Cli
