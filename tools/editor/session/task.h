#pragma once

#include <ClipKit/ClipFile>

#include <QtCore/QFutureWatcher>
#include <QtCore/QPromise>
#include <QtCore/QThreadPool>
#include <QtQml/qqmlregistration.h>

namespace ClipKit::EditorApp {

/// The one piece of slow work that the window is waiting for. It runs on a thread of its own.
class Task : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The session has it.")
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    Q_PROPERTY(bool cancellable MEMBER m_cancellable NOTIFY changed)
    Q_PROPERTY(QString label MEMBER m_label NOTIFY changed)
    Q_PROPERTY(double progress READ progress NOTIFY progressChanged)

public:
    using Finish = std::function<void()>;
    /// It serves as a ProgressFunction.
    struct Progress
    {
        static constexpr int Steps = 200;

        void operator()(double fraction) const { promise.setProgressValue(int(fraction * Steps)); }

        QPromise<Finish> &promise;
    };
    /// Returns what is then to be done on the main thread.
    using Work = std::function<Finish(const Progress &)>;
    enum class Cancelling : quint8 { Refused, Allowed };

    Task();
    ~Task() override;

    void run(const QString &label, Cancelling cancelling, const Work &work);
    bool isBusy() const { return m_isBusy; }
    double progress() const { return double(m_watcher.progressValue()) / Progress::Steps; }
    /// The work is asked to stop, and its result is dropped.
    Q_INVOKABLE void cancel();

Q_SIGNALS:
    void changed();
    void progressChanged();

private:
    QFutureWatcher<Finish> m_watcher;
    QThreadPool m_pool;
    bool m_isBusy = false;
    bool m_cancellable = false;
    QString m_label;
};

} // namespace ClipKit::EditorApp
