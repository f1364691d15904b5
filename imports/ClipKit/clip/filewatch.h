#pragma once

#include "ClipKit/qmlglobal.h"

#include <QtCore/QDateTime>
#include <QtCore/QDeadlineTimer>
#include <QtCore/QFileSystemWatcher>
#include <QtCore/QTimer>

#include <memory>
#include <optional>

namespace ClipKit::Qml {

/// Says when a file may have changed, however it is saved, and whether or not it is there yet.
class CLIPKIT_QML_EXPORT FileWatch : public QObject
{
    Q_OBJECT

public:
    /// One for all users of a path on a thread, because the system has few watchers to give.
    static std::shared_ptr<FileWatch> of(const QString &path);

    /// Further files that belong to the first.
    void add(const QStringList &paths);

Q_SIGNALS:
    /// Once the writing has paused.
    void touched();

private:
    FileWatch();
    /// The size, the times and the folder of a file.
    using Status = std::tuple<qint64, QDateTime, QDateTime, QString>;

    QList<Status> statuses() const;
    void renew();
    void afterPause();

    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    /// At the last signal, or else when the watch began.
    QList<Status> m_told;
    bool m_wasWritten = false;
    /// Of a table that has become shorter: its size, and until when that has to last.
    std::optional<std::pair<qint64, QDeadlineTimer>> m_shrunk;
};

} // namespace ClipKit::Qml
