#include "tools/editor/session/task.h"

#include <QtConcurrent/QtConcurrentRun>

namespace ClipKit::EditorApp {

Task::Task()
{
    // Cancelled work may still be running beside the next.
    m_pool.setMaxThreadCount(16);
    connect(&m_watcher, &QFutureWatcherBase::progressValueChanged, this, &Task::progressChanged);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        if (!std::exchange(m_isBusy, false))
            return;
        const Finish finish = m_watcher.future().takeResult();
        Q_EMIT changed();
        finish();
    });
}

Task::~Task()
{
    if (m_cancellable)
        m_watcher.cancel();
}

void Task::run(const QString &label, Cancelling cancelling, const Work &work)
{
    Q_ASSERT(!isBusy());
    m_isBusy = true;
    m_cancellable = cancelling == Cancelling::Allowed;
    m_label = label;
    m_watcher.setFuture(QtConcurrent::run(&m_pool, [work](QPromise<Finish> &promise) {
        promise.setProgressRange(0, Progress::Steps);
        promise.addResult(work({promise}));
    }));
    Q_EMIT progressChanged();
    Q_EMIT changed();
}

void Task::cancel()
{
    if (!m_cancellable || !std::exchange(m_isBusy, false))
        return;
    m_watcher.cancel();
    Q_EMIT changed();
}

} // namespace ClipKit::EditorApp
