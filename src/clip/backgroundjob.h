#pragma once

#include <QtCore/QFutureWatcher>
#include <QtCore/QPromise>
#include <QtCore/QThreadPool>

#include <functional>
#include <memory>
#include <optional>

namespace ClipKit::Internal {

/// One piece of work at a time on another thread. The work must own all that it reads, since it
/// goes on if it is dropped.
template<typename Value>
class BackgroundJob
{
public:
    /// `finished` is called from the event loop, when take() has something to give.
    explicit BackgroundJob(std::function<void()> finished) : m_finished(std::move(finished)) { }

    /// Drops any earlier one.
    void start(std::function<Value()> work)
    {
        const auto promise = std::make_shared<QPromise<Value>>();
        promise->start();
        drop();
        m_watcher.reset(new QFutureWatcher<Value>);
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_finished);
        m_watcher->setFuture(promise->future());
        QThreadPool::globalInstance()->start([promise, work = std::move(work)] {
            promise->addResult(work());
            promise->finish();
        });
    }

    /// Until its result is taken.
    bool isPending() const { return m_watcher != nullptr; }
    bool isRunning() const { return m_watcher && !m_watcher->future().isFinished(); }
    void wait()
    {
        if (m_watcher)
            m_watcher->future().waitForFinished();
    }
    /// The result, once; nothing unless it has finished.
    std::optional<Value> take()
    {
        if (!m_watcher || isRunning())
            return {};
        std::optional<Value> value = m_watcher->future().takeResult();
        drop();
        return value;
    }
    void drop() { m_watcher.reset(); }

private:
    /// It may be dropped from within its own signal.
    struct Deleter
    {
        void operator()(QFutureWatcher<Value> *watcher) const
        {
            watcher->disconnect();
            watcher->setFuture({}); // or the result would last until the event loop has run

            watcher->deleteLater();
        }
    };

    std::function<void()> m_finished;
    std::unique_ptr<QFutureWatcher<Value>, Deleter> m_watcher;
};

} // namespace ClipKit::Internal
