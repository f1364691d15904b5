#include "tools/editor/session/task.h"

namespace ClipKit::EditorApp {

Task::~Task()
{
    for (QThread *thread : findChildren<QThread *>()) {
        thread->requestInterruption();
        thread->wait();
    }
}

void Task::run(const QString &label, Cancelling cancelling, const Work &work)
{
    Q_ASSERT(!isBusy());
    m_current = QThread::create([this, work] {
        // Cancelled work may still be running beside the next.
        const auto post = [this, thread = QThread::currentThread()](const Finish &action) {
            QMetaObject::invokeMethod(this, [this, thread, action] {
                if (thread == m_current)
                    action();
            });
        };
        double reported = 0;
        const Finish finish = work([&](double fraction) {
            if (fraction < reported + 0.005)
                return;
            reported = fraction;
            post([this, fraction] {
                m_progress = fraction;
                Q_EMIT progressChanged();
            });
        });
        post([this, finish] {
            m_current = nullptr;
            Q_EMIT changed();
            finish();
        });
    });
    m_current->setParent(this);
    connect(m_current, &QThread::finished, m_current, &QObject::deleteLater);
    m_cancellable = cancelling == Cancelling::Allowed;
    m_label = label;
    m_progress = 0;
    m_current->start();
    Q_EMIT progressChanged();
    Q_EMIT changed();
}

void Task::cancel()
{
    if (!isBusy() || !m_cancellable)
        return;
    std::exchange(m_current, nullptr)->requestInterruption();
    Q_EMIT changed();
}

} // namespace ClipKit::EditorApp
